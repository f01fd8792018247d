import { remediationsById } from "../../src/services/remediations/read.ts";
import { isUuid } from "../ids.ts";
import { byId, defineLoader } from "../loader.ts";

export const loadRemediation = defineLoader(async (context, ids: string[]) =>
  byId(await remediationsById(context, ids.filter(isUuid))),
);
