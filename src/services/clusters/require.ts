import { type ClusterView, readClustersById } from "../../store/cluster-reads.ts";
import type { Db } from "../../store/database.ts";
import { createReader } from "../../store/reader.ts";
import { type Caller, type Role, requireRole, scopeOf } from "../caller.ts";
import { RequestError, refusal } from "../errors.ts";
import { inScope } from "../scope.ts";

/** The cluster that a change is aimed at. One that the caller may not see is refused just as one that does not exist. */
export async function requireCluster(
  db: Db,
  caller: Caller,
  role: Role,
  id: number,
  field: string,
): Promise<ClusterView> {
  const allowed = requireRole(caller, role);
  const [cluster] = await readClustersById(createReader(db), scopeOf(caller, "VIEWER"), [id]);
  if (!cluster) throw refusal("NOT_FOUND", field, "There is no such cluster.");
  if (inScope(allowed, cluster.labels)) return cluster;
  throw new RequestError("FORBIDDEN", `This needs the ${role.toLowerCase()} role on cluster ${cluster.name}.`);
}

export function requireActive(cluster: ClusterView, field: string): void {
  if (cluster.lifecycle === "ACTIVE") return;
  const fate = cluster.lifecycle === "REMOVED" ? "was removed" : "is being removed";
  throw refusal("WRONG_STATE", field, `Cluster ${cluster.name} ${fate}.`);
}
