// A hand-over of ours can show with no repair behind it: a slow MachineHealthCheck passes on an annotation that is
// already gone, or a restore brings an old one back. Its owner would delete the Machine, past every brake.
import { raise } from "../../alerts/raise.ts";
import { isBeingRemoved } from "../../cancellation.ts";
import type { Step } from "../../steps/index.ts";
import type { ClusterReader, ClusterState } from "../state.ts";
import { remember, type Tracked } from "../tracked.ts";
import { draft } from "./opening.ts";
import { announce, close, repairKey, save, withdraw } from "./record.ts";
import { takeOverRepair } from "./take-over.ts";

/** Far longer than a controller takes from reading a Machine to writing it. */
const LATE_HAND_OVER_MS = 600_000;
const REPLACE: Step = { action: "Replace" };
const MESSAGE = "A mark of Fleetmedic's showed on it with no repair open, as after a restore or a check's late write.";

export function noteUndo(state: ClusterReader, uid: string): void {
  const machine = state.machines.get(uid);
  if (machine !== undefined) remember(machine, "lastUndo", { at: state.now, outlasted: showsOurs(machine) });
}

/** One that an undo has already failed to remove is left to a person. */
export function showsNewHandOver(machine: Tracked): boolean {
  return showsOurs(machine) && !machine.memory.lastUndo?.outlasted;
}

/** Opens a remediation that only withdraws, so that an owner that is quicker is followed as in any other. */
export function withdrawStrayHandOver(state: ClusterState, machine: Tracked): void {
  // A preview knows of no open repairs, so every real mark would look stray to it.
  if (state.freshFacts === null || state.skipHistory) return;
  const { lastUndo } = machine.memory;
  if (lastUndo !== undefined && !showsOurs(machine)) {
    const recent = state.now < lastUndo.at + LATE_HAND_OVER_MS;
    remember(machine, "lastUndo", recent ? { ...lastUndo, outlasted: false } : undefined);
    if (recent) state.schedule.wake(machine.uid, lastUndo.at + LATE_HAND_OVER_MS);
  }
  if (!showsNewHandOver(machine)) return;
  const open = state.repairs.get(machine.uid);
  // In a cluster that we only observe, the mark may be that of another installation.
  if ((open?.startedAt ?? null) !== null || (state.rules.mode === "OBSERVE" && lastUndo === undefined)) return;
  if (machine.observation.machine.handOver?.takenOver !== undefined) return takeOverRepair(state, machine);
  if (open !== undefined) close(state, open, "LAPSED", `${MESSAGE} That is taken back first.`);
  const repair = save(state, {
    ...draft(state, machine),
    reason: "StrayMark",
    evidence: [],
    steps: [REPLACE],
    runs: [{ step: REPLACE, startedAt: state.now, writtenAt: state.now }],
    startedAt: state.now,
    state: "WITHDRAWING",
  });
  announce(state, repair, "REMEDIATION_UPDATED", raise("RepairUnderWay", repairKey(repair)), MESSAGE);
  withdraw(state, repair, "WITHDRAWN", MESSAGE);
}

function showsOurs({ observation: { machine } }: Tracked): boolean {
  return machine.handOver?.ours === true && !isBeingRemoved(machine);
}
