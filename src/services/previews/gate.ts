import { equal } from "../../core/equal.ts";
import type { Instant, Labels, Mode } from "../../core/model/basics.ts";
import type { ClusterRules } from "../../core/model/rules.ts";
import { ANY_NUMBER } from "../../core/preview/allowance.ts";
import { compareNames } from "../../core/rollout/waves.ts";
import { counted } from "../../core/words.ts";
import { type Db, databaseTime } from "../../store/database.ts";
import { lockPolicies } from "../../store/policies.ts";
import { type FleetRules, loadFleetRules, rulesFor } from "../../store/rules.ts";
import { FLEET, type Scope } from "../../store/scope.ts";
import { type StoredStatus, loadClusterStatuses } from "../../store/cluster-statuses.ts";
import { Refusal } from "../errors.ts";
import { atLeast } from "../inputs.ts";
import { type PolicyRules, policyFinder } from "../policies/in-force.ts";
import { requestThreads } from "../threads/pool.ts";
import { type Affected, type Consequences, FIND_CONSEQUENCES } from "./gate-batch.ts";
import { storedBatches } from "./stored-clusters.ts";

const LISTED = 100;
const KEEP_ALIVE_MS = 3000;

export interface GateOptions {
  /** How many Machines the edit may newly condemn in enforcing clusters. Absent: 0. */
  allowCondemned?: number | null;
  dryRun?: boolean | null;
}

export interface Passed<Result> {
  result: Result;
  condemnedCount: number;
  /** Says which repairs start in the clusters that the edit puts in enforce mode. */
  notices: string[];
}

/** A cluster's rules, with only the policies that select it. */
type Governed = StoredStatus & { rules: ClusterRules };
type Changed = Governed & { before: ClusterRules; newPolicies: boolean };

/**
 * The one gate for every edit that changes which rules judge a Machine. It lets `edit` write, compares the rules of
 * the clusters in `scope` with what they were, and throws a `Refusal`, which rolls the transaction back, if more
 * Machines are newly condemned than allowed. Edits pass it one at a time, so two cannot do together what neither may.
 */
export async function throughGate<Result>(
  tx: Db,
  { scope, now }: { scope: Scope; now: () => Instant },
  { allowCondemned, dryRun, countStarting }: GateOptions & { countStarting?: boolean },
  edit: () => Promise<Result>,
): Promise<Passed<Result>> {
  const allowed = atLeast(0, allowCondemned ?? 0, "allowCondemned");
  if (dryRun && allowed === ANY_NUMBER) return { result: await edit(), condemnedCount: 0, notices: [] };
  await lockPolicies(tx);
  const earlier = await loadGoverned(tx, scope);
  const result = await edit();
  const changed = changedSince(earlier, await loadGoverned(tx, scope));
  const found = await consequencesIn(tx, changed, now);
  const [condemned, starting] = [countStarting ? withStarting(found) : found.condemned, found.starting];
  if (condemned.length > allowed) throw refusalFor(condemned, allowed);
  return { result, condemnedCount: condemned.length, notices: noticesOf(starting) };
}

/** A Machine that was condemned already is newly so in an enforcing cluster, if its cluster begins to enforce. */
function withStarting({ condemned, starting }: Consequences): Affected[] {
  const keyOf = ({ clusterId, machineName }: Affected): string => `${clusterId}/${machineName}`;
  const counts = new Set(condemned.map(keyOf));
  return [...condemned, ...starting.filter((each) => !counts.has(keyOf(each)))];
}

/** What the gate would count, with `countStarting`, for an edit that left these policies and modes. It only reads. */
export async function condemnedBy(
  db: Db,
  { scope, now, caller }: { scope: Scope; now: () => Instant; caller: string },
  policies: PolicyRules,
  modes: ReadonlyMap<number, Mode>,
): Promise<{ count: number; lines: string[] }> {
  const [fleet, clusters] = [await loadFleetRules(db), await loadClusterStatuses(db, scope)];
  const later = clusters.map((cluster) => ({ ...cluster, mode: modes.get(cluster.id) ?? cluster.mode }));
  const changed = changedSince(governed(fleet, clusters), governed({ ...fleet, ...policies }, later));
  const condemned = withStarting(await consequencesIn(db, changed, now, caller));
  return { count: condemned.length, lines: linesOf(condemned) };
}

