import { equal } from "../../core/equal.ts";
import { CLUSTER_LABEL, type LabelSelector } from "../../core/model/basics.ts";
import type { MirroredCheck } from "../../core/model/facts.ts";
import { formatSelector, labelKeysOf } from "../../core/selector.ts";
import { counted, listed } from "../../core/words.ts";
import { copyCheck, type MergedCheck, mergeChecks, type OwnCheck, prefixFor } from "../../manifests/adoption.ts";
import type { Problem } from "../../manifests/problem.ts";
import { nameProblem, validatePolicySpec } from "../../manifests/validate.ts";
import { listAdoptedPolicies, markAdopted } from "../../store/adoptions.ts";
import { type ClusterChecks, listClusterChecks, listClusterOutlines } from "../../store/cluster-checks.ts";
import type { Db } from "../../store/database.ts";
import { findPolicies, lockPolicies } from "../../store/policies.ts";
import type { Scope } from "../../store/scope.ts";
import { type ChangeContext, requireRole } from "../caller.ts";
import { change } from "../change.ts";
import { Refusal, refusal } from "../errors.ts";
import { applyDrafts, type EditInput } from "./apply.ts";
import type { AppliedManifests } from "./changes.ts";
import { errorAt, invalid, type PolicyDraft } from "./drafts.ts";
import { sinceLastAdoption } from "./earlier-adoptions.ts";
import { archiveLocked } from "./lifecycle.ts";
import { confinesPolicy, narrowToScope, scopesOf } from "./visibility.ts";

/** Exactly one of `clusterId` and `clusterSelector` is set. */
export interface Adoption extends EditInput {
  clusterId?: number | null;
  clusterSelector?: LabelSelector | null;
  checks?: readonly string[] | null;
  namePrefix?: string | null;
  overwrite?: boolean | null;
}

/** Planning and storing each one takes the thread that also judges and repairs. */
const MAX_POLICIES = 1000;

const SEPARATE_TIMERS =
  "The original runs one timer for all faults. The policy times each condition alone, and a deleted Node counts at once.";

/** Copies clusters' own checks into policies that select the same Machines. Nothing is written to any cluster. */
export function adoptChecks(context: ChangeContext, input: Adoption): Promise<AppliedManifests> {
  const scope = requireRole(context.caller, "OPERATOR");
  const { clusterSelector, namePrefix } = input;
  const overwrite = input.overwrite ?? false;
  return change(context, "clusterChecksAdopt", input, async (tx, effects) => {
    await lockPolicies(tx);
    const clusters = await chosenClusters(tx, scope, input);
    const fleet = await listClusterOutlines(tx, [scope]);
    const earlier = await listAdoptedPolicies(tx);
    const chosen = withoutPowerCycling(chosenChecks(clusters, input), input);
    const { checks, replaceable, warnings } = sinceLastAdoption(chosen.checks, earlier, {
      fleet,
      scope,
      overwrite,
    });
    const takenNames = new Set(earlier.map(({ name }) => name).filter((name) => !replaceable.has(name)));
    const merged = clusterSelector
      ? mergeChecks(checks, {
          prefix: namePrefix ?? prefixFor(clusterSelector),
          widestFor: ({ labels }) => narrowToScope(scope, clusterSelector, labels),
          fleet,
          takenNames,
        })
      : checks.map((own) => copyCheck(own, namePrefix ?? own.cluster.name));
    const drafts = draftsOf(merged, scope, replaceable);
    if (!overwrite) await requireNoOverwrite(tx, scope, drafts.policies, replaceable);
    const names = drafts.policies.map(({ name }) => name);
    // A check that was not named may have the same selector as one that was.
    const retired = input.checks ? [] : [...replaceable].filter((name) => !names.includes(name));
    const remarks = [
      ...chosen.warnings,
      ...warnings,
      ...drafts.warnings,
      ...remarksOn(clusters, merged, clusterSelector),
    ];
    const applied = await applyDrafts(tx, context, effects, { ...drafts, warnings: remarks }, input);
    await markAdopted(tx, names);
    if (retired.length === 0) return applied;
    // Only now, so that the gate never compares with a moment in which these Machines had no policy.
    const archived = await archiveLocked(tx, context, effects, await findPolicies(tx, retired), input);
    return { ...applied, policies: [...applied.policies, ...archived.policies] };
  });
}

async function chosenClusters(tx: Db, scope: Scope, input: Adoption): Promise<ClusterChecks[]> {
  const { clusterId = null, clusterSelector = null } = input;
  if ((clusterId === null) === (clusterSelector === null))
    throw refusal("INVALID", "clusterId", "Give exactly one of clusterId and clusterSelector.");
  const ids = clusterId === null ? undefined : [clusterId];
  const clusters = await listClusterChecks(tx, scopesOf(scope, clusterSelector), ids);
  if (clusters.length > 0) return clusters;
  throw clusterSelector
    ? refusal("NOT_FOUND", "clusterSelector", `No cluster matches ${formatSelector(clusterSelector)}.`)
    : refusal("NOT_FOUND", "clusterId", "There is no such cluster.");
}

function isAdoptable({ deliveredPolicy }: MirroredCheck): boolean {
  return deliveredPolicy === null;
}

