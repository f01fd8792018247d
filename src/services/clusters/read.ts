import { z } from "zod";
import { qualifiedName } from "../../core/cluster-names.ts";
import type { MirroredCheck } from "../../core/model/facts.ts";
import {
  type ClusterFilter,
  type ClusterOrder,
  type ClusterSortKey,
  type ClusterView,
  countClusters,
  readClusters,
  readClustersById,
  readMirroredChecks,
} from "../../store/cluster-reads.ts";
import { CLUSTER_HEALTHS } from "../../store/cluster-sql.ts";
import {
  type ClusterMap,
  type FleetSummary,
  type MachineGroup,
  readClusterMap,
  readFleetSummary,
  readMachineGroups,
} from "../../store/fleet-reads.ts";
import { readNamesakes } from "../../store/namesakes.ts";
import { readWorkers, type WorkerView } from "../../store/worker-reads.ts";
import { type ReadContext, readerOf, requireFleetRole, requireRole } from "../caller.ts";
import { RequestError } from "../errors.ts";
import { type Page, type PageArguments, pageOfList, readPage } from "../paging.ts";

const LISTED_NAMESAKES = 10;

export function summarizeFleet(context: ReadContext, filter: ClusterFilter): Promise<FleetSummary> {
  return readFleetSummary(readerOf(context), requireRole(context.caller, "VIEWER"), filter);
}

export function mapClusters(context: ReadContext, filter: ClusterFilter): Promise<ClusterMap> {
  return readClusterMap(readerOf(context), requireRole(context.caller, "VIEWER"), filter);
}

export function pageClusters(
  context: ReadContext,
  filter: ClusterFilter,
  order: ClusterOrder,
  page: PageArguments,
): Promise<Page<ClusterView>> {
  const scope = requireRole(context.caller, "VIEWER");
  const read = readerOf(context);
  return readPage<ClusterView, ClusterSortKey>(page, {
    key: z.tuple([order === "NAME" ? z.literal(0) : z.int32().min(1), z.string(), z.int32()]),
    keyOf: ({ health, name, id }) => [order === "NAME" ? 0 : CLUSTER_HEALTHS.indexOf(health) + 1, name, id],
    read: (after, limit) => readClusters(read, scope, filter, { order, after, limit }),
    count: () => countClusters(read, scope, filter),
  });
}

export function clustersById(context: ReadContext, ids: number[]): Promise<ClusterView[]> {
  return readClustersById(readerOf(context), requireRole(context.caller, "VIEWER"), ids);
}

export function namesakesOf(context: ReadContext, names: string[]): Promise<Map<string, string[]>> {
  return readNamesakes(readerOf(context), requireRole(context.caller, "VIEWER"), names);
}

export async function findCluster(context: ReadContext, name: string): Promise<ClusterView | null> {
  const { nodes } = await pageClusters(context, { name }, "NAME", { first: LISTED_NAMESAKES });
  if (nodes.length > 1) throw ambiguous(`Several clusters are named ${name}`, nodes);
  return nodes[0] ?? null;
}

export function ambiguous(problem: string, clusters: ClusterView[]): RequestError {
  const candidates = clusters.map(qualifiedName);
  return new RequestError("BAD_USER_INPUT", `${problem}. Name the cluster in full: ${candidates.join(", ")}.`, {
    candidates,
  });
}

export function machineGroupsOf(
  context: ReadContext,
  clusterIds: number[],
  by: "pool" | "zone",
): Promise<MachineGroup[]> {
  return readMachineGroups(readerOf(context), requireRole(context.caller, "VIEWER"), clusterIds, by);
}

export async function mirroredChecksOf(
  context: ReadContext,
  clusterIds: number[],
): Promise<Map<number, MirroredCheck[]>> {
  const rows = await readMirroredChecks(readerOf(context), requireRole(context.caller, "VIEWER"), clusterIds);
  return new Map(rows.map(({ id, checks }) => [id, checks]));
}

export async function pageWorkers(context: ReadContext, page: PageArguments): Promise<Page<WorkerView>> {
  requireFleetRole(context.caller, "VIEWER");
  return pageOfList(page, await readWorkers(readerOf(context)), ({ id }) => id);
}

/** For the owners of clusters that the caller has already been shown. */
export async function workersById(context: ReadContext, ids: string[]): Promise<WorkerView[]> {
  requireRole(context.caller, "VIEWER");
  return (await readWorkers(readerOf(context))).filter(({ id }) => ids.includes(id));
}
