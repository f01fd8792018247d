import { equal } from "../../core/equal.ts";
import type { Instant } from "../../core/model/basics.ts";
import type { ClusterRules } from "../../core/model/rules.ts";
import { ANY_NUMBER } from "../../core/preview/allowance.ts";
import { type Consequence, newlyCondemned, repairsOnEnforcing } from "../../core/preview/consequences.ts";
import { compareNames } from "../../core/rollout/waves.ts";
import { counted } from "../../core/words.ts";
import type { Db } from "../../store/database.ts";
import { lockPolicies } from "../../store/policies.ts";
import { loadFleetRules, rulesFor } from "../../store/rules.ts";
import type { Scope } from "../../store/scope.ts";
import { type ClusterStanding, loadStandings } from "../../store/standings.ts";
import { Refusal } from "../errors.ts";
import { atLeast } from "../inputs.ts";
import { policyFinder } from "../policies/in-force.ts";
import { storedClusters } from "./stored-clusters.ts";

const LISTED = 100;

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
type Governed = ClusterStanding & { rules: ClusterRules };
type Affected = Consequence & { clusterName: string };

/**
 * The one gate for every edit that changes which rules judge a Machine. It lets `edit` write, compares the rules of
 * the clusters in `scope` with what they were, and throws a `Refusal`, which rolls the transaction back, if more
 * Machines are newly condemned than allowed. Edits pass it one at a time, so two cannot do together what neither may.
 */
export async function throughGate<Result>(
  tx: Db,
  { scope, now }: { scope: Scope; now: () => Instant },
  { allowCondemned, dryRun }: GateOptions,
  edit: () => Promise<Result>,
): Promise<Passed<Result>> {
  const allowed = atLeast(0, allowCondemned ?? 0, "allowCondemned");
  if (dryRun && allowed === ANY_NUMBER) return { result: await edit(), condemnedCount: 0, notices: [] };
  await lockPolicies(tx);
  const earlier = new Map((await loadGoverned(tx, scope)).map(({ id, rules }) => [id, rules]));
  const result = await edit();
  const changed = (await loadGoverned(tx, scope)).flatMap((cluster) => {
    const before = earlier.get(cluster.id);
    if (before === undefined || cluster.mode !== "ENFORCE") return [];
    const newPolicies = !equal(versionsIn(before), versionsIn(cluster.rules));
    return newPolicies || before.mode !== "ENFORCE" ? [{ ...cluster, before, newPolicies }] : [];
  });

  const condemned: Affected[] = [];
  const starting: Affected[] = [];
  for await (const [{ name: clusterName, before, rules, newPolicies }, remembered] of storedClusters(tx, changed)) {
    const harmed = newPolicies ? newlyCondemned(remembered, { before, after: rules }, now()) : [];
    const repaired = before.mode === "ENFORCE" ? [] : repairsOnEnforcing(remembered, rules, now());
    for (const each of harmed) condemned.push({ ...each, clusterName });
    for (const each of repaired) starting.push({ ...each, clusterName });
  }
  if (condemned.length > allowed) throw refusalFor(condemned, allowed);
  return { result, condemnedCount: condemned.length, notices: noticesOf(starting) };
}

/** For an edit's audit entry. */
export function auditedCount(condemnedCount: number): { newlyCondemned?: number } {
  return condemnedCount > 0 ? { newlyCondemned: condemnedCount } : {};
}

async function loadGoverned(tx: Db, scope: Scope): Promise<Governed[]> {
  const fleet = await loadFleetRules(tx);
  const find = policyFinder(fleet);
  return (await loadStandings(tx, scope)).flatMap((cluster) => {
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
