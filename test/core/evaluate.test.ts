import { spawnSync } from "node:child_process";
import { describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { evaluateSources } from "../../src/cli/evaluation.ts";

const NOW = "2026-01-15T12:00:00Z";

const node = (name: string, status: string, lastTransitionTime: string) => ({
  apiVersion: "v1",
  kind: "Node",
  metadata: { name },
  status: {
    conditions: [{ type: "Ready", status, lastTransitionTime, message: status === "True" ? "" : "no \u001b[31mCNI" }],
  },
});
const NODES = [
  node("a", "True", NOW),
  node("b", "False", "2026-01-15T11:00:00Z"),
  node("c", "Unknown", "2026-01-15T11:58:00Z"),
];

const policy = (name: string, spec = {}) => ({
  apiVersion: "fleetmedic/v1",
  kind: "HealthPolicy",
  metadata: { name },
  spec: { checks: { unhealthyNodeConditions: [{ type: "Ready", statusNot: "True", timeoutSeconds: 300 }] }, ...spec },
});

const yamlOf = (objects) => objects.map((object) => stringify(object)).join("---\n");
const evaluate = (...objects) => evaluateSources([{ name: "input.yaml", content: yamlOf(objects) }], Date.parse(NOW));

function run(input: string, ...args: string[]) {
  const command = ["--import", "tsx", "src/main.ts", "evaluate", "-f", "-", "--now", NOW, ...args];
  return spawnSync(process.execPath, command, { input, encoding: "utf8", env: { ...process.env, NO_COLOR: "1" } });
}

describe("evaluate", () => {
  it("prints one JSON value and nothing else", () => {
    const { status, stdout } = run(yamlOf([...NODES, policy("ready")]), "-o", "json");
    expect(status).toBe(0);
    expect(JSON.parse(stdout).results).toMatchObject([
      {
        policy: "ready",
        paused: false,
        expectedMachines: 3,
        currentHealthy: 1,
        remediationAllowed: true,
        remediationsAllowed: 1,
        machines: [
          { name: "a", state: "HEALTHY", reason: null, deadlineAt: null, remediate: false },
          { name: "b", state: "UNHEALTHY", reason: "UnhealthyNode", deadlineAt: null, remediate: true },
          { name: "c", state: "SUSPECT", reason: null, deadlineAt: "2026-01-15T12:03:00Z", remediate: false },
        ],
      },
    ]);
  });

  it("prints problems first for people, folds the healthy, and keeps a Node's words from steering the terminal", () => {
    const { stdout } = run(yamlOf([...NODES, policy("ready")]));
    expect(stdout).toMatch(
      /1 of 3 healthy.*\nMACHINE.*\nb +UNHEALTHY.*handed over.*\nc +SUSPECT.*12:03:00Z.*\n\(1 other\) +HEALTHY/,
    );
    expect(stdout).not.toContain("\u001b");
  });

  it("exits with 2 for an invalid policy, and names its field", () => {
    const { status, stdout, stderr } = run(yamlOf([...NODES, policy("bad", { priority: "high" })]), "-o", "json");
    expect([status, stdout, stderr]).toEqual([2, "", expect.stringContaining("spec.priority")]);
  });

  it("gives each Machine to the policy that governs it, and hands over none in a tie", () => {
    const ranked = evaluate(...NODES, policy("high", { priority: 1 }), policy("low"));
    expect(ranked.results.map(({ expectedMachines }) => expectedMachines)).toEqual([3, 0]);
    const tied = evaluate(...NODES, policy("one"), policy("two"));
    expect(tied.results.flatMap(({ machines }) => machines).filter(({ remediate }) => remediate)).toEqual([]);
    expect(tied.warnings.join()).toContain("same priority");
  });

  it("says why it has no result", () => {
    expect(evaluate(...NODES)).toEqual({
      results: [],
      warnings: [expect.stringContaining("No MachineHealthCheck or HealthPolicy")],
    });
    expect(evaluate(policy("ready")).warnings).toEqual([expect.stringContaining("no Cluster, Machine or Node")]);
  });
});
