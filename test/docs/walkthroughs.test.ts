import { expect, test } from "vitest";
import { packagePath } from "../../src/runtime/package-files.ts";
import { startSimulator } from "../../src/simulator/simulator.ts";
import { file, pointAt, runCli } from "../cli/support.ts";
import { onCleanup } from "../support/cleanup.ts";
import { LONG_NOT_READY, operator } from "../support/fleet.ts";
import { startService } from "../support/service.ts";
import { until } from "../support/until.ts";
import { argumentsTo, blocksOf } from "./pages.ts";

const HEALTH_CHECK = { checks: { unhealthyNodeConditions: [{ type: "Ready", status: "False", timeoutSeconds: 900 }] } };

/** A new service, and a management cluster for whatever kubeconfig the manual names. */
async function newInstallation(clusters: Record<string, object>) {
  const sim = await startSimulator({ nodeBytes: 2000, owner: false });
  onCleanup(() => sim.stop());
  for (const [name, spec] of Object.entries(clusters)) sim.addCluster({ name, machines: 5, ...spec });
  const service = await startService();
  pointAt(service);
  const api = operator(service);

  async function follow(script: string) {
    // `watch` never ends.
    const commands = argumentsTo("fleetmedic", script).filter(([name]) => name !== "watch");
    expect(commands).not.toEqual([]);
    for (const written of commands) {
      const args = written.map((word, index) => {
        if (written[index - 1] === "--kubeconfig") return file(sim.kubeconfig());
        return word.startsWith("examples/") ? packagePath(word) : word;
      });
      const { code, stderr } = await runCli(args);
      expect(code, `fleetmedic ${written.join(" ")}\n${stderr}`).toBe(0);
      if (args[0] === "register") await api.untilCount({}, 5 * Object.keys(clusters).length);
    }
  }
  return { sim, api, follow };
}

function blockWith(page: string, command: string) {
  return blocksOf(page, "sh").find((block) => block.includes(command)) ?? "";
}

test("the README's steps end in a repair", async () => {
  const { sim, follow } = await newInstallation({ one: {} });
  await follow(blocksOf("README.md", "sh").join("\n"));
  sim.setCondition("one", "one-m0", LONG_NOT_READY);
  await until("it is marked", () => sim.repairs().some(({ kind }) => kind === "marked"));
});

test("moving over from a MachineHealthCheck ends in approve mode, with the check as a policy", async () => {
  const { sim, api, follow } = await newInstallation({ one: { healthCheck: HEALTH_CHECK } });
  await follow(blockWith("docs/moving-over.md", "policy adopt"));
  sim.setCondition("one", "one-m0", { ...LONG_NOT_READY, ageSeconds: 1000 });
  await api.untilHeld("one-m0", "AWAITING_APPROVAL");
  expect(sim.repairs()).toEqual([]);
});

test("the commands that change clusters run in their order", async () => {
  const { api, follow } = await newInstallation({ shop: {}, "edge-7": {} });
  await follow("fleetmedic register eu --kubeconfig hub.yaml");
  await follow(blockWith("docs/clusters.md", "unregister"));
  await until("no cluster is left", async () => (await api.clusters()).length === 0);
});