function chosenChecks(clusters: ClusterChecks[], { checks: names }: Adoption): OwnCheck<ClusterChecks>[] {
  const own = clusters.flatMap((cluster) =>
    cluster.mirroredChecks.filter(isAdoptable).map((check) => ({ cluster, check })),
  );
  const hasNo = clusters.length === 1 ? `Cluster ${clusters[0]?.name} has no` : "None of these clusters has a";
  const unknown = names?.find((wanted) => !own.some(({ check }) => check.name === wanted));
  if (unknown !== undefined) throw refusal("NOT_FOUND", "checks", `${hasNo} check of its own named ${unknown}.`);
  const chosen = own.filter(({ check }) => (names ? names.includes(check.name) : !check.paused || check.guarded));
  if (chosen.length === 0) throw refusal("WRONG_STATE", "clusterId", `${hasNo} check of its own to adopt.`);
  return chosen;
}

/** A copy of such a check would delete the Machines that it only reboots. */
function withoutPowerCycling(
  chosen: OwnCheck<ClusterChecks>[],
  { checks: named }: Adoption,
): { checks: OwnCheck<ClusterChecks>[]; warnings: Problem[] } {
  const checks = chosen.filter(({ check }) => !check.powerCycles);
  const left = chosen.flatMap(({ cluster, check }) => (check.powerCycles ? `${check.name} of ${cluster.name}` : []));
  if (left.length === 0) return { checks, warnings: [] };
  const message = `A check that power-cycles hosts is not adopted, since its policy would delete their Machines: ${listed(left, 10)}. Give it a remediationTemplate first.`;
  if (named || checks.length === 0) throw refusal("WRONG_STATE", "checks", message);
  return { checks, warnings: [remark(message)] };
}

function draftsOf(
  merged: MergedCheck[],
  scope: Scope,
  replaceable: ReadonlySet<string>,
): { policies: PolicyDraft[]; warnings: Problem[] } {
  if (merged.length > MAX_POLICIES) {
    const message = `These checks make ${merged.length} policies, and the limit is ${MAX_POLICIES}. Adopt fewer clusters at a time.`;
    throw refusal("INVALID", "clusterSelector", message);
  }
  const [policies, warnings, errors]: [PolicyDraft[], Problem[], Problem[]] = [[], [], []];
  for (const { name, selector, members, ...rest } of merged) {
    const [{ cluster, check }] = members;
    const file = members.length === 1 ? check.origin : `${check.origin} and ${members.length - 1} more`;
    const clusterSelector = narrowToScope(scope, rest.clusterSelector, cluster.labels);
    const { checks, remediation } = check;
    const result = validatePolicySpec({ clusterSelector, selector, checks, remediation }, { imported: true });
    const clash = policies.some((draft) => draft.name === name) ? "is that of another of these checks" : null;
    const badName = nameProblem(name) ?? clash;
    if (badName)
      errors.push({ file, line: null, field: "namePrefix", message: `The name ${name} ${badName}`, fix: null });
    if (result.kind === "invalid") {
      errors.push(...result.errors.map((problem) => ({ ...problem, file })));
      continue;
    }
    // A policy that is replaced may come to select other clusters, which one that is merely imported may not.
    policies.push({ name, spec: result.spec, file, line: null, imported: !replaceable.has(name) });
    const notes = [...check.warnings, ...(check.sharedTimeoutSeconds === null ? [] : [SEPARATE_TIMERS])];
    warnings.push(...[...result.warnings, ...notes.map(remark)].map((problem) => ({ ...problem, file })));
  }
  if (errors.length > 0) throw invalid(errors);
  return { policies, warnings };
}

/** A policy of the same name that adopting did not make may hold anyone's work. */
async function requireNoOverwrite(
  tx: Db,
  scope: Scope,
  drafts: PolicyDraft[],
  replaceable: ReadonlySet<string>,
): Promise<void> {
  const stored = await findPolicies(
    tx,
    drafts.map(({ name }) => name),
  );
  const inForce = new Map(
    stored.filter((each) => confinesPolicy(scope, each)).map(({ name, active }) => [name, active]),
  );
  const errors = drafts.flatMap((draft) => {
    const active = inForce.get(draft.name);
    if (!active || replaceable.has(draft.name) || equal(active.spec, draft.spec)) return [];
    const message = `HealthPolicy ${draft.name} exists with other content: version ${active.version}, by ${active.author}.`;
    return errorAt("REFUSED", draft, "namePrefix", message, "Choose another --prefix, or pass --overwrite.");
  });
  if (errors.length > 0) throw new Refusal(errors);
}

function remarksOn(clusters: ClusterChecks[], merged: MergedCheck[], given?: LabelSelector | null): Problem[] {
  if (!given) return [];
  const bare = clusters.filter(
    ({ mirroredChecks }) => !mirroredChecks.some((each) => isAdoptable(each) && (!each.paused || each.guarded)),
  );
  const open = merged
    .filter(({ clusterSelector }) => !labelKeysOf(clusterSelector).includes(CLUSTER_LABEL))
    .map(({ name }) => name);
  return [
    bare.length > 0 &&
      `${counted(bare.length, "cluster")} had no check to adopt: ${listed(
        bare.map(({ name }) => name),
        10,
      )}.`,
    open.length > 0 && `${listed(open, 10)} will also apply to clusters that come to match the selector later.`,
  ].flatMap((message) => (message ? remark(message) : []));
}

function remark(message: string): Problem {
  return { file: null, line: null, field: null, message, fix: null };
}
