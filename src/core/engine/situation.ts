import type { Peer, Situation } from "../brakes/brake.ts";
import { liveChain } from "../brakes/chain.ts";
import { overriddenBy } from "../brakes/overrides.ts";
import { isCondemned } from "../judge/judge.ts";
import type { Check } from "../judge/plan.ts";
import { isNodeless, quorumsOf } from "../judge/quorum.ts";
import { scale } from "../limits.ts";
import { lockedLimits } from "../policy/locks.ts";
import type { Step } from "../steps/index.ts";
import type { Remediation } from "../model/remediation.ts";
import { incidentOver } from "./incidents.ts";
import { targetKey } from "./judging.ts";
import { effectiveLifecycle, updateExpiresAt } from "./lifecycle.ts";
import { CONTROL_PLANE_GROUP, controllersGroup, PROBE_GROUP } from "./occupancy.ts";
import { batchDueAt, inOutage, outageOver } from "./outages.ts";
import { relapseOf } from "./repair/planning.ts";
import { offenderOf } from "./repair/repeats.ts";
import type { ClusterReader } from "./state.ts";
import { isHealthyMember, poolOf, type Tracked, zoneOf } from "./tracked.ts";

export function isApproved(repair: Remediation | undefined): boolean {
  return repair !== undefined && (repair.approvedBy !== null || repair.requestedBy !== null);
}

export function isBlocked(state: ClusterReader, machine: Tracked, check: Check): boolean {
  return state.tallies.blocked.has(targetKey(check, machine.observation));
}

/** Of several guarded checks that select a Machine, only those that condemn it have a say. */
function limitsRepair({ verdict }: Tracked, { source, ours }: Check, index: number): boolean {
  const own = verdict.checks[index];
  return source.kind === "policy" || (ours && own !== undefined && isCondemned(own));
}

function peerOf(state: ClusterReader, peer: Tracked): Peer {
  const { observation, memory } = peer;
  const { machine } = observation;
  const joined = machine.nodeName !== null || isNodeless(machine) || machine.pairingDoubt !== undefined;
  const { phase } = effectiveLifecycle(state, peer);
  return {
    quorums: joined ? quorumsOf(observation, memory.quorums) : [],
    healthy: isHealthyMember(peer),
    disrupted: phase === "LEAVING" || phase === "UPDATING",
  };
}

/** Gathers what the brakes need from the tallies, at a cost that does not grow with the cluster. */
export function situationOf(state: ClusterReader, machine: Tracked, step: Step): Situation {
  const { now, rules, occupancy, budgetHolds } = state;
  const { facts, memory: clusterMemory } = state.cluster;
  const { uid, observation, memory } = machine;
  const plan = state.planOf(machine);
  const repair = state.repairs.get(uid);
  const predecessor = state.repairs.predecessors.get(uid);
  const selves = [uid, predecessor];
  const pool = poolOf(machine);
  const wantedAt = memory.condemnedAt ?? repair?.proposedAt ?? now;
  const slotLimits = [plan, ...lockedLimits(plan.locks, "maxInFlight")].map(({ settings }) =>
    scale(settings.maxInFlight ?? facts?.defaultMaxInFlight ?? 1, state.tallies.poolSizes.get(pool) ?? 1, "up"),
  );
  const probeTaken = occupancy.count(PROBE_GROUP, selves) > 0;
  const lifecycle = effectiveLifecycle(state, machine);
  const quorums = quorumsOf(observation, memory.quorums);
  const inBatch = lifecycle.phase === "JOINING" && memory.condemnedAt !== undefined && !inOutage(state, machine);
  return {
    now,
    rules,
    observation,
    lifecycle,
    updateExpiresAt: updateExpiresAt(state, machine),
    clusterUpgrade: facts?.upgrade ?? null,
    batchDueAt: inBatch ? batchDueAt(state, machine, wantedAt) : null,
    plan,
    step,
    approved: isApproved(repair),
    wantedAt,
    fresh: state.freshFacts !== null,
    paused: facts?.paused ?? false,
    blockedCheck:
      [...plan.checks, ...plan.lockedTriggers].find(
        (check, index) => limitsRepair(machine, check, index) && isBlocked(state, machine, check),
      ) ?? null,
    clusterOutage: outageOver(state, machine, "cluster"),
    zone: zoneOf(machine),
    zoneOutage: outageOver(state, machine, "zone"),
    incident: incidentOver(state, machine),
    probe: clusterMemory.failedProbe !== undefined ? "failed" : probeTaken ? "taken" : "free",
    controlPlane:
      quorums.length === 0
        ? null
        : {
            quorums,
            initialised: facts?.controlPlaneInitializedAt !== null,
            otherRepair: occupancy.count(CONTROL_PLANE_GROUP, selves) > 0,
            peers: [...state.occupancy.controlPlane]
              .filter((peer) => peer !== machine)
              .map((peer) => peerOf(state, peer)),
          },
    chain: liveChain(memory.chain, plan.settings, wantedAt),
    stop: memory.stop ?? null,
    relapse: relapseOf(state, machine),
    offender: offenderOf(state, machine),
    leaseHolder: memory.leaseHolder ?? null,
    overridden: overriddenBy(repair),
    slots: {
      limit: Math.min(...slotLimits),
      taken: occupancy.count(pool, selves),
      takenByController: occupancy.count(controllersGroup(pool), selves),
      inherited: occupancy.has(pool, predecessor),
    },
    budgetHolds,
  };
}