/** The Machines that are newly condemned in enforcing clusters whose labels have changed, from the ones given. */
export async function condemnedByLabels(
  tx: Db,
  formerLabels: ReadonlyMap<number, Labels>,
  now: Instant,
): Promise<Affected[]> {
  const fleet = await loadFleetRules(tx);
  const clusters = (await loadClusterStatuses(tx, FLEET)).filter(
    ({ id, mode }) => formerLabels.has(id) && mode === "ENFORCE",
  );
  const former = clusters.map((cluster) => ({ ...cluster, labels: formerLabels.get(cluster.id) ?? {} }));
  const changed = changedSince(governed(fleet, former), governed(fleet, clusters));
  return (await consequencesIn(tx, changed, () => now)).condemned;
}

function changedSince(earlier: Governed[], later: Governed[]): Changed[] {
  const rulesBefore = new Map(earlier.map(({ id, rules }) => [id, rules]));
  return later.flatMap((cluster) => {
    const before = rulesBefore.get(cluster.id);
    if (before === undefined || cluster.mode !== "ENFORCE") return [];
    const newPolicies = !equal(versionsIn(before), versionsIn(cluster.rules));
    return newPolicies || before.mode !== "ENFORCE" ? [{ ...cluster, before, newPolicies }] : [];
  });
}

/** For an edit's audit entry. */
export function auditedCount(condemnedCount: number): { newlyCondemned?: number } {
  return condemnedCount > 0 ? { newlyCondemned: condemnedCount } : {};
}

/** An edit does not wait in its caller's own line of tasks, since every other edit waits for its lock. */
async function consequencesIn(
  tx: Db,
  changed: Changed[],
  now: () => Instant,
  line = "the gate on edits",
): Promise<Consequences> {
  const batches: Consequences[] = [];
  // Postgres ends a transaction that is idle for long, as this one is while it waits for a thread.
  const keepAlive = setInterval(() => void databaseTime(tx).catch(() => {}), KEEP_ALIVE_MS);
  try {
    const policies = changed.flatMap(({ before, rules }) => [...before.policies, ...rules.policies]);
    for await (const batch of storedBatches(tx, changed, policies)) {
      const clusters = batch.map(({ cluster, records }) => ({ ...cluster, records }));
      batches.push(await requestThreads.run(line, FIND_CONSEQUENCES, { clusters, now: now() }));
    }
  } finally {
    clearInterval(keepAlive);
  }
  return {
    condemned: batches.flatMap(({ condemned }) => condemned),
    starting: batches.flatMap(({ starting }) => starting),
  };
}

async function loadGoverned(tx: Db, scope: Scope): Promise<Governed[]> {
  return governed(await loadFleetRules(tx), await loadClusterStatuses(tx, scope));
}

function governed(fleet: FleetRules, clusters: StoredStatus[]): Governed[] {
  const find = policyFinder(fleet);
  return clusters.flatMap((cluster) => {
    const { topology } = cluster;
    // It has not been read yet, so no Machine of it is known.
    if (topology === "unknown") return [];
    const policies = find({ ...cluster, topology }).map(({ policy }) => policy);
    return [{ ...cluster, rules: { ...rulesFor(fleet, cluster), policies } }];
  });
}

function versionsIn({ policies }: ClusterRules): string[] {
  return policies.map(({ name, version }) => `${name}@${version}`);
}

function linesOf(machines: Affected[]): string[] {
  const lines = machines
    .toSorted((a, b) => compareNames(a.clusterName, b.clusterName) || compareNames(a.machineName, b.machineName))
    .slice(0, LISTED)
    .map(({ clusterName, machineName, message }) => `${clusterName}/${machineName}: ${message}`);
  return machines.length > LISTED ? [...lines, `And ${machines.length - LISTED} more.`] : lines;
}

function refusalFor(condemned: Affected[], allowed: number): Refusal {
  const count = condemned.length;
  const error = { code: "REFUSED", field: "allowCondemned" } as const;
  return new Refusal([
    {
      ...error,
      message: `Nothing was changed: the edit would newly condemn ${counted(count, "Machine")} in enforcing clusters (allowed: ${allowed}).`,
      fix: `If that is meant, pass --allow-condemned ${count}.`,
      condemnedCount: count,
    },
    ...linesOf(condemned).map((message) => ({ ...error, message })),
  ]);
}

function noticesOf(starting: Affected[]): string[] {
  if (starting.length === 0) return [];
  return [
    `In enforce mode ${counted(starting.length, "repair")} will start, as far as budgets allow.`,
    ...linesOf(starting),
  ];
}
