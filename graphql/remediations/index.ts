import { findHold } from "../../src/services/remediations/holds.ts";
import { findInstruction } from "../../src/services/remediations/read.ts";
import type { Area } from "../area.ts";
import { isUuid } from "../ids.ts";
import { holdResolvers } from "./holds.ts";
import { loadRemediation } from "./loaders.ts";
import { remediationResolvers } from "./remediations.ts";

export const remediations: Area = {
  resolvers: [remediationResolvers, holdResolvers],
  nodes: {
    Remediation: loadRemediation,
    Instruction: async (context, key) => (isUuid(key) ? findInstruction(context, key) : null),
    OperatorHold: async (context, key) => (isUuid(key) ? findHold(context, key) : null),
  },
};
