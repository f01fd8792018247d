import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { checkExpression } from "../../src/core/expression.ts";
import { HOLD_CODES } from "../../src/core/brakes/index.ts";
import { DEFAULT_SETTINGS, repairSettings } from "../../src/core/policy/settings.ts";
import { PRESETS } from "../../src/core/presets.ts";
import { readManifests } from "../../src/manifests/read.ts";

const page = (name: string) => readFileSync(new URL(`../../docs/${name}.md`, import.meta.url), "utf8");
const blocks = (name: string, language: string) =>
  [...page(name).matchAll(new RegExp(`\`\`\`${language}\n([^\`]*)`, "g"))].map(([, text]) => text);

function policyIn(text: string) {
  const header = "apiVersion: fleetmedic/v1\nkind: HealthPolicy\nmetadata: { name: example }\nspec:\n  remediation:\n";
  const content = text.startsWith("apiVersion") ? text : header + text.replace(/^/gm, "    ");
  const { errors, policies } = readManifests([{ name: "example", content }]);
  expect(errors).toEqual([]);
  return policies[0].spec;
}

it("the manual's examples are valid", () => {
  expect([...blocks("checks", "yaml"), ...blocks("brakes", "yaml")].map(policyIn)).toHaveLength(4);
  expect(blocks("checks", "text").map(checkExpression)).toEqual([null]);
});

it("the manual's defaults are the real ones", () => {
  const { remediation } = policyIn(blocks("brakes", "yaml")[0]);
  expect(repairSettings({ ...remediation, maxInFlight: undefined })).toEqual(DEFAULT_SETTINGS);
});

it("the manual explains every hold, and every preset's rule with its timeout", () => {
  expect(HOLD_CODES.filter((code) => !page("brakes").includes(`\`${code}\``))).toEqual([]);
  const rows = page("checks").replaceAll(/ +/g, " ").split("\n");
  const unexplained = Object.values(PRESETS)
    .flatMap(({ checks }) => [...(checks.unhealthyNodeConditions ?? []), ...(checks.unhealthyMachineConditions ?? [])])
    .filter(
      ({ type, timeoutSeconds }) =>
        !rows.some((row) => row.includes(`\`${type}\``) && row.includes(`| ${timeoutSeconds} |`)),
    );
  expect(unexplained).toEqual([]);
});
