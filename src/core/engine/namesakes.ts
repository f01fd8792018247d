// `clusterctl move` and a restore make each Machine again, with its name and a new UID. What we knew of it by UID
// passes to its namesake here, so that a rejection is not forgotten and no mark is left without a repair behind it.
import { raise } from "../alerts/raise.ts";
import type { Instant } from "../model/basics.ts";
import type { MachineMemory } from "../model/memory.ts";
import type { FormerMachine } from "../model/record.ts";
import type { Remediation } from "../model/remediation.ts";
import { announce, index, repairKey, save, withdraw } from "./repair/record.ts";
import { forgetArrival } from "./repair/replacement.ts";
import type { ClusterState, RepairContext } from "./state.ts";
import { remember, type Tracked } from "./tracked.ts";

/** How long a Machine that is gone may come back as itself. */
export const NAMESAKE_WAIT_MS = 7 * 86_400_000;

export function formerMachineOf(
  { observation: { machine, node }, memory }: Pick<Tracked, "observation" | "memory">,
  goneAt: Instant,
): FormerMachine {
  const nodeUid = node.kind === "present" ? node.facts.uid : null;
  const { stop, chain, strayMarks } = memory;
  const deleted = machine.deletingSince !== null;
  return { uid: machine.uid, name: machine.name, nodeUid, deleted, goneAt, memory: { stop, chain, strayMarks } };
}

export function noteDeparture(state: ClusterState, machine: Tracked): void {
  if (machine.observation.machine.standIn) return;
  const former = formerMachineOf(machine, state.now);
  if (state.repairs.size === 0 && Object.values(former.memory).every((value) => value === undefined)) return;
  for (const [name, { goneAt }] of state.former) {
    if (state.now - goneAt < NAMESAKE_WAIT_MS) break;
    state.former.delete(name);
  }
  state.former.delete(former.name);
  state.former.set(former.name, former);
}

export function inheritFromNamesake(state: ClusterState, machine: Tracked): void {
  const { machine: facts, node } = machine.observation;
  const former = state.former.get(facts.name);
  if (former === undefined || facts.standIn || state.freshFacts === null) return;
  state.former.delete(facts.name);
  // Names are also used again for new Machines, which get new Nodes and carry no mark of ours.
  if (node.kind === "present" && former.nodeUid !== null && node.facts.uid !== former.nodeUid) return;
  const isSame = facts.handOver?.ours === true || (node.kind === "present" && node.facts.uid === former.nodeUid);
  const repair = former.cutShort ?? state.repairs.get(former.uid);

  // These only hold repairs back, so a name is evidence enough.
  inherit(machine, former.memory);
  // Made again, it replaces no other Machine.
  if (isSame || (repair === undefined && !former.deleted)) forgetArrival(state, machine);
  if (repair === undefined || repair.startedAt === null || state.repairs.has(machine.uid)) return;
  if (isSame) takeOverRepair(state, repair, machine);
  else if (node.kind !== "present") state.former.set(facts.name, { ...former, memory: {} });
}

function inherit(machine: Tracked, { stop, chain, strayMarks }: MachineMemory): void {
  remember(machine, "stop", machine.memory.stop ?? stop);
  remember(machine, "chain", machine.memory.chain ?? chain);
  remember(machine, "strayMarks", machine.memory.strayMarks ?? strayMarks);
}

/**
 * Annotations were copied and the Node kept its marks, but conditions were lost, so the repair cannot just go on. It
 * is taken back whole, under its own id, which its marks carry. The Machine is then judged afresh.
 */
function takeOverRepair(state: RepairContext, repair: Remediation, machine: Tracked): void {
  const { controlPlane, chainNames } = repair.memory ?? {};
  const memory = {
    controlPlane,
    chainNames,
    blockAnnounced: repair.closedAt === null && repair.memory?.blockAnnounced,
  };
  // Takes it out of the indexes under its old UID.
  index(state, { ...repair, pendingWrite: null, closedAt: state.now });
  if (machine.memory.chain?.predecessorId === repair.id) remember(machine, "chain", undefined);
  const moved = save(state, { ...repair, machineUid: machine.uid, replacement: null, closedAt: null, memory });
  const message = "Withdrawn. Its Machine was made again by a move or a restore, and is judged afresh.";
  if (repair.closedAt !== null)
    announce(state, moved, "REMEDIATION_UPDATED", raise("RepairUnderWay", repairKey(moved)), message);
  withdraw(state, moved, "WITHDRAWN", message);
}
