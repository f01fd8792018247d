import { raise, resolve } from "../alerts/raise.ts";
import type { Instant } from "../model/basics.ts";
import { type EventFields, type FleetEvent, fleetEvent } from "../model/event.ts";
import type { GuardRecord, GuardState, WatchdogRecord } from "./model.ts";

/** Long enough for the alert to reach a person, although we have taken over again within seconds. */
const FIRED_ALERT_MS = 900_000;
const PASSING: readonly GuardState[] = ["TAKING_OVER", "HANDING_BACK"];
const NO_WATCHDOG: WatchdogRecord = {
  reporting: false,
  firedStamp: null,
  firedAt: null,
  missed: false,
  leaseProblem: null,
};

export function guardEvents(
  cluster: { id: number; name: string },
  before: GuardRecord | null,
  after: GuardRecord,
  now: Instant,
): FleetEvent[] {
  const key = `cluster/${cluster.id}/guard`;
  const common = {
    clusterId: cluster.id,
    message: `${cluster.name}: ${after.message}`,
    details: { state: after.state },
  };
  if (after.alert !== (before?.alert ?? null)) {
    return [
      after.alert === null
        ? fleetEvent(now, { ...common, type: "GUARD_RESTORED", ...resolve(key) })
        : fleetEvent(now, { ...common, type: "GUARD_IMPAIRED", ...raise(after.alert, key) }),
    ];
  }
  const isNews = after.state !== (before?.state ?? "OFF") && !PASSING.includes(after.state);
  return isNews ? [fleetEvent(now, { ...common, type: "GUARD_CHANGED", severity: "INFO" })] : [];
}

export interface WatchdogSighting {
  /** Whether any of the registration's clusters is guarded. */
  inUse: boolean;
  needsWatchdog: boolean;
  /** Null if it cannot be read now. */
  report: { reporting: boolean; firedStamp: string | null } | null;
  /** Undefined if this worker has nothing to say of it. */
  leaseProblem: string | null | undefined;
}

/** Keeps a registration's three alerts in step with what its management cluster shows. */
export function reviewWatchdog(
  { id, name }: { id: number; name: string },
  stored: WatchdogRecord | null,
  { inUse, needsWatchdog, report, leaseProblem }: WatchdogSighting,
  now: Instant,
): { record: WatchdogRecord; events: FleetEvent[] } {
  const before = stored ?? NO_WATCHDOG;
  const firedStamp = report?.firedStamp ?? before.firedStamp;
  const fired = inUse && firedStamp !== before.firedStamp;
  const stillFiring = inUse && before.firedAt !== null && now < before.firedAt + FIRED_ALERT_MS;
  const record: WatchdogRecord = {
    reporting: report?.reporting ?? before.reporting,
    firedStamp,
    firedAt: fired ? now : stillFiring ? before.firedAt : null,
    missed: inUse && needsWatchdog && (report ? !report.reporting : before.missed),
    leaseProblem: inUse ? (leaseProblem === undefined ? before.leaseProblem : leaseProblem) : null,
  };

  const events: FleetEvent[] = [];
  const emit = (fields: EventFields): number =>
    events.push(fleetEvent(now, { ...fields, details: { registration: name } }));
  const key = (part: string): string => `registration/${id}/${part}`;
  const end = (part: string, message: string): number =>
    emit({ type: "GUARD_RESTORED", message, ...resolve(key(part)) });
  if (fired) {
    const message = `The watchdog of ${name} lifted our pauses at ${firedStamp}, as Fleetmedic was silent. The clusters' own checks then ran with no brakes. Fleetmedic takes over again wherever it can repair.`;
    emit({ type: "WATCHDOG_FIRED", message, ...raise("WatchdogFired", key("fired")) });
  } else if (before.firedAt !== null && record.firedAt === null) {
    end("fired", `The watchdog of ${name} has not fired again.`);
  }
  if (record.missed && !before.missed) {
    const message = `No watchdog reports in ${name}. If Fleetmedic stops, its guarded checks stay paused and nothing repairs.`;
    emit({ type: "GUARD_IMPAIRED", message, ...raise("WatchdogMissing", key("watchdog")) });
  } else if (before.missed && !record.missed) {
    end("watchdog", `A watchdog reports in ${name} again, or is no longer needed.`);
  }
  if (record.leaseProblem !== null && before.leaseProblem === null) {
    const message = `Fleetmedic cannot repair the clusters of ${name}, so it has stopped renewing its Lease and their own checks take over. ${record.leaseProblem}`;
    emit({ type: "GUARD_IMPAIRED", message, ...raise("GuardLeaseLapsed", key("lease")) });
  } else if (before.leaseProblem !== null && record.leaseProblem === null) {
    end("lease", `The Lease in ${name} is renewed again, or is no longer needed.`);
  }
  return { record, events };
}
