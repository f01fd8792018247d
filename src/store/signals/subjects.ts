import type { NodeHolder } from "../../core/signals/subject.ts";
import { type Db, Prisma } from "../database.ts";
import { jsonText } from "../json.ts";
import { type Scope, scopeSql } from "../scope.ts";
import { instantOf } from "../sql.ts";

export interface NamedCluster {
  id: number;
  name: string;
  namespace: string;
  registration: string;
}

export function findClustersNamed(db: Db, scope: Scope, names: readonly string[]): Promise<NamedCluster[]> {
  return db.$queryRaw`
    SELECT c.id, c.name, c.namespace, r.name AS registration FROM clusters c JOIN registrations r ON r.id = c.registration_id
    WHERE c.name = ANY(${names}::text[]) AND c.removed_at IS NULL AND ${scopeSql(scope, Prisma.sql`c.labels`)}`;
}

export interface NodeKey {
  clusterId: number;
  nodeName: string;
}

/** Machines that are gone too. */
export function findNodeHolders(db: Db, nodes: readonly NodeKey[]): Promise<(NodeKey & NodeHolder)[]> {
  return db.$queryRaw`
    SELECT m.cluster_id AS "clusterId", m.node_name AS "nodeName", m.uid, ${instantOf("m.gone_at")}::float8 AS "goneAt",
      coalesce(m.joined_ms, m.created_ms, 0) AS "joinedAt"
    FROM (SELECT DISTINCT * FROM jsonb_to_recordset(${jsonText(nodes)}::jsonb) AS given ("clusterId" int, "nodeName" text)) wanted
    JOIN machines m ON (m.cluster_id, m.node_name) = (wanted."clusterId", wanted."nodeName")`;
}
