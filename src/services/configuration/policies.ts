import { equal } from "../../core/equal.ts";
import { groupBy } from "../../core/lists.ts";
import type { PolicySpec } from "../../core/model/policy.ts";
import { writtenSpec } from "../../core/policy/lineage.ts";
import type { RolloutPlan } from "../../core/rollout/model.ts";
import type { Db } from "../../store/database.ts";
import { findPolicies, type PolicyRecord, type VersionRecord } from "../../store/policies.ts";
import { runningRollouts } from "../../store/rollouts.ts";
import { type ActorContext, scopeOf } from "../caller.ts";
import { Refusal } from "../errors.ts";
import { changeOf } from "../policies/apply.ts";
import type { PolicyChange } from "../policies/changes.ts";
import { errorAt, type PolicyDraft, problemAt } from "../policies/drafts.ts";
import { archivalOf } from "../policies/lifecycle.ts";
import { requireAdminForLocks, requireAdminToHandOver } from "../policies/loosening.ts";
import {
  type EditOptions,
  expectationsOf,
  type Planned,
  type PolicyPlan,
  planPolicies,
  rolloutRunning,
  versionConflict,
} from "../policies/plan.ts";
import { readablePolicies } from "../policies/readable.ts";
import { confinesPolicy } from "../policies/visibility.ts";
import { planInputOf, readPlan } from "../rollouts/plan.ts";
import { confines } from "../scope.ts";
import {
  changes,
  type Entry,
  extrasOf,
  type ManagedKind,
  placeOf,
  rightsErrors,
  type StoredObject,
} from "./entries.ts";

interface StoredPolicy extends StoredObject<PolicySpec> {
  policy: PolicyRecord;
  /** The version that a rollout is shipping, else the one in force, else the latest. */
  intended: VersionRecord;
  rolling: boolean;
}

export type PolicyEntry = Entry<PolicySpec, StoredPolicy>;

export const POLICIES: ManagedKind<PolicySpec, StoredPolicy> = {
  kind: "HealthPolicy",
  role: "OPERATOR",
  mayStore: (caller, { clusterSelector }) => confines(scopeOf(caller, "OPERATOR"), clusterSelector),
  async load(db, caller, names) {
    const shipped = new Map((await runningRollouts(db, [...names])).map((each) => [each.policyName, each.version]));
    const policies = (await findPolicies(db, names)).filter(
      ({ name, archivedAt, pinned }) => archivedAt === null || pinned || shipped.has(name),
    );
    const viewed = scopeOf(caller, "VIEWER");
    const wider = policies.every((each) => confinesPolicy(viewed, each))
      ? null
      : await readablePolicies({ database: db, caller });
    return new Map(
      policies.map((policy) => {
        const { name, active, latest } = policy;
        const intended = shipped.get(name) === latest.version ? latest : (active ?? latest);
        const readable =
          confinesPolicy(viewed, policy) ||
          (wider?.governing.has(name) === true && wider.allows(intended, intended.spec.clusterSelector));
        const editable = confinesPolicy(scopeOf(caller, "OPERATOR"), policy);
        const specs = { spec: writtenSpec(intended.spec), latestSpec: writtenSpec(latest.spec) };
        return [
          name,
          { ...specs, version: latest.version, readable, editable, policy, intended, rolling: shipped.has(name) },
        ];
      }),
    );
  },
};

export interface PoliciesPlan extends Planned<PolicyPlan> {
  /** `plans` are put in force at once, and these in waves. */
  rollouts: { plan: RolloutPlan; plans: PolicyPlan[] }[];
  retired: string[];
  changes: PolicyChange[];
}

/** A policy's bases among these, nearest first, after the policy itself. */
function lineOf(name: string, specs: ReadonlyMap<string, PolicySpec>): string[] {
  const line = new Set([name]);
  for (const each of line) {
    const base = specs.get(each)?.extends;
    if (base !== undefined && specs.has(base)) line.add(base);
  }
  return [...line];
}

/** The stored content is the same, but it is not in force everywhere, and no rollout will see to that. */
function needsActivating({ name, stored }: PolicyEntry, drafts: ReadonlyMap<string, PolicyDraft>): boolean {
  if (stored === null || stored.rolling) return false;
  if (stored.policy.active === null) return true;
  if (!stored.policy.pinned) return false;
  // Clusters that a finished rollout skipped catch up by themselves.
  const specs = new Map([...drafts].map(([key, { spec }]) => [key, spec]));
  return !lineOf(name, specs).some((each) => drafts.get(each)?.extras?.rollout);
}

