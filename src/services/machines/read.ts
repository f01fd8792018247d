import { z } from "zod";
import { type Coverage, coverageOf } from "../../core/coverage.ts";
import { MACHINE_STATES } from "../../core/model/verdict.ts";
import { inWords } from "../../core/words.ts";
import { type ClusterView, readUnattendedIds } from "../../store/cluster-reads.ts";
import {
  countMachines,
  type MachineFilter,
  type MachineKey,
  type MachineOrder,
  type MachineSortKey,
  readMachines,
  readMachinesByKey,
  readMachinesNamed,
  type StoredMachine,
} from "../../store/machine-reads.ts";
import { type ReadContext, readerOf, requireRole } from "../caller.ts";
import { UNATTENDED_MESSAGE } from "../clusters/describe.ts";
import { ambiguous, clustersById } from "../clusters/read.ts";
import { type Page, type PageArguments, readPage } from "../paging.ts";

export interface MachineView extends StoredMachine {
  cluster: ClusterView;
  coverage: Coverage;
}

const LISTED_NAMESAKES = 10;

export async function pageMachines(
  context: ReadContext,
  filter: MachineFilter,
  order: MachineOrder,
  page: PageArguments,
): Promise<Page<MachineView>> {
  const scope = requireRole(context.caller, "VIEWER");
  const read = readerOf(context);
  const search = { scope, filter, unattendedIds: await readUnattendedIds(read) };
  const stored = await readPage<StoredMachine & { rank: number }, MachineSortKey>(page, {
    key: z.tuple([z.int().min(0).max(MACHINE_STATES.length), z.int32(), z.string(), z.string()]),
    keyOf: ({ rank, clusterId, name, uid }) => [rank, clusterId, name, uid],
    read: (after, limit) => readMachines(read, search, { order, after, limit }),
    count: () => countMachines(read, search),
  });
  return { ...stored, nodes: await withClusters(context, stored.nodes) };
}

export async function machinesByKey(context: ReadContext, keys: MachineKey[]): Promise<MachineView[]> {
  return withClusters(context, await readMachinesByKey(readerOf(context), requireRole(context.caller, "VIEWER"), keys));
}

/** By its name or its Node's. If none exists now, the one that went last. */
export async function findMachine(
  context: ReadContext,
  name: string,
  cluster: string | null,
): Promise<MachineView | null> {
  const scope = requireRole(context.caller, "VIEWER");
  const found = await withClusters(
    context,
    await readMachinesNamed(readerOf(context), scope, name, { cluster }, LISTED_NAMESAKES),
  );
  const present = found.filter(({ goneAt }) => goneAt === null);
  const clusters = new Map(
    (present.length > 0 ? present : found).map((machine) => [machine.clusterId, machine.cluster]),
  );
  if (clusters.size > 1) throw ambiguous(`Several clusters have a Machine named ${name}`, [...clusters.values()]);
  return found[0] ?? null;
}

async function withClusters(context: ReadContext, machines: StoredMachine[]): Promise<MachineView[]> {
  const clusters = await clustersById(context, [...new Set(machines.map(({ clusterId }) => clusterId))]);
  const clusterOf = new Map(clusters.map((cluster) => [cluster.id, cluster]));
  return machines.flatMap((machine) => {
    const cluster = clusterOf.get(machine.clusterId);
    return cluster ? [viewOf(machine, cluster)] : [];
  });
}

/** A verdict that no worker keeps up must not pass for a present one. */
function viewOf(machine: StoredMachine, cluster: ClusterView): MachineView {
  const view = { ...machine, cluster, coverage: coverageOf(machine) };
  if (cluster.connectionState !== "UNATTENDED" || machine.goneAt !== null) return view;
  const message = `${UNATTENDED_MESSAGE} The Machine was last ${inWords(machine.verdict.state)}.`;
  return {
    ...view,
    verdict: { state: "UNKNOWN", reason: null, message, sinceAt: cluster.attendedAt, deadlineAt: null, checks: [] },
    readiness: { status: "Unknown", message: UNATTENDED_MESSAGE },
  };
}
