import type { Fault, Offender } from "../../model/fault.ts";
import type { ClusterReader } from "../state.ts";
import type { Tracked } from "../tracked.ts";

/** The window ends when the present fault was detected, so the answer does not change as time passes. */
export function offenderOf(state: ClusterReader, machine: Tracked): Offender | null {
  const { repeats } = state.planOf(machine).settings;
  const present = state.faults.openOn(machine.uid).findLast(({ condemned }) => condemned);
  if (repeats === null || present === undefined) return null;
  const fromAt = (present.detectedAt ?? present.startedAt) - repeats.withinSeconds * 1000;
  const failures = failuresOf(state, machine).filter(({ detectedAt }) => (detectedAt ?? 0) >= fromAt);
  return failures.length >= repeats.count ? { host: present.host, repeats } : null;
}

/** Those that count against the host of a Machine that has a fault, that one included. */
export function failuresOf(state: ClusterReader, { uid }: Tracked): Fault[] {
  const host = state.faults.openOn(uid).at(-1)?.host;
  return host === undefined ? [] : state.faults.ofHost(host).filter(({ failure, forgiven }) => failure && !forgiven);
}
