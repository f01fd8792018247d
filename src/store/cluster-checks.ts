import type { IntOrPercent, Labels, Mode } from "../core/model/basics.ts";
import type { ClassFacts, MirroredCheck, Topology } from "../core/model/facts.ts";
import type { ClusterRecord } from "../core/model/record.ts";
import { type Db, Prisma } from "./database.ts";
import { fromJson } from "./json.ts";
import { type Scope, scopeSql } from "./scope.ts";

/** Enough of a cluster to say which policies select it. */
export interface ClusterOutline {
  id: number;
  registrationId: number;
  name: string;
  namespace: string;
  mode: Mode;
  labels: Labels;
  topology: Topology | null;
}

export interface ClusterChecks extends ClusterOutline {
  mirroredChecks: MirroredCheck[];
  defaultMaxInFlight: IntOrPercent | null;
  judgedWith: ClusterRecord["judgedWith"];
}

export interface RegisteredClass extends ClassFacts {
  registrationId: number;
  management: string;
}

const OUTLINE = Prisma.sql`c.id, c.registration_id AS "registrationId", c.name, c.namespace, c.mode, c.labels,
  s.record -> 'facts' -> 'topology' AS topology`;

/** The live clusters that lie in every one of the scopes, by id. */
export function listClusterOutlines(db: Db, scopes: readonly Scope[]): Promise<ClusterOutline[]> {
  return db.$queryRaw`
    SELECT ${OUTLINE} FROM clusters c LEFT JOIN cluster_statuses s ON s.cluster_id = c.id
    WHERE ${inAll(scopes)} ORDER BY c.id`;
}

export function listClusterChecks(db: Db, scopes: readonly Scope[], ids?: readonly number[]): Promise<ClusterChecks[]> {
  return db.$queryRaw`
    SELECT ${OUTLINE}, coalesce(s.record -> 'facts' -> 'mirroredChecks', '[]') AS "mirroredChecks",
      s.record -> 'facts' -> 'defaultMaxInFlight' AS "defaultMaxInFlight",
      coalesce(s.record -> 'judgedWith', '{}') AS "judgedWith"
    FROM clusters c LEFT JOIN cluster_statuses s ON s.cluster_id = c.id
    WHERE ${inAll(scopes)} AND ${ids ? Prisma.sql`c.id = ANY(${ids}::int[])` : Prisma.sql`TRUE`} ORDER BY c.id`;
}

export async function listClasses(db: Db): Promise<RegisteredClass[]> {
  const select = { id: true, name: true, classes: true };
  const rows = await db.registration.findMany({ where: { removedAt: null }, select });
  return rows.flatMap(({ id, name, classes }) =>
    fromJson<ClassFacts[]>(classes).map((each) => ({ ...each, registrationId: id, management: name })),
  );
}

function inAll(scopes: readonly Scope[]): Prisma.Sql {
  const terms = scopes.map((scope) => scopeSql(scope, Prisma.sql`c.labels`));
  return Prisma.join([Prisma.sql`c.removed_at IS NULL`, ...terms], " AND ");
}
