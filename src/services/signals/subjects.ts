import { groupBy } from "../../core/lists.ts";
import type { AlertReport } from "../../core/model/signal.ts";
import { type LabelMapping, type NodeHolder, namesIn, type SignalProblem } from "../../core/signals/subject.ts";
import { parseClusterName } from "../../store/cluster-sql.ts";
import type { Db } from "../../store/database.ts";
import type { Scope } from "../../store/scope.ts";
import { findClustersNamed, findNodeHolders, type NamedCluster } from "../../store/signals/subjects.ts";

export interface AddressedReport {
  report: AlertReport;
  clusterName: string | null;
  nodeName: string | null;
  clusterId: number | null;
  /** Set where it names no one cluster, or no Node. */
  problem: SignalProblem | null;
  holders: NodeHolder[];
}

/** A cluster outside the sender's scope is treated as one that does not exist. */
export async function addressReports(
  db: Db,
  scope: Scope,
  reports: readonly AlertReport[],
  mapping: LabelMapping,
): Promise<AddressedReport[]> {
  const named = reports.map((report) => ({ report, ...namesIn(report.labels, mapping) }));
  const names = new Set(named.flatMap(({ clusterName }) => (clusterName ? parseClusterName(clusterName).name : [])));
  const clusters = groupBy(await findClustersNamed(db, scope, [...names]), ({ name }) => name);
  const placed = named.map((each) => ({ ...each, ...placeOf(each, clusters) }));
  const nodes = placed.flatMap(({ clusterId, nodeName }) => (clusterId && nodeName ? { clusterId, nodeName } : []));
  const holders = groupBy(await findNodeHolders(db, nodes), ({ clusterId, nodeName }) => `${clusterId}/${nodeName}`);
  return placed.map((each) => ({ ...each, holders: holders.get(`${each.clusterId}/${each.nodeName}`) ?? [] }));
}

function placeOf(
  { clusterName, nodeName }: Pick<AddressedReport, "clusterName" | "nodeName">,
  clusters: ReadonlyMap<string, NamedCluster[]>,
): Pick<AddressedReport, "clusterId" | "problem"> {
  if (clusterName === null) return { clusterId: null, problem: "NO_CLUSTER_LABEL" };
  const { name, namespace, registration } = parseClusterName(clusterName);
  const [cluster, rival] = (clusters.get(name) ?? []).filter(
    (each) =>
      each.namespace === (namespace ?? each.namespace) && each.registration === (registration ?? each.registration),
  );
  if (cluster === undefined) return { clusterId: null, problem: "UNKNOWN_CLUSTER" };
  // Even if only one of them has such a Node now: the other may just have lost its own.
  if (rival !== undefined) return { clusterId: null, problem: "AMBIGUOUS_CLUSTER" };
  return { clusterId: cluster.id, problem: nodeName === null ? "NO_NODE_LABEL" : null };
}