export async function planPolicyEntries(
  db: Db,
  context: ActorContext,
  entries: readonly PolicyEntry[],
  given: readonly PolicyDraft[],
  options: EditOptions,
): Promise<PoliciesPlan> {
  const drafts = new Map(given.map((draft) => [draft.name, draft]));
  const isWritten = (entry: PolicyEntry): boolean =>
    entry.draft !== null && (entry.differs || needsActivating(entry, drafts));
  const written = new Set(entries.filter(isWritten).map(({ name }) => name));
  const expected = expectationsOf(options, "policy", given);
  const expectedVersions = [...expected].flatMap(([policy, version]) =>
    written.has(policy) ? { policy, version } : [],
  );
  const edited = given.filter(({ name }) => written.has(name));
  const { plans, errors, warnings } = await planPolicies(db, context, edited, { ...options, expectedVersions });

  const others = entries.filter(({ name }) => !written.has(name));
  errors.push(...rightsErrors(context.caller, POLICIES, others));
  for (const entry of others) {
    const { name, draft, stored } = entry;
    if (stored === null) continue;
    // Its labels decide nothing, but its spec.rollout decides how what it locks is shipped.
    if (changes(entry)) requireAdminForLocks(context.caller, stored.intended);
    errors.push(...versionConflict("HealthPolicy", placeOf(entry), stored.policy.latest, expected.get(name)));
    if (stored.rolling && draft === null) errors.push(rolloutRunning(placeOf(entry)));
    else if (stored.rolling) {
      const message = `Version ${stored.intended.version} of HealthPolicy ${name} is this one, and its rollout has not ended.`;
      warnings.push(problemAt(placeOf(entry), null, message, `See "fleetmedic rollout status ${name}".`));
    }
  }

  const retired = others.filter(({ draft }) => draft === null).map(({ name }) => name);
  // A base that changes brings along the stored policies beneath it, even one that is being retired.
  const kept = plans.filter(({ version }) => !retired.includes(version.name));
  for (const { version } of kept.filter(({ version: { spec } }) => retired.includes(spec.extends ?? ""))) {
    const place = drafts.get(version.name) ?? { ...version, file: null, line: null };
    const message = `HealthPolicy ${version.name} extends ${version.spec.extends}, which the prune would retire.`;
    errors.push(errorAt("REFUSED", place, "spec.extends", message));
  }
  const rollouts = rolloutsOf(kept, drafts);
  const inWaves = new Set(rollouts.flatMap((rollout) => rollout.plans));
  for (const { version, existing } of inWaves) {
    const former = existing?.active?.spec.extends;
    if (former === undefined || former === version.spec.extends || !retired.includes(former)) continue;
    const place = drafts.get(version.name) ?? { ...version, file: null, line: null };
    const message = `HealthPolicy ${version.name} extends ${former} until its rollout ends, and the prune would retire that now.`;
    errors.push(errorAt("REFUSED", place, "spec.extends", message, `Keep ${former} in the files until then.`));
  }
  const atOnce = kept.filter((plan) => !inWaves.has(plan));
  if (retired.length > 0 && errors.length === 0) {
    const saved = atOnce.map(({ version }) => version);
    await requireAdminToHandOver(db, context.caller, [...retired, ...saved.map(({ name }) => name)], saved);
  }
  for (const { version, created, existing } of inWaves) {
    const draft = drafts.get(version.name);
    if (created || !draft || existing?.archivedAt !== null) continue;
    const message = `Version ${version.version} of HealthPolicy ${version.name} was stored before but is not in force, and is rolled out again.`;
    warnings.push(problemAt(draft, null, message, "If its last rollout halted, correct or revert the file."));
  }
  return { plans: atOnce, rollouts, retired, changes: changesOf(entries, kept, inWaves), errors, warnings };
}

/**
 * A base and the changed policies beneath it go together, by the first `spec.rollout` from the top. Those whose waves
 * are alike share one rollout.
 */
function rolloutsOf(plans: readonly PolicyPlan[], drafts: ReadonlyMap<string, PolicyDraft>): PoliciesPlan["rollouts"] {
  const specs = new Map(plans.map(({ version }) => [version.name, version.spec]));
  const asked = new Map([...drafts.values()].map((draft) => [draft.name, readManifestPlan(draft)]));
  const rollouts: PoliciesPlan["rollouts"] = [];
  const isNews = ({ version, existing }: PolicyPlan): boolean =>
    existing?.active?.version !== version.version || existing.pinned;
  for (const family of groupBy(plans.filter(isNews), ({ version }) => lineOf(version.name, specs).at(-1)).values()) {
    const names = family.map(({ version }) => version.name);
    const fromTop = names.toSorted((a, b) => lineOf(a, specs).length - lineOf(b, specs).length);
    const plan = fromTop.map((name) => asked.get(name)).find(Boolean);
    if (!plan) continue;
    const alike = rollouts.find((rollout) => equal(rollout.plan, plan));
    if (alike) alike.plans.push(...family);
    else rollouts.push({ plan, plans: [...family] });
  }
  return rollouts;
}

function readManifestPlan({ extras, file, line }: PolicyDraft): RolloutPlan | null {
  try {
    return extras?.rollout ? readPlan(planInputOf(extras.rollout)) : null;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new Refusal(error.userErrors.map((each) => ({ ...each, file, line, field: `spec.rollout.${each.field}` })));
  }
}

/** In file order, then those that are retired, then those that follow a base. */
function changesOf(
  entries: readonly PolicyEntry[],
  plans: readonly PolicyPlan[],
  inWaves: ReadonlySet<PolicyPlan>,
): PolicyChange[] {
  const planned = new Map(
    plans.map((plan): [string, PolicyChange] => [
      plan.version.name,
      { ...changeOf(plan), ...(inWaves.has(plan) && { outcome: "ROLLING_OUT" }) },
    ]),
  );
  const own = entries.flatMap((entry): PolicyChange | [] => {
    const { name, draft, stored, record } = entry;
    const extras = { before: extrasOf(record), after: extrasOf(draft?.extras) };
    const change = planned.get(name);
    planned.delete(name);
    if (change) return { ...change, extras };
    if (stored === null) return [];
    if (draft === null) return { ...archivalOf(stored.policy), extras };
    const { version, spec } = stored.intended;
    const outcome = changes(entry) ? "UPDATED" : "UNCHANGED";
    return { name, outcome, version, previousVersion: version, before: spec, after: spec, extras };
  });
  return [...own, ...planned.values()];
}
