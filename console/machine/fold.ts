import type { MachineRowFragment } from "../api/generated/operations.ts";

export type Group = [MachineRowFragment, ...MachineRowFragment[]];

/** All that a row says of its Machines. One that waits for a person or is being repaired stands alone. */
function groupKeyOf({ id, cluster, verdict, decision, operatorHolds, goneAt }: MachineRowFragment): string {
  const waiting = decision.action === "NONE" && (verdict.state === "SUSPECT" || verdict.state === "UNKNOWN");
  if (goneAt || decision.remediation || !(waiting || decision.holds.length > 0)) return id;
  const holds = [...decision.holds.map(({ message }) => message), ...operatorHolds.map((hold) => hold.id)];
  return JSON.stringify([cluster.id, verdict.state, verdict.reason, verdict.message, holds]);
}

export function sinceOf({ goneAt, verdict }: MachineRowFragment): string {
  return goneAt ?? verdict.faultSinceAt ?? verdict.sinceAt;
}

/** Folds Machines that fail alike, so that a lost zone is one row. The nearest deadline, or the oldest fault, leads it. */
export function fold(machines: MachineRowFragment[]): Group[] {
  const groups = new Map<string, Group>();
  for (const machine of machines) {
    const key = groupKeyOf(machine);
    const group = groups.get(key);
    if (group) group.push(machine);
    else groups.set(key, [machine]);
  }
  const rankOf = (machine: MachineRowFragment): string => `${machine.verdict.deadlineAt ?? ""} ${sinceOf(machine)}`;
  return [...groups.values()].map((group) => group.sort((a, b) => rankOf(a).localeCompare(rankOf(b))));
}
