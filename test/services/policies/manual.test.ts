import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { ADVICE_CODES } from "../../../src/core/advice/model.ts";
import { codes, watchedFleet } from "./support.ts";

const page = readFileSync(new URL("../../../docs/policies.md", import.meta.url), "utf8");

function examples(language: string) {
  return [...page.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map(([, text]) => text ?? "");
}

it("has manifests that apply without a warning, and operations that run", async () => {
  const { api } = await watchedFleet(2, (sim) => sim.addCluster({ name: "one", machines: 2, labels: { env: "prod" } }));
  const applied = await api.apply(examples("yaml"));
  expect(applied).toMatchObject({ userErrors: [], warnings: [], policies: { length: 2 }, budgets: { length: 1 } });

  const files = [{ name: "workers.yaml", content: examples("yaml")[0] }];
  const results = Object.assign(
    {},
    ...(await Promise.all(examples("graphql").map((source) => api.query(source, { files })))),
  );
  expect(codes(results.manifestsApply)).toEqual([]);
  expect(results.machine.effectiveChecks).toMatchObject([{ name: "workers" }]);
  expect(results.conditionStatistics).toMatchObject([{ count: 0 }]);
});

it("explains every kind of advice", () => {
  expect(ADVICE_CODES.filter((code) => !page.includes(`| \`${code}\` `))).toEqual([]);
});
