import type { Instant } from "../core/model/basics.ts";
import type { Simulator } from "../simulator/simulator.ts";
import { PAST_OUTAGE, SICK } from "./cast.ts";
import { Dice } from "./dice.ts";
import { FATAL, PASSING, READ_ONLY, SILENT } from "./faults.ts";
import { type DemoCluster, workersOf } from "./fleet.ts";
import type { PastCluster } from "./past-cluster.ts";
import { TIMEOUT_SECONDS } from "./policies.ts";

const HOUR_MS = 3_600_000;
const HOURS_BETWEEN_FAULTS_OF_A_MACHINE = 120;
const FATAL_SHARE = 0.05;

/** Gives a cluster its past, one fault at a time, up to `endAt`. */
export function liveThrough(past: PastCluster, simulator: Simulator, cluster: DemoCluster, endAt: Instant): void {
  const dice = new Dice(cluster.name);
  const meanGapMs = (HOURS_BETWEEN_FAULTS_OF_A_MACHINE * HOUR_MS) / cluster.machines;

  function faultsUntil(until: Instant): void {
    for (;;) {
      const at = past.now + Math.round(dice.between(0.05, 1.95) * meanGapMs);
      if (at > until) return;
      past.waitUntil(at);
      const node = dice.pick(workersOf(simulator, cluster.name));
      // Nobody would repair it in any other mode: the simulator has no approver, and runs no check of its own.
      if (cluster.mode === "ENFORCE" && node !== SICK.machine && dice.chance(FATAL_SHARE)) die(past, node, dice);
      else stumble(past, node, dice);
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
  faultsUntil(endAt - 2 * HOUR_MS);
  if (cluster.name === SICK.cluster) {
    past.waitUntil(endAt - 0.4 * HOUR_MS);
    past.set(SICK.machine, READ_ONLY.onset);
  }
  past.waitUntil(endAt);
}

function stumble(past: PastCluster, node: string, dice: Dice): void {
  const fault = dice.pick(PASSING);
  past.set(node, fault.onset);
  past.wait(fault.onset.type === "Ready" ? dice.skewed(6, TIMEOUT_SECONDS - 10) : dice.skewed(20, 1800));
  past.set(node, fault.end);
}

function die(past: PastCluster, node: string, dice: Dice): void {
  const fault = dice.pick(FATAL);
  past.set(node, fault.onset);
  for (let waited = 0; !past.marked.has(node) && waited < 2 * TIMEOUT_SECONDS; waited += 10) past.wait(10);
  if (!past.marked.has(node)) throw new Error(`the engine did not hand over ${node}, which is dead`);
  past.wait(dice.between(2, 10));
  past.replace(node, { drainSeconds: dice.between(40, 150), bootSeconds: dice.skewed(110, 420) });
}
