import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { readManifests } from "../../../src/manifests/read.ts";
import { startService } from "../../support/service.ts";
import { sharedPath } from "../../support/shared-files.ts";
import { policyApi } from "./support.ts";

const folder = sharedPath("manifests");
const VARIABLES = { CLUSTER_NAME: "one", NAMESPACE: "default", CLUSTER_CLASS_NAME: "standard" };

it.skipIf(folder === null)(
  "stores public files as the reader reads them, and exports them to apply unchanged",
  async () => {
    const api = policyApi(await startService({ role: "api" }));
    const variables = Object.entries(VARIABLES).map(([name, value]) => ({ name, value }));
    for (const name of readdirSync(folder!).filter((each) => each.endsWith(".yaml"))) {
      const files = [{ name, content: readFileSync(join(folder!, name), "utf8") }];
      const read = readManifests(files, { variables: VARIABLES });
      const applied = await api.apply([], { files, variables, allowScopeChange: true });

      expect(applied.userErrors, name).toMatchObject(read.errors);
      for (const { metadata, spec } of read.policies)
        expect((await api.get(metadata.name)).activeVersion.spec, name).toEqual(spec);
    }

    const { policiesExport } = await api.query("{ policiesExport { yaml } }");
    const { policies } = await api.apply([policiesExport.yaml]);
    expect(policies.length).toBeGreaterThan(20);
    expect(policies.filter(({ outcome }) => outcome !== "UNCHANGED")).toEqual([]);
  },
);
