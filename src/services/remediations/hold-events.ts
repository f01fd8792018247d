import type { AlertName } from "../../core/alerts/table.ts";
import { raise, resolve } from "../../core/alerts/raise.ts";
import type { Instant } from "../../core/model/basics.ts";
import type { FleetEvent } from "../../core/model/event.ts";
import { type ClusterView, readClustersById } from "../../store/cluster-reads.ts";
import { type Db, inTransaction } from "../../store/database.ts";
import { appendEvents, fleetEvent } from "../../store/event-log.ts";
import { readMachinesByKey } from "../../store/machine-reads.ts";
import {
  closeExpiredHolds,
  findActiveHoldsOn,
  type HoldView,
  hasExpiredHolds,
  type NewHold,
} from "../../store/operator-holds.ts";
import { createReader } from "../../store/reader.ts";
import { FLEET } from "../../store/scope.ts";
import { qualifiedName } from "../clusters/describe.ts";
import type { Backend } from "../context.ts";

export type Placement = Pick<NewHold, "clusterId" | "pool" | "machineUid">;

/** What a hold covers, as audit entries, messages and events name it. */
export interface HoldNames {
  subject: string;
  words: string;
  machine: { uid: string; name: string } | null;
}

const EXPIRIES_AT_ONCE = 100;

export async function nameTarget(
  db: Db,
  cluster: ClusterView | null,
  { pool, machineUid }: Placement,
): Promise<HoldNames> {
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
  type: "HOLD_PLACED" | "HOLD_LIFTED" | "HOLD_EXPIRED",
  { id, clusterId, target, pool, expiresAt }: HoldView,
  { machine }: HoldNames,
  { message, at, alert }: { message: string; at: Instant; alert?: AlertName },
): FleetEvent {
  const key = `hold/${id}`;
  const name = alert ?? (clusterId === null ? "FleetHeld" : "HoldInPlace");
  return fleetEvent({
    type,
    ...(type === "HOLD_PLACED" ? raise(name, key) : resolve(key)),
    message,
    occurredAt: at,
    clusterId,
    machine,
    details: { hold: id, target, pool, expiresAt: new Date(expiresAt).toISOString() },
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

/** Emits one event for each expiry, from any worker. The holds themselves end by the clock, without this. */
export async function announceExpiredHolds(backend: Pick<Backend, "database" | "now" | "broker">): Promise<void> {
  const { database, broker, now } = backend;
  while (await hasExpiredHolds(database)) {
    await inTransaction(database, async (tx) => {
      const events: FleetEvent[] = [];
      for (const hold of await closeExpiredHolds(tx, EXPIRIES_AT_ONCE)) {
        const [cluster = null] =
          hold.clusterId === null ? [] : await readClustersById(createReader(tx), FLEET, [hold.clusterId]);
        // Removing a cluster resolved its alerts.
        if (hold.clusterId !== null && (cluster === null || cluster.lifecycle === "REMOVED")) continue;
        const naming = await nameTarget(tx, cluster, hold);
        const message = `The hold that ${hold.actor} placed on ${naming.words} has expired.`;
        events.push(holdEvent("HOLD_EXPIRED", hold, naming, { message, at: now() }));
      }
      await appendEvents(tx, events);
    });
    broker.wakeups.send("events");
  }
}
