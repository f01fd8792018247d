import { qualifiedName } from "../../core/cluster-names.ts";
import type { AlertName } from "../../core/alerts/table.ts";
import { raise, resolve } from "../../core/alerts/raise.ts";
import type { Instant } from "../../core/model/basics.ts";
import type { FleetEvent } from "../../core/model/event.ts";
import { formatSelector } from "../../core/selector.ts";
import { timeText } from "../../core/words.ts";
import { type ClusterView, readClustersById } from "../../store/cluster-reads.ts";
import { type Db, inTransaction } from "../../store/database.ts";
import { direct } from "../../store/direct.ts";
import { appendEvents, fleetEvent } from "../../store/event-log.ts";
import { readMachinesByKey } from "../../store/machine-reads.ts";
import {
  closeExpiredHolds,
  findActiveHoldsOn,
  findHoldWork,
  type HoldView,
  type Placement,
  takeStartedHolds,
} from "../../store/operator-holds.ts";
import { createReader } from "../../store/reader.ts";
import { bumpRevision } from "../../store/revisions.ts";
import { FLEET } from "../../store/scope.ts";
import type { Backend } from "../context.ts";
import { tellUnexplainedAlerts } from "./silenced-alerts.ts";

export type HoldEventType = "HOLD_SCHEDULED" | "HOLD_PLACED" | "HOLD_LIFTED" | "HOLD_EXPIRED";

/** What a hold covers, as audit entries, messages and events name it. */
export interface HoldNames {
  subject: string;
  words: string;
  machine: { uid: string; name: string } | null;
}

const EXPIRIES_AT_ONCE = 100;

export async function nameTarget(db: Db, cluster: ClusterView | null, place: Placement): Promise<HoldNames> {
  const { zone, selector } = place;
  const names = await nameWhole(db, cluster, place);
  const parts = [
    selector && `the Machines with ${formatSelector(selector)}`,
    zone !== null && `zone ${zone}`,
    names.words,
  ];
  return { ...names, words: parts.filter(Boolean).join(" in ") };
}

export function periodText({ awaitsStart, startsAt, expiresAt, silence }: HoldView): string {
  const [start, end] = [startsAt, expiresAt].map((at) => timeText(at - (at % 1000)));
  return `${awaitsStart ? `from ${start} ` : ""}until ${end}${silence ? ", with the alerts that it explains silenced" : ""}`;
}

async function nameWhole(
  db: Db,
  cluster: ClusterView | null,
  { clusterSelector, pool, machineUid }: Placement,
): Promise<HoldNames> {
  if (clusterSelector !== null) {
    const text = formatSelector(clusterSelector);
    return { subject: `clusters/${text}`, words: `the clusters with ${text}`, machine: null };
  }
  if (cluster === null) return { subject: "fleet", words: "the whole fleet", machine: null };
  const where = `cluster ${cluster.name}`;
  if (pool !== null) return { subject: `pool/${pool}`, words: `pool ${pool} in ${where}`, machine: null };
  if (machineUid === null) return { subject: `cluster/${qualifiedName(cluster)}`, words: where, machine: null };
  const [machine] = await readMachinesByKey(createReader(db), FLEET, [{ clusterId: cluster.id, uid: machineUid }]);
  const name = machine?.name ?? machineUid;
  return { subject: `machine/${name}`, words: `Machine ${name} in ${where}`, machine: { uid: machineUid, name } };
}

/** A hold is an alert for as long as it lasts, so that one which was forgotten stays in sight. */
export function holdEvent(
  type: HoldEventType,
  { id, clusterId, clusterSelector, target, pool, zone, awaitsStart, expiresAt }: HoldView,
  { machine }: HoldNames,
  { message, at, alert }: { message: string; at: Instant; alert?: AlertName },
): FleetEvent {
  const key = `hold/${id}`;
  const name = alert ?? (target === "FLEET" ? "FleetHeld" : "HoldInPlace");
  return fleetEvent({
    type,
    ...(awaitsStart ? {} : type === "HOLD_PLACED" ? raise(name, key) : resolve(key)),
    message,
    occurredAt: at,
    clusterId,
    machine,
    details: { hold: id, target, pool, ...(zone !== null && { zone }), expiresAt: new Date(expiresAt).toISOString() },
    reach: clusterSelector && [clusterSelector],
  });
}

/** Raises again the alerts that removing these clusters resolved. */
export async function activeHoldEvents(db: Db, clusterIds: number[], at: Instant): Promise<FleetEvent[]> {
  const events: FleetEvent[] = [];
  for (const cluster of await readClustersById(createReader(db), FLEET, clusterIds)) {
    for (const hold of await findActiveHoldsOn(db, cluster.id)) {
      const naming = await nameTarget(db, cluster, hold);
      const message = `${hold.actor} still holds repairs of ${naming.words}: ${hold.reason}`;
      events.push(holdEvent("HOLD_PLACED", hold, naming, { message, at }));
    }
  }
  return events;
}

/**
 * Emits one event for each start and expiry, from any worker, and tells the alerts that holds no longer explain. The
 * holds themselves begin and end by the clock, without this. Returns whether more of either may follow.
 */
export async function announceHolds(backend: Pick<Backend, "database" | "now" | "broker">): Promise<boolean> {
  const { database, broker, now } = backend;
  let work = await findHoldWork(direct(database));
  for (; work.due; work = await findHoldWork(direct(database))) {
    const anyStarted = await inTransaction(database, async (tx) => {
      const started = await takeStartedHolds(tx);
      const events: FleetEvent[] = [];
      for (const hold of [...started, ...(await closeExpiredHolds(tx, EXPIRIES_AT_ONCE))]) {
        const [cluster = null] =
          hold.clusterId === null ? [] : await readClustersById(createReader(tx), FLEET, [hold.clusterId]);
        // Removing a cluster resolved its alerts.
        if (hold.clusterId !== null && (cluster === null || cluster.lifecycle === "REMOVED")) continue;
        const naming = await nameTarget(tx, cluster, hold);
        const [type, news] = hold.active
          ? (["HOLD_PLACED", `has started, and lasts ${periodText(hold)}: ${hold.reason}`] as const)
          : (["HOLD_EXPIRED", "has expired."] as const);
        const message = `The hold that ${hold.actor} placed on ${naming.words} ${news}`;
        events.push(holdEvent(type, hold, naming, { message, at: now() }));
      }
      if (started.length > 0) await bumpRevision(tx, "rules");
      await appendEvents(tx, events);
      return started.length > 0;
    });
    if (anyStarted) broker.wakeups.send("workers");
    broker.wakeups.send("events");
  }
  if (work.silenced) await tellUnexplainedAlerts(backend);
  return work.upcoming || work.silenced;
}
