import { mutate } from "../cli/change.ts";
import { request } from "../cli/client.ts";
import { EnableGuard, ListGuards, ListMachines, UpdateCluster } from "../cli/generated/operations.ts";
import { clusterNamed } from "../cli/lookups.ts";
import { KubeClient } from "../kube/client.ts";
import { parseKubeconfig } from "../kube/kubeconfig.ts";
import { Watchdog } from "../providers/guard/watchdog.ts";
import { standbyKinds } from "../providers/guard/watchdog-manifests.ts";
import { SILENT } from "./faults.ts";
import { OWN_TIMEOUT_SECONDS } from "./fleet.ts";
import type { Scenario } from "./scenario.ts";

const GUARDED_CLUSTER = "billing-legacy-dub";
const WATCHDOG_EVERY_MS = 10_000;

/** Runs the real watchdog on the simulated management cluster until the demo ends. Resolves once it has reported. */
async function startWatchdog({ simulator, signal }: Scenario): Promise<void> {
  const config = parseKubeconfig(simulator.kubeconfig({ user: "watchdog" }), []);
  const client = new KubeClient(() => Promise.resolve(config));
  const watchdog = new Watchdog({ client, kinds: standbyKinds(), afterMs: 300_000, confirmMs: 60_000, signal });
  // A pass fails only while the simulator is stopping.
  const timer = setInterval(() => void watchdog.pass().catch(() => {}), WATCHDOG_EVERY_MS).unref();
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    client.close();
  });
  await watchdog.pass();
}

export async function guardedOutage(scenario: Scenario): Promise<void> {
  const { narrator, simulator } = scenario;
  const { id } = await clusterNamed(GUARDED_CLUSTER);
  narrator.say(
    `${GUARDED_CLUSTER} has only its own MachineHealthCheck. A watchdog is started, and guard is turned on.`,
  );
  await startWatchdog(scenario);
  await mutate(UpdateCluster, { id, mode: "ENFORCE" });
  await mutate(EnableGuard, { target: { clusterId: id } });
  await scenario.until("its check is on standby", async () => {
    const { page } = await request(ListGuards, { filter: { ids: [id] } });
    return page.nodes[0]?.guard.state === "GUARDING";
  });

  const nodes = scenario.workers(GUARDED_CLUSTER);
  const ageSeconds = OWN_TIMEOUT_SECONDS - 12 / scenario.speed;
  simulator.setCondition(GUARDED_CLUSTER, nodes, { ...SILENT.onset, ageSeconds });
  narrator.say(
    `Its check is on standby, and Fleetmedic enforces it. Now all ${nodes.length} workers go silent at once.`,
  );
  await scenario.until("they are held", async () => {
    const { page } = await request(ListMachines, { filter: { clusterId: id, holdCodes: ["CLUSTER_OUTAGE"] } });
    return page.nodes.length === nodes.length;
  });
  narrator.say("Alone, the check would have had every one replaced. Under guard they are held as CLUSTER_OUTAGE.");
  await scenario.pause(5);
  scenario.clearFault(GUARDED_CLUSTER, nodes, SILENT);
  narrator.say("The network is back, and no Machine was lost.");
  narrator.suggest(`guard status cluster/${GUARDED_CLUSTER}`);
}
