import { noteNewMachineIn } from "../missing-replacements.ts";
import { endWait, reportWait } from "./stalls.ts";
import type { Instant } from "../../model/basics.ts";
import type { Remediation } from "../../model/remediation.ts";
import { traitsOf } from "../../steps/index.ts";
import type { ClusterState, RepairContext } from "../state.ts";
import { isServing, remember, type Tracked } from "../tracked.ts";
import { awaitOwner } from "./owner.ts";
import { amend, close } from "./record.ts";

/** A replacement can reach us shortly before the news that its predecessor is being deleted. */
const ARRIVAL_LEAD_MS = 60_000;
/** Between the API servers of one cluster. */
const CLOCK_SKEW_MS = 5000;

export function noteArrival(state: ClusterState, machine: Tracked): void {
  const { pool, standIn } = machine.observation.machine;
  if (!standIn) noteNewMachineIn(state, pool);
  if (state.repairs.size === 0 || standIn) return;
  if (![...state.repairs.values()].some((repair) => repair.startedAt !== null && repair.pool === pool)) return;
  state.arrivals.set(machine, state.now);
  remember(machine, "arrivedAt", state.now);
}

/** No API names a Machine's replacement, so new Machines of a pool are paired with its repairs in order. */
export function pairArrivals(state: ClusterState): void {
  const { view } = state.cluster;
  if (state.arrivals.size === 0 || view.kind !== "fresh") return;
  const unpaired = [...state.repairs.values()]
    .filter((repair) => repair.replacement === null && repair.memory?.ownerActedAt !== undefined)
    .sort((a, b) => (a.startedAt ?? 0) - (b.startedAt ?? 0));
  for (const [machine, arrivedAt] of state.arrivals) {
    const expiresAt = Math.max(arrivedAt, view.sinceAt) + ARRIVAL_LEAD_MS;
    const expired = state.now >= expiresAt;
    const position = expired ? -1 : unpaired.findIndex((repair) => couldReplace(machine, arrivedAt, repair));
    const [repair] = position < 0 ? [] : unpaired.splice(position, 1);
    if (repair !== undefined) pair(state, repair, machine);
    if (repair !== undefined || expired) forgetArrival(state, machine);
    else state.schedule.wake(machine.uid, expiresAt);
  }
}

export function forgetArrival(state: ClusterState, machine: Tracked): void {
  state.arrivals.delete(machine);
  remember(machine, "arrivedAt", undefined);
  state.work.toDecide.add(machine);
}

function couldReplace({ uid, observation: { machine } }: Tracked, arrivedAt: Instant, repair: Remediation): boolean {
  if (machine.deletingSince !== null || uid === repair.machineUid) return false;
  // An owner deletes first and creates afterwards, so an older Machine only scales the pool up.
  if (machine.createdAt < (repair.memory?.deletedAt ?? 0) - CLOCK_SKEW_MS) return false;
  return machine.pool === repair.pool && arrivedAt >= (repair.startedAt ?? Infinity);
}

function pair(state: RepairContext, repair: Remediation, machine: Tracked): void {
  const names = [...(repair.memory?.chainNames ?? []), repair.machineName];
  remember(machine, "chain", { predecessorId: repair.id, names, readyAt: isServing(machine) ? state.now : null });
  amend(state, repair, { replacement: { uid: machine.uid, name: machine.observation.machine.name } });
  state.work.toFollow.add(repair.machineUid);
  state.work.reconsider(machine);
}

/** Follows a repair whose owner has acted. `machine` is undefined once it is gone. Returns whether it is still open. */
export function followReplacement(state: RepairContext, repair: Remediation, machine: Tracked | undefined): boolean {
  const successor = repair.replacement === null ? undefined : state.machines.get(repair.replacement.uid);
  const ready = repair.memory?.replacementReady === true || (successor !== undefined && isServing(successor));
  if (ready && machine === undefined) {
    close(state, repair, "REPLACED", `It was replaced by ${repair.replacement?.name}.`);
    return false;
  }
  // Someone else has removed the replacement, so the next new Machine takes its place.
  const lost = !ready && (successor === undefined || successor.observation.machine.deletingSince !== null);
  const replacement = lost ? null : repair.replacement;
  const amended = amend(state, repair, { replacement, pendingWrite: null, memory: { replacementReady: ready } });
  if (machine !== undefined) {
    const run = repair.runs.at(-1);
    const handedOverAt =
      run && traitsOf(run.step).replaces ? (run.writtenAt ?? run.startedAt) : repair.memory?.ownerActedAt;
    awaitOwner(state, amended, machine.observation.machine, handedOverAt ?? state.now);
  } else {
    const message =
      replacement === null
        ? "It is gone, and no replacement has appeared."
        : `Its replacement ${replacement.name} is not Ready.`;
    const awaiting = amend(state, amended, { state: "AWAITING_REPLACEMENT", message });
    // A replacement that does not come up is judged, and reported, as a Machine of its own.
    if (replacement !== null) endWait(state, awaiting);
    else reportWait(state, awaiting, "replacement", repair.memory?.ownerActedAt ?? state.now);
  }
  return true;
}
