import { batchesOf } from "../../core/lists.ts";
import type { Instant, LabelSelector } from "../../core/model/basics.ts";
import type { PolicySpec, PolicyVersion } from "../../core/model/policy.ts";
import { compilePolicy } from "../../core/policy/compile.ts";
import { selectsCluster, selectsMachine } from "../../core/policy/govern.ts";
import { type Durations, sortedDurations } from "../../core/statistics/durations.ts";
import type { ConditionMatch, ConditionOwner } from "../../core/statistics/spells.ts";
import { type ConditionStatistic, matchKey, type SpellSum, SpellTally } from "../../core/statistics/tally.ts";
import { type ClusterOutline, listClusterOutlines } from "../../store/cluster-checks.ts";
import { loadFleetRules } from "../../store/rules.ts";
import { readJoins } from "../../store/statistics/joins.ts";
import { readPasts } from "../../store/statistics/pasts.ts";
import { listSampled, type Placed, type Sample } from "../../store/statistics/sample.ts";
import { type ReadContext, requireRole } from "../caller.ts";
import type { Backend } from "../context.ts";
import { RequestError } from "../errors.ts";
import { isNamed } from "../events/match.ts";
import { policyFinder } from "../policies/in-force.ts";
import { readPolicies } from "../policies/read.ts";
import { scopesOf } from "../policies/visibility.ts";
import { readInTurn } from "../read-ahead.ts";
import { requestThreads } from "../threads/pool.ts";
import { TALLY_BATCH } from "./batch-tasks.ts";
import { batchesOfClusters, type ClusterBatch, splitMachines } from "./batches.ts";

export interface StatisticsFilter {
  sinceAt?: Instant | null;
  untilAt?: Instant | null;
  cluster?: string | null;
  clusterSelector?: LabelSelector | null;
  selector?: LabelSelector | null;
  pool?: string | null;
  zone?: string | null;
  policy?: string | null;
}

export interface MatchInput {
  on?: ConditionOwner | null;
  type: string;
  status?: string | null;
  statusNot?: string | null;
}

export interface JoinStatistics {
  durations: Durations;
  neverJoined: number;
  waiting: number;
}

/** A part of the fleet. */
interface Population {
  clusters: ClusterOutline[];
  sample: Sample;
  /** The last test, which SQL does not make: whether a Machine belongs to the part of a class that was asked for. */
  includes(machine: Placed): boolean;
}

const DEFAULT_RANGE_MS = 7 * 86_400_000;
const CLUSTERS_PER_BATCH = 50;
const MAX_MATCHES = 20;
const NOT_READY: ConditionMatch[] = [
  { on: "NODE", type: "Ready", status: "False", statusNot: null },
  { on: "NODE", type: "Ready", status: "Unknown", statusNot: null },
  { on: "NODE", type: "Ready", status: null, statusNot: "True" },
];

export async function conditionStatistics(
  context: ReadContext,
  filter: StatisticsFilter,
  conditions: readonly MatchInput[] | null,
): Promise<ConditionStatistic[]> {
  const asked = conditions && readMatches(conditions);
  const population = await populationOf(context, filter);
  const matches = asked ?? (await usualMatches(context, population.clusters));
  const discover = asked === null;
  const { database, caller } = context;
  const { sample } = population;
  async function sumsOf(batch: ClusterBatch): Promise<SpellSum[]> {
    const sampled = await listSampled(database, { ...sample, clusterIds: batch.clusterIds });
    const included = sampled.filter((group) => population.includes(group));
    const sums: SpellSum[] = [];
    for (const machines of await splitMachines(database, batch, included, sample)) {
      const pasts = await readPasts(database, machines, sample, batch.digested);
      sums.push(...(await requestThreads.run(caller.name, TALLY_BATCH, { pasts, matches, discover })));
    }
    return sums;
  }
  const tally = new SpellTally(matches, { from: sample.from, discover });
  const batches = await batchesOfClusters(database, sample.clusterIds, sample);
  for await (const [, sums] of readInTurn(batches, sumsOf)) tally.merge(sums);
  return tally.statistics().filter(({ count }) => count > 0 || asked !== null);
}

