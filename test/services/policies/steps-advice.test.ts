import { beforeAll, expect, it } from "vitest";
import { cli, file, output, pointAt } from "../../cli/support.ts";
import { startFleet, workersPolicy } from "../../support/fleet.ts";
import { rule } from "../rollouts/support.ts";
import { policyApi } from "./support.ts";

let fleet: Awaited<ReturnType<typeof startFleet>>;

beforeAll(async () => {
  fleet = await startFleet({ clusters: { capi: 3 } });
  fleet.sim.addNodesOnly({ name: "eks", machines: 4 });
  await fleet.api.register({ name: "eks", kubeconfig: fleet.sim.kubeconfig({ cluster: "eks" }), mode: "ENFORCE" });
  await fleet.api.untilCount({ states: ["HEALTHY"] }, 7);
  pointAt(fleet.service);
});

const DRAIN = { action: "Drain" };
const REPLACE = { action: "Replace" };
const repeating = (steps) => ({ remediation: { steps: [DRAIN], repeats: { count: 3, withinSeconds: 3600, steps } } });
const reboot = (name: string, namespace?: string) => ({
  action: "Template",
  templateRef: { apiVersion: "example.com/v1", kind: "RebootTemplate", name, namespace },
});
const WORDS =
  /cannot repair some of its Machines: its only step is Replace, and no Machine manages.*4 Machines in cluster eks/;

it("apply and doctor say that Replace cannot work on Nodes with no Machine, before any has failed", async () => {
  expect((await output`apply -f ${file(workersPolicy({ priority: 1 }))}`).replace(/\s+/g, " ")).toMatch(WORDS);
  expect((await cli`doctor`).stdout).toMatch(WORDS);
  expect((await cli`doctor eks`).stdout).toMatch(WORDS);
  expect((await cli`doctor management`).stdout).not.toContain("Replace");
});

it.each([
  ["steps that end in Replace", { remediation: { steps: [DRAIN, REPLACE] } }, ["INFO"]],
  [
    "one rule whose own step is Replace",
    {
      checks: {
        unhealthyNodeConditions: [rule("Ready", "False", 60, { steps: [REPLACE] }), rule("Ready", "Unknown", 60)],
      },
      remediation: { steps: [DRAIN] },
    },
    ["WARNING"],
  ],
  ["repeats that only replace", repeating([REPLACE]), ["WARNING"]],
  ["repeats that end in Replace", repeating([DRAIN, REPLACE]), ["INFO"]],
  ["repeats that only stop", repeating(undefined), []],
  ["a template with no namespace", repeating([reboot("soft")]), ["WARNING"]],
  ["a template with one", repeating([reboot("soft", "repairs")]), []],
  ["steps that all work", { remediation: { steps: [DRAIN] } }, []],
  [
    "rules that only alert",
    { checks: { unhealthyNodeConditions: [rule("Ready", "False", 60, { alertOnly: true })] } },
    [],
  ],
  ["only the cluster that has Machines", { clusterSelector: { matchLabels: { "fleetmedic/cluster": "capi" } } }, []],
])("advises on a policy with %s", async (_what, spec, severities) => {
  const advice = await policyApi(fleet.service).adviceOnSave([workersPolicy(spec)], { dryRun: true });
  expect(advice.filter(({ code }) => code === "STEP_CANNOT_WORK").map(({ severity }) => severity)).toEqual(severities);
});
