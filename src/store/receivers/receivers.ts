import type { Instant, LabelSelector } from "../../core/model/basics.ts";
import type { EventType, Severity } from "../../core/model/event.ts";
import type { DeclaredTarget } from "../../manifests/schema/receiver.ts";
import { type Db, Prisma } from "../database.ts";
import { toJson, toNullableJson } from "../json.ts";
import { createReader, type Reader } from "../reader.ts";
import { instantOf, timestamp } from "../sql.ts";

export type ReceiverKind = "WEBHOOK" | "SLACK" | "ALERTMANAGER";

export interface ReceiverFilter {
  /** Null: those of `remediationAlerts`. */
  types: EventType[] | null;
  severities: Severity[] | null;
  clusterSelector: LabelSelector | null;
}

export interface ReceiverSettings {
  origin: string;
  sealedTarget: string;
  /** Null if its address was given by hand, and not in a manifest. */
  declaredTarget: DeclaredTarget | null;
  filter: ReceiverFilter;
  paused: boolean;
}

export interface Receiver extends ReceiverSettings {
  id: string;
  name: string;
  kind: ReceiverKind;
  /** It belongs to whoever operates the clusters of its filter, and may send only to the hosts allowed for teams. */
  teamOwned: boolean;
  version: number;
  createdAt: Instant;
  routedThrough: number;
  failures: number;
  problem: string | null;
  retryAt: Instant | null;
  deliveredAt: Instant | null;
  refreshAt: Instant | null;
}

const RECEIVERS = Prisma.sql`
  SELECT id, name, kind, origin, sealed_target AS "sealedTarget", declared_target AS "declaredTarget",
    filter, paused, version, failures, problem,
    team_owned AS "teamOwned",
    routed_through AS "routedThrough", ${instantOf("created_at")} AS "createdAt", ${instantOf("retry_at")} AS "retryAt",
    ${instantOf("delivered_at")} AS "deliveredAt", ${instantOf("refresh_at")} AS "refreshAt"
  FROM receivers`;

export function listReceivers(read: Reader): Promise<Receiver[]> {
  return read(Prisma.sql`${RECEIVERS} ORDER BY name COLLATE "C"`);
}

/** The lock orders edits, routing and redelivery. Nobody holds it during a request to the receiver. */
export async function lockReceiver(tx: Db, key: { id: string } | { name: string }): Promise<Receiver | null> {
  const matches = "id" in key ? Prisma.sql`id = ${key.id}::uuid` : Prisma.sql`name = ${key.name}`;
  const [receiver] = await createReader(tx)<Receiver>(Prisma.sql`${RECEIVERS} WHERE ${matches} FOR NO KEY UPDATE`);
  return receiver ?? null;
}

function jsonColumns({
  filter,
  declaredTarget,
}: ReceiverSettings): Required<Pick<Prisma.ReceiverCreateManyInput, "filter" | "declaredTarget">> {
  return { filter: toJson(filter), declaredTarget: toNullableJson(declaredTarget) };
}

/** False if the name is taken. */
export async function insertReceiver(
  tx: Db,
  receiver: ReceiverSettings & Pick<Receiver, "id" | "name" | "kind" | "teamOwned" | "createdAt" | "routedThrough">,
): Promise<boolean> {
  const data = { ...receiver, ...jsonColumns(receiver), createdAt: new Date(receiver.createdAt) };
  return (await tx.receiver.createMany({ data, skipDuplicates: true })).count === 1;
}

/** An edit may be the cure for whatever failed, so it also ends the back-off. */
export async function updateReceiver(tx: Db, id: string, settings: ReceiverSettings): Promise<void> {
  const data = { ...settings, ...jsonColumns(settings), version: { increment: 1 } };
  await tx.receiver.update({ where: { id }, data: { ...data, retryAt: null, refreshAt: null } });
}

export async function removeReceiver(tx: Db, id: string): Promise<void> {
  await tx.receiver.delete({ where: { id } });
}

/** Every receiver, and whether it has events to route, deliveries to send or alerts to refresh. */
export function findWork(db: Db, refreshingKinds: string[], now: Instant): Promise<{ id: string; due: boolean }[]> {
  return db.$queryRaw`
    SELECT id, routed_through < (SELECT head FROM event_log) OR (
      NOT paused AND coalesce(retry_at <= ${timestamp(now)}, true) AND (
        EXISTS (SELECT FROM receiver_deliveries WHERE receiver_id = r.id AND ended_at IS NULL)
        OR kind = ANY(${refreshingKinds}::text[]) AND coalesce(refresh_at <= ${timestamp(now)}, true)
          AND EXISTS (SELECT FROM receiver_alerts WHERE receiver_id = r.id)
      )) AS due
    FROM receivers r`;
}

/** One sender at a time keeps deliveries in order, which Redis alone cannot promise. */
export async function leaseReceiver(db: Db, id: string, leaseId: string, seconds: number): Promise<boolean> {
  const leased = await db.$executeRaw`
    UPDATE receivers SET lease_id = ${leaseId}::uuid, lease_expires_at = now() + ${seconds}::int * interval '1 s'
    WHERE id = ${id}::uuid AND (lease_id IS NULL OR lease_expires_at < now())`;
  return leased === 1;
}

export async function releaseReceiver(db: Db, id: string, leaseId: string): Promise<void> {
  await db.receiver.updateMany({ where: { id, leaseId }, data: { leaseId: null, leaseExpiresAt: null } });
}

export async function recordSuccess(db: Db, id: string, now: Instant): Promise<void> {
  const data = { failures: 0, problem: null, retryAt: null, deliveredAt: new Date(now) };
  await db.receiver.updateMany({ where: { id }, data });
}

/** A failure at an address that has since been edited holds nothing up. */
export async function recordFailure(
  db: Db,
  receiver: Receiver,
  problem: string,
  retryAt: Instant | null,
): Promise<void> {
  await db.receiver.updateMany({
    where: { id: receiver.id, version: receiver.version },
    data: { failures: { increment: 1 }, problem, retryAt: retryAt === null ? null : new Date(retryAt) },
  });
}

export async function scheduleRefresh(db: Db, id: string, at: Instant): Promise<void> {
  await db.receiver.updateMany({ where: { id }, data: { refreshAt: new Date(at) } });
}
