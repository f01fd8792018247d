import { buildASTSchema, graphqlSync, parse, validate } from "graphql";
import { expect, test } from "vitest";
import { SchemaTypes } from "../../console/api/generated/operations.ts";
import { completionsAt } from "../../console/editor/completion.ts";
import { exampleOf } from "../../console/explorer/schema.ts";
import { readTypeDefinitions } from "../../graphql/type-definitions.ts";
import { manifestJsonSchema } from "../../src/manifests/json-schema.ts";

const POLICY = "apiVersion: fleetmedic/v1\nkind: HealthPolicy\nspec:\n";
const CONDITIONS = `${POLICY}  checks:\n    unhealthyNodeConditions:\n`;
const ROOT = manifestJsonSchema() as never;

function offered(marked: string) {
  const at = marked.indexOf("|");
  return completionsAt(ROOT, marked.replace("|", ""), at, at).map(({ apply }) => apply);
}

test.each([
  ["|", "kind: ", "checks: "],
  ["kind: |", "RemediationBudget", "spec: "],
  [`${POLICY}  priority: 1\n  |\n  checks: {}`, "remediation: ", "priority: "],
  [`${POLICY}  |`, "checks: ", "limit: "],
  [`${POLICY}  checks: {}\n---\nkind: RemediationBudget\nspec:\n  |`, "limit: ", "checks: "],
  [`${CONDITIONS}      - |`, "timeoutSeconds: ", "checks: "],
  [`${CONDITIONS}      - type: Ready\n        |`, "status: ", "type: "],
  [`${CONDITIONS}      - { type: Ready, | }`, "status: ", "type: "],
  [`${CONDITIONS}      - { type: Ready, status: | }`, '"False"', "False"],
  [`${POLICY}  remediation:\n    steps: [{ action: | }]`, "Cordon", "action: "],
  [`${POLICY}  remediation:\n    steps: [{ | }]`, "action: ", "Cordon"],
])("in %j the editor offers %j and not %j", (text, wanted, unwanted) => {
  expect(offered(text)).toContain(wanted);
  expect(offered(text)).not.toContain(unwanted);
});

test.each(["kind: MachineHealthCheck\nspec:\n  |", `${POLICY}  # |`])("in %j the editor offers nothing", (text) => {
  expect(offered(text)).toEqual([]);
});

test("the explorer writes a valid operation for each field, and selects all of a mutation's result", () => {
  const schema = buildASTSchema(readTypeDefinitions());
  const { types } = JSON.parse(JSON.stringify(graphqlSync({ schema, source: SchemaTypes.text }))).data.__schema;
  const byName = new Map<string, (typeof types)[number]>(types.map((type) => [type.name, type]));
  for (const root of ["Query", "Mutation", "Subscription"]) {
    for (const field of byName.get(root).fields) {
      const { query } = exampleOf(byName, root, field);
      expect(validate(schema, parse(query)), query).toEqual([]);
      if (root !== "Mutation") continue;
      for (const { name } of byName.get(field.type.ofType.name).fields) expect(query).toContain(`\n    ${name}`);
    }
  }
});
