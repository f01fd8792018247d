import type { Fault, Offender } from "../../model/fault.ts";
import { lockedLimits } from "../../policy/locks.ts";
import type { ClusterReader } from "../state.ts";
import type { Tracked } from "../tracked.ts";

/** The window ends when the present fault was detected, so the answer does not change as time passes. */
export function offenderOf(state: ClusterReader, machine: Tracked): Offender | null {
  const plan = state.planOf(machine);
  const limits = [...lockedLimits(plan.locks, "repeats"), plan].flatMap(({ settings }) => settings.repeats ?? []);
  const present = state.faults.openOn(machine.uid).findLast(({ condemned }) => condemned);
  if (limits.length === 0 || present === undefined) return null;
  const failures = failuresOf(state, machine);
  const reached = limits.filter(({ count, withinSeconds }) => {
    const fromAt = (present.detectedAt ?? present.startedAt) - withinSeconds * 1000;
    return failures.filter(({ detectedAt }) => (detectedAt ?? 0) >= fromAt).length >= count;
  });
  // One that holds the repair is the strictest. After that a lock's steps come first.
  const repeats = reached.find(({ steps }) => steps === undefined) ?? reached[0];
  return repeats ? { host: present.host, repeats } : null;
}

/** Those that count against the host of a Machine that has a fault, that one included. */
export function failuresOf(state: ClusterReader, { uid }: Tracked): Fault[] {
  const host = state.faults.openOn(uid).at(-1)?.host;
  return host === undefined ? [] : state.faults.ofHost(host).filter(({ failure, forgiven }) => failure && !forgiven);
}
