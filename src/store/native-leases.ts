import { type Db, type SqlDb, Prisma } from "./database.ts";
import { jsonText } from "./json.ts";

/** The lease that covers every cluster that has no management cluster registered, and so can take nothing. */
export const UNMANAGED = 0;

const NATIVE_LEASE_SECONDS = 20;

export interface NativeLease {
  registrationId: number;
  holder: string;
}

const EXPIRY = Prisma.sql`clock_timestamp() + ${NATIVE_LEASE_SECONDS}::int * interval '1 s'`;

/** None while no policy is, or has lately been, delivered natively. */
export async function registrationsToDeliverTo(db: SqlDb): Promise<number[]> {
  const rows = await db.$queryRaw<{ id: number }[]>`
    SELECT id FROM (
      SELECT id FROM registrations WHERE management AND removing_since IS NULL AND removed_at IS NULL
      UNION ALL SELECT ${UNMANAGED}::int
    ) every
    WHERE EXISTS (SELECT FROM native_deliveries) OR EXISTS (SELECT FROM native_class_deliveries) OR EXISTS (
      SELECT FROM (
        SELECT name, active_version FROM policies UNION SELECT policy_name, version FROM policy_pins
      ) used (policy_name, version) JOIN policy_versions v USING (policy_name, version)
      WHERE v.spec ->> 'delivery' = 'Native'
    )`;
  return rows.map(({ id }) => id);
}

export async function takeNativeLease(db: Db, { registrationId, holder }: NativeLease): Promise<boolean> {
  const taken = await db.$executeRaw`
    INSERT INTO native_leases VALUES (${registrationId}, ${holder}::uuid, ${EXPIRY})
    ON CONFLICT (registration_id) DO UPDATE SET holder = excluded.holder, expires_at = excluded.expires_at
    WHERE native_leases.expires_at < clock_timestamp()`;
  return taken === 1;
}

/** False if somebody else has taken it. In a transaction, nobody can until the commit. */
export async function renewNativeLease(db: Db, { registrationId, holder }: NativeLease): Promise<boolean> {
  const renewed = await db.$executeRaw`
    UPDATE native_leases SET expires_at = ${EXPIRY} WHERE registration_id = ${registrationId} AND holder = ${holder}::uuid`;
  return renewed === 1;
}

export async function releaseNativeLease(db: Db, lease: NativeLease): Promise<void> {
  await db.nativeLease.deleteMany({ where: lease });
}

/** Whether each cluster is still in `ENFORCE` mode with this version of the policy in force. */
export async function stillEnforce(
  db: Db,
  policyName: string,
  expected: readonly { clusterId: number; version: number | null }[],
): Promise<boolean> {
  const [row] = await db.$queryRaw<[{ count: number }]>`
    SELECT count(*)::int AS count
    FROM jsonb_to_recordset(${jsonText(expected)}::jsonb) AS expected ("clusterId" int, version int)
    JOIN clusters c ON c.id = expected."clusterId"
    LEFT JOIN policies p ON p.name = ${policyName}
    LEFT JOIN policy_pins pin ON pin.policy_name = p.name AND pin.cluster_id = c.id
    WHERE c.mode = 'ENFORCE' AND c.removing_since IS NULL AND c.removed_at IS NULL AND expected.version
      IS NOT DISTINCT FROM CASE WHEN pin.cluster_id IS NULL THEN p.active_version ELSE pin.version END`;
  return row.count === expected.length;
}

export interface LeasedManagement {
  sealedAccess: string | null;
  namespace: string | null;
  mode: string;
}

export function findManagement(db: Db, id: number): Promise<LeasedManagement | null> {
  return db.registration.findUnique({ where: { id }, select: { sealedAccess: true, namespace: true, mode: true } });
}