export async function joinStatistics(context: ReadContext, filter: StatisticsFilter): Promise<JoinStatistics> {
  const population = await populationOf(context, filter);
  const batches = [];
  for (const clusterIds of batchesOf(population.sample.clusterIds, CLUSTERS_PER_BATCH)) {
    batches.push(await readJoins(context.database, { ...population.sample, clusterIds }));
  }
  const pools = batches.flat().filter((pool) => population.includes(pool));
  return {
    durations: sortedDurations(pools.flatMap(({ seconds }) => seconds)),
    neverJoined: pools.reduce((sum, { neverJoined }) => sum + neverJoined, 0),
    waiting: pools.reduce((sum, { waiting }) => sum + waiting, 0),
  };
}

async function populationOf(context: ReadContext, filter: StatisticsFilter): Promise<Population> {
  const to = filter.untilAt ?? context.now();
  const from = filter.sinceAt ?? to - DEFAULT_RANGE_MS;
  if (from >= to) throw new RequestError("BAD_USER_INPUT", '"sinceAt" must be before "untilAt".');
  const spec = filter.policy ? await activeSpec(context, filter.policy) : {};
  const scopes = scopesOf(requireRole(context.caller, "VIEWER"), filter.clusterSelector);
  const clusters = (await listClusterOutlines(context.database, scopes)).filter(
    (cluster) =>
      (!filter.cluster || isNamed(cluster, filter.cluster)) && selectsCluster(spec, cluster.labels, cluster.topology),
  );
  const topologies = new Map(clusters.map(({ id, topology }) => [id, topology]));
  const selectors = [filter.selector ?? {}, spec.selector ?? {}];
  const machines = { from, to, selectors, pool: filter.pool ?? null, zone: filter.zone ?? null };
  return {
    clusters,
    sample: { clusterIds: [...topologies.keys()], ...machines },
    includes: ({ clusterId, topologyPart }) =>
      selectsMachine(
        { clusterClass: spec.clusterClass },
        { labels: {}, topologyPart },
        topologies.get(clusterId) ?? null,
      ),
  };
}

async function activeSpec(context: ReadContext, name: string): Promise<PolicySpec> {
  const [policy] = await readPolicies(context, [name]);
  if (!policy) throw new RequestError("NOT_FOUND", `There is no HealthPolicy named ${name}.`);
  return (policy.active ?? policy.latest).spec;
}

function readMatches(conditions: readonly MatchInput[]): ConditionMatch[] {
  if (conditions.length > MAX_MATCHES) {
    throw new RequestError("BAD_USER_INPUT", `"conditions" may list at most ${MAX_MATCHES}, not ${conditions.length}.`);
  }
  return conditions.map(({ on, type, status = null, statusNot = null }) => {
    if ((status === null) !== (statusNot === null)) return { on: on ?? "NODE", type, status, statusNot };
    throw new RequestError("BAD_USER_INPUT", `Give exactly one of "status" and "statusNot" for the condition ${type}.`);
  });
}

async function usualMatches(context: Pick<Backend, "database">, clusters: ClusterOutline[]): Promise<ConditionMatch[]> {
  const find = policyFinder(await loadFleetRules(context.database));
  const policies = new Set(clusters.flatMap((cluster) => find(cluster).map(({ policy }) => policy)));
  const matches = [...NOT_READY, ...[...policies].flatMap(matchesOf)];
  return [...new Map(matches.map((match) => [matchKey(match), match])).values()];
}

function matchesOf(policy: PolicyVersion): ConditionMatch[] {
  return compilePolicy(policy).ruleSet.rules.flatMap(({ condition }) => {
    if (condition === null) return [];
    const { on, type, status = null, statusNot = null } = condition;
    return { on, type, status, statusNot };
  });
}
