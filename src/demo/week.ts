import type { Instant } from "../core/model/basics.ts";
import type { Simulator } from "../simulator/simulator.ts";
import { PAST_OFFENDER, PAST_OUTAGE, PAST_TRIAL, SICK } from "./fault-targets.ts";
import { SeededRandom } from "./seeded-random.ts";
import { DEADLOCK, FATAL, PASSING, READ_ONLY, SILENT } from "./faults.ts";
import { type DemoCluster, workersOf } from "./fleet.ts";
import type { PastCluster } from "./past-cluster.ts";
import { TIMEOUT_SECONDS } from "./policies.ts";

const HOUR_MS = 3_600_000;
const HOURS_BETWEEN_FAULTS_OF_A_MACHINE = 120;
const FATAL_SHARE = 0.05;

/** Gives a cluster its past, one fault at a time, up to `endAt`. */
export function simulateHistory(past: PastCluster, simulator: Simulator, cluster: DemoCluster, endAt: Instant): void {
  const random = new SeededRandom(cluster.name);
  const meanGapMs = (HOURS_BETWEEN_FAULTS_OF_A_MACHINE * HOUR_MS) / cluster.machines;

  function faultsUntil(until: Instant): void {
    for (;;) {
      const at = past.now + Math.round(random.between(0.05, 1.95) * meanGapMs);
      if (at > until) return;
      past.waitUntil(at);
      const node = random.pick(workersOf(simulator, cluster.name));
      // Nobody would repair it in any other mode: the simulator has no approver, and runs no check of its own.
      if (cluster.mode === "ENFORCE" && node !== SICK.machine && random.chance(FATAL_SHARE))
        fatalFault(past, node, random);
      else passingFault(past, node, random);
    }
  }

  if (cluster.name === PAST_OUTAGE.cluster) {
    faultsUntil(endAt - 62 * HOUR_MS);
    past.waitUntil(endAt - 60 * HOUR_MS);
    const nodes = simulator.machines(cluster.name, PAST_OUTAGE.zone);
    past.set(nodes, SILENT.onset);
    past.wait(19 * 60);
    past.set(nodes, SILENT.end);
  }
  if (cluster.name === PAST_TRIAL.cluster) {
    faultsUntil(endAt - 32 * HOUR_MS);
    past.waitUntil(endAt - 30 * HOUR_MS);
    outageUnderOwnCheck(past, simulator);
  }
  for (const hoursAgo of cluster.name === PAST_OFFENDER.cluster ? [130, 64, 41, 9] : []) {
    faultsUntil(endAt - (hoursAgo + 2) * HOUR_MS);
    past.waitUntil(endAt - hoursAgo * HOUR_MS);
    past.set(PAST_OFFENDER.machine, DEADLOCK.onset);
    past.wait(random.between(900, 2400));
    past.set(PAST_OFFENDER.machine, DEADLOCK.end);
  }
  faultsUntil(endAt - 2 * HOUR_MS);
  if (cluster.name === SICK.cluster) {
    past.waitUntil(endAt - 0.4 * HOUR_MS);
    past.set(SICK.machine, READ_ONLY.onset);
  }
  past.waitUntil(endAt);
}

/** The cluster's own check knows nothing of zones, and has a Machine replaced that would have come back. */
function outageUnderOwnCheck(past: PastCluster, simulator: Simulator): void {
  const nodes = simulator.machines(past.name, PAST_TRIAL.zone);
  const replaced = workersOf(simulator, past.name).find((name) => nodes.includes(name));
  if (replaced === undefined) throw new Error(`${past.name} has no worker in ${PAST_TRIAL.zone}`);
  past.set(nodes, SILENT.onset);
  past.wait(610);
  past.replace(replaced, { drainSeconds: 90, bootSeconds: 240 });
  past.set(
    nodes.filter((name) => name !== replaced),
    SILENT.end,
  );
}

function passingFault(past: PastCluster, node: string, random: SeededRandom): void {
  const fault = random.pick(PASSING);
  past.set(node, fault.onset);
  past.wait(fault.onset.type === "Ready" ? random.skewed(6, TIMEOUT_SECONDS - 10) : random.skewed(20, 1800));
  past.set(node, fault.end);
}

function fatalFault(past: PastCluster, node: string, random: SeededRandom): void {
  const fault = random.pick(FATAL);
  past.set(node, fault.onset);
  for (let waited = 0; !past.marked.has(node) && waited < 2 * TIMEOUT_SECONDS; waited += 10) past.wait(10);
  if (!past.marked.has(node)) throw new Error(`the engine did not hand over ${node}, which is dead`);
  past.wait(random.between(2, 10));
  past.replace(node, { drainSeconds: random.between(40, 150), bootSeconds: random.skewed(110, 420) });
}
