import type { Instant } from "../core/model/basics.ts";
import type { ClassDeliveryState, NativeDeliveryState } from "../core/rollout/delivery.ts";
import { type Db, Prisma } from "./database.ts";
import { fromJson, jsonText, storableText, timestampText, toNullableJson } from "./json.ts";
import { countRows, type Reader } from "./reader.ts";
import { type Scope, scopeSql } from "./scope.ts";
import { allOf, type Filter, given, instantOf } from "./sql.ts";

export interface NativeDelivery {
  policyName: string;
  clusterId: number;
  version: number | null;
  deliveredVersion: number | null;
  state: NativeDeliveryState;
  message: string;
  /** Whether a write may ever have been made. */
  touched: boolean;
  restore: boolean;
  changedAt: Instant;
}

export interface ClassDelivery {
  policyName: string;
  registrationId: number;
  namespace: string;
  className: string;
  state: ClassDeliveryState;
  message: string;
  takeOver: number | null;
  replaced: unknown;
}

const DELIVERY = Prisma.sql`d.policy_name AS "policyName", d.cluster_id AS "clusterId", d.version,
  d.delivered_version AS "deliveredVersion", d.state, d.message, d.touched, d.restore, ${instantOf("d.changed_at")} AS "changedAt"`;

export async function loadDeliveries(db: Db, clusterIds: readonly number[]): Promise<NativeDelivery[]> {
  const rows = await db.nativeDelivery.findMany({ where: { clusterId: { in: [...clusterIds] } } });
  return rows.map((row) => fromJson<NativeDelivery>({ ...row, changedAt: row.changedAt.getTime() }));
}

/** Leaves `restore` alone, so that a request made during a pass is not lost. */
export async function saveDeliveries(tx: Db, deliveries: readonly NativeDelivery[]): Promise<void> {
  if (deliveries.length === 0) return;
  const rows = deliveries.map((delivery) => ({ ...delivery, changedAt: timestampText(delivery.changedAt) }));
  await tx.$executeRaw`
    INSERT INTO native_deliveries (policy_name, cluster_id, version, delivered_version, state, message, touched,
      changed_at)
    SELECT * FROM jsonb_to_recordset(${jsonText(rows)}::jsonb) AS given ("policyName" text, "clusterId" int,
      version int, "deliveredVersion" int, state text, message text, touched boolean, "changedAt" timestamptz)
    ON CONFLICT (policy_name, cluster_id) DO UPDATE SET version = excluded.version, state = excluded.state,
      delivered_version = excluded.delivered_version, message = excluded.message, touched = excluded.touched,
      changed_at = excluded.changed_at`;
}

type DeliveryKey = Pick<NativeDelivery, "policyName" | "clusterId">;

export async function endRestore(tx: Db, { policyName, clusterId }: DeliveryKey): Promise<void> {
  await tx.nativeDelivery.updateMany({ where: { policyName, clusterId }, data: { restore: false } });
}

export async function deleteDelivery(tx: Db, { policyName, clusterId }: DeliveryKey): Promise<void> {
  await tx.nativeDelivery.deleteMany({ where: { policyName, clusterId } });
}

/** What we wrote in a removed cluster stays there, and is no longer ours to follow. */
export async function forgetRemoved(db: Db): Promise<void> {
  await db.$executeRaw`
    WITH classes AS (
      DELETE FROM native_class_deliveries
      WHERE registration_id NOT IN (SELECT id FROM registrations WHERE removed_at IS NULL)
    )
    DELETE FROM native_deliveries d WHERE NOT EXISTS (SELECT FROM clusters WHERE id = d.cluster_id AND removed_at IS NULL)`;
}

export type NativeDeliveryFilter = Filter<{ policy: string; clusterId: number; states: NativeDeliveryState[] }>;

