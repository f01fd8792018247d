import type { Instant } from "../model/basics.ts";
import type { Observation } from "../model/facts.ts";
import type { NodeAlert, Signal } from "../model/signal.ts";
import { nodeAlertChangesAt, nodeAlertOf, withAlerts } from "../signals/node-alerts.ts";
import { Schedule } from "./schedule.ts";

/**
 * One cluster's signals, which it adds to its Nodes' facts as those come in. From there on they are facts like any
 * other. Previews and replay have no signals, since the facts that they read hold the alerts already.
 */
export class Signals {
  /** By the UID of each Machine whose alerts change with time. */
  readonly schedule = new Schedule();
  readonly #byMachine = new Map<string, Map<string, Signal>>();
  readonly #machineOf = new Map<string, string>();

  get isEmpty(): boolean {
    return this.#machineOf.size === 0;
  }

  /** Replaces those of the same ids, and returns the UIDs of the Machines that this bears on. */
  put(signals: readonly Signal[]): Set<string> {
    const touched = new Set<string>();
    for (const signal of signals) {
      const { id, machineUid } = signal;
      const before = this.#machineOf.get(id);
      if (before !== undefined) touched.add(before);
      this.#remove(id);
      if (machineUid === null || signal.resolvedAt !== null) continue;
      this.#machineOf.set(id, machineUid);
      this.#byMachine.set(machineUid, (this.#byMachine.get(machineUid) ?? new Map<string, Signal>()).set(id, signal));
      touched.add(machineUid);
    }
    return touched;
  }

  addTo(observation: Observation, gapEndedAt: Instant | undefined, now: Instant): Observation {
    const { uid } = observation.machine;
    const alerts: [id: string, NodeAlert][] = [];
    for (const signal of this.#byMachine.get(uid)?.values() ?? []) {
      const alert = nodeAlertOf(signal, gapEndedAt, now);
      if (alert === null) this.#remove(signal.id);
      else alerts.push([signal.id, alert]);
      if (alert !== null) this.schedule.wake(uid, nodeAlertChangesAt(signal, now));
    }
    // In a fixed order, or a restart would look like a change.
    alerts.sort(([a], [b]) => (a < b ? -1 : 1));
    return withAlerts(
      observation,
      alerts.map(([, alert]) => alert),
    );
  }

  forgetMachine(uid: string): void {
    for (const id of this.#byMachine.get(uid)?.keys() ?? []) this.#remove(id);
    this.schedule.cancel(uid);
  }

  #remove(id: string): void {
    const uid = this.#machineOf.get(id);
    if (uid === undefined) return;
    this.#machineOf.delete(id);
    const others = this.#byMachine.get(uid);
    others?.delete(id);
    if (others?.size === 0) this.#byMachine.delete(uid);
  }
}
