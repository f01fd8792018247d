import { lifecycleOf } from "../judge/lifecycle.ts";
import { isNodeReady } from "../judge/match.ts";
import type { Instant, Labels } from "../model/basics.ts";
import type { Fault } from "../model/fault.ts";
import type { MachineFacts, NodeFacts, NodeView } from "../model/facts.ts";
import type { HistoryEntry } from "../model/record.ts";
import type { Remediation } from "../model/remediation.ts";
import type { Verdict } from "../model/verdict.ts";
import { withBlame } from "./failures.ts";
import { endedWithMachine, followVerdict, holdsIn, withHolds, withRepair } from "./follow.ts";
import { hostOf } from "./hosts.ts";
import { placeOf } from "./place.ts";

export type PastRepair = Pick<Remediation, "id" | "state" | "closedAt"> & { startedAt: Instant };

/**
 * The faults that ended in one Machine's history, whose entries are in order of time. One that had not ended shows in
 * the Machine's stored verdict, from which its engine takes it up.
 */
export function faultsFromHistory(
  entries: readonly HistoryEntry[],
  repairs: readonly PastRepair[],
  clusterLabels: Labels,
): Fault[] {
  const ended: Fault[] = [];
  let open: Fault[] = [];
  let machine: MachineFacts | null = null;
  let node: NodeView = { kind: "unconfirmed" };
  let lastNode: NodeFacts | null = null;
  let previous: Verdict | null = null;
  let booting = false;

  function takeVerdict(verdict: Verdict, facts: MachineFacts, at: Instant, repair: PastRepair | undefined): void {
    const observation = { machine: facts, node };
    booting = (booting || verdict.state === "PENDING") && !isNodeReady(node);
    const { phase } = lifecycleOf(observation, { booting });
    const place = (): ReturnType<typeof placeOf> =>
      placeOf(observation, clusterLabels, lastNode, lastNode && hostOf(lastNode, []));
    const underRepair = repair !== undefined && repair.startedAt < at;
    const faults = followVerdict(open, { at, observation, verdict, previous, phase, underRepair, place });
    const blamed = faults.map((fault, index) => {
      const others = [...ended.slice(-1), ...open.filter((_, place) => place !== index)];
      return withBlame(fault, open[index], { phase, sharedSinceAt: null, repairId: repair?.id ?? null, others });
    });
    ended.push(...blamed.filter(({ endedAt }) => endedAt !== null));
    open = blamed.filter(({ endedAt }) => endedAt === null);
    previous = verdict;
  }

  for (const entry of entries) {
    const { at } = entry;
    const repair = repairs.find(({ startedAt, closedAt }) => startedAt <= at && (closedAt ?? Infinity) >= at);
    if (repair !== undefined) open = open.map((fault) => withRepair(fault, repair.id));
    if (entry.kind === "NODE") {
      node = entry.data.node;
      if (node.kind === "present") lastNode = node.facts;
    } else if (entry.kind === "MACHINE") {
      machine = entry.data.facts;
      if (machine === null) {
        const endedAt = repair?.closedAt ?? at;
        return [...ended, ...open.map((fault) => endedWithMachine(fault, endedAt, repair?.state === "REPLACED"))];
      }
      if (machine.handOver?.ours === false) open = open.map((fault) => ({ ...fault, leftToOthers: true }));
    } else if (entry.kind === "VERDICT" && machine !== null) {
      takeVerdict(entry.data, machine, at, repair);
    } else if (entry.kind === "DECISION" && machine?.deletingSince === null && !isStale(previous)) {
      const holds = holdsIn(entry.data);
      if (holds !== null) open = open.map((fault) => withOutages(withHolds(fault, holds)));
    }
  }
  return ended;
}

function isStale(verdict: Verdict | null): boolean {
  return verdict?.state === "UNKNOWN";
}

/** History does not record outages, only the holds that they caused. */
function withOutages(fault: Fault): Fault {
  const shared = fault.holds.some((code) => code === "CLUSTER_OUTAGE" || code === "ZONE_OUTAGE" || code === "INCIDENT");
  return shared ? { ...fault, shared, failure: false } : fault;
}