function matching(scope: Scope, filter: NativeDeliveryFilter): Prisma.Sql {
  return allOf(
    Prisma.sql`c.removed_at IS NULL`,
    scopeSql(scope, Prisma.sql`c.labels`),
    given(filter.policy, (name) => Prisma.sql`d.policy_name = ${name}::text`),
    given(filter.clusterId, (id) => Prisma.sql`d.cluster_id = ${id}::int`),
    given(filter.states, (states) => Prisma.sql`d.state = ANY(${states}::text[])`),
  );
}

const JOINED = Prisma.sql`native_deliveries d JOIN clusters c ON c.id = d.cluster_id`;

export function listDeliveries(
  read: Reader,
  scope: Scope,
  filter: NativeDeliveryFilter,
  page: { after: [string, number] | null; limit: number },
): Promise<NativeDelivery[]> {
  const after = given(
    page.after,
    ([name, id]) => Prisma.sql`(d.policy_name, d.cluster_id) > (${name}::text, ${id}::int)`,
  );
  return read(Prisma.sql`SELECT ${DELIVERY} FROM ${JOINED} WHERE ${allOf(matching(scope, filter), after)}
    ORDER BY d.policy_name, d.cluster_id LIMIT ${page.limit}::int`);
}

export function countDeliveries(read: Reader, scope: Scope, filter: NativeDeliveryFilter): Promise<number> {
  return countRows(read, Prisma.sql`${JOINED} WHERE ${matching(scope, filter)}`);
}

export function requestRestores(tx: Db, scope: Scope, filter: NativeDeliveryFilter): Promise<number> {
  return tx.$executeRaw`
    UPDATE native_deliveries d SET restore = TRUE FROM clusters c WHERE c.id = d.cluster_id AND ${matching(scope, filter)}`;
}

export type NamedClassDelivery = ClassDelivery & { management: string };

export function listClassDeliveries(
  db: Db,
  filter: Filter<{ policy: string; registrationId: number; management: string; namespace: string }>,
): Promise<NamedClassDelivery[]> {
  return db.$queryRaw`
    SELECT d.policy_name AS "policyName", d.registration_id AS "registrationId", r.name AS management, d.namespace,
      d.class_name AS "className", d.state, d.message, d.take_over AS "takeOver", d.replaced
    FROM native_class_deliveries d JOIN registrations r ON r.id = d.registration_id
    WHERE ${allOf(
      Prisma.sql`r.removed_at IS NULL`,
      given(filter.policy, (name) => Prisma.sql`d.policy_name = ${name}`),
      given(filter.registrationId, (id) => Prisma.sql`d.registration_id = ${id}`),
      given(filter.management, (name) => Prisma.sql`r.name = ${name}`),
      given(filter.namespace, (name) => Prisma.sql`d.namespace = ${name}`),
    )}
    ORDER BY d.policy_name, r.name, d.namespace, d.class_name`;
}

export type ClassKey = Pick<ClassDelivery, "policyName" | "registrationId" | "namespace" | "className">;

function keyOf({ policyName, registrationId, namespace, className }: ClassKey): ClassKey {
  return { policyName, registrationId, namespace, className };
}

/** Leaves `takeOver` alone, so that a request made during a pass is not lost. */
export async function saveClassDelivery(tx: Db, delivery: ClassDelivery): Promise<void> {
  const { state, message, replaced } = delivery;
  const update = { state, message: storableText(message), replaced: toNullableJson(replaced) };
  const where = { policyName_registrationId_namespace_className: keyOf(delivery) };
  await tx.nativeClassDelivery.upsert({ where, update, create: { ...keyOf(delivery), ...update } });
}

export async function setTakeOver(tx: Db, key: ClassKey, version: number | null): Promise<void> {
  await tx.nativeClassDelivery.updateMany({ where: keyOf(key), data: { takeOver: version } });
}

export async function deleteClassDelivery(tx: Db, key: ClassKey): Promise<void> {
  await tx.nativeClassDelivery.deleteMany({ where: keyOf(key) });
}
