import type { BudgetSpec } from "../../core/model/policy.ts";
import { counted } from "../../core/words.ts";
import type { ManifestKind } from "../../manifests/manifest.ts";
import type { Problem } from "../../manifests/problem.ts";
import type { Db } from "../../store/database.ts";
import { listSourceRecords, type ManifestRecord } from "../../store/manifest-records.ts";
import { loadFleetRules } from "../../store/rules.ts";
import { type CredentialsContext, requireRole } from "../caller.ts";
import { leftUnchecked, lossText } from "../coverage/left-unchecked.ts";
import { Refusal, type UserError } from "../errors.ts";
import { refuseOrphans } from "../policies/bases.ts";
import type { AppliedManifests } from "../policies/changes.ts";
import type { Drafts } from "../policies/drafts.ts";
import { type PolicyRules, rulesAfter } from "../policies/in-force.ts";
import { type EditOptions, expectationsOf, versionConflict } from "../policies/plan.ts";
import { BUDGETS } from "./budgets.ts";
import { CLUSTER_MODES, type ModesPlan, planModes } from "./cluster-modes.ts";
import { compare, type Entry, objectChangeOf, rightsErrors } from "./entries.ts";
import { POLICIES, type PoliciesPlan, planPolicyEntries } from "./policies.ts";
import { plainReceiverSpec, planReceivers, RECEIVERS, type ReceiversPlan } from "./receivers.ts";
import { checkSource, readSource, recordsAfter, requireOwnSource, type SourceOptions } from "./sources.ts";

const LISTED_CLUSTERS = 100;

export type PlanContext = Pick<CredentialsContext, "caller" | "cipher" | "settings" | "now">;

export interface ConfigurationPlan {
  policies: PoliciesPlan;
  budgets: Entry<BudgetSpec>[];
  receivers: ReceiversPlan;
  modes: ModesPlan;
  records: ManifestRecord[];
  /** What the caller is told, which holds no secret. */
  result: AppliedManifests;
}

/** Works out what applying the drafts would do, or throws a `Refusal` with all that stands in the way. It writes nothing. */
export async function planConfiguration(
  db: Db,
  context: PlanContext,
  drafts: Drafts,
  options: EditOptions & SourceOptions,
): Promise<ConfigurationPlan> {
  const { caller } = context;
  const source = readSource(options);
  const records = source === null ? [] : await listSourceRecords(db, source);
  const owned = (wanted: ManifestKind): string[] =>
    records.filter(({ kind }) => kind === wanted).map(({ name }) => name);
  const plainReceivers = drafts.receivers.map((draft) => ({ ...draft, spec: plainReceiverSpec(draft.spec) }));
  const found = {
    policies: await compare(db, caller, POLICIES, drafts.policies, owned("HealthPolicy")),
    budgets: await compare(db, caller, BUDGETS, drafts.budgets, owned("RemediationBudget")),
    receivers: await compare(db, caller, RECEIVERS, plainReceivers, owned("Receiver")),
    modes: await compare(db, caller, CLUSTER_MODES, drafts.clusterModes, owned("ClusterMode")),
  };
  const everything: Entry[] = Object.values<Entry[]>(found).flat();
  requireOwnSource(source, everything);
  const ownership = checkSource(everything, options);
  // With the wrong source, every other finding would be about objects that the caller never meant.
  if (ownership.errors.length > 0) throw new Refusal(ownership.errors);

  const acted = <Each extends Entry>(entries: Each[]): Each[] =>
    entries.filter(({ draft }) => draft !== null || options.prune);
  const [budgets, modeEntries] = [acted(found.budgets), acted(found.modes)];
  const policies = await planPolicyEntries(db, context, acted(found.policies), drafts.policies, options);
  const receivers = await planReceivers(db, context, acted(found.receivers));
  const errors = [
    ...policies.errors,
    ...rightsErrors(caller, BUDGETS, budgets),
    ...budgetConflicts(budgets, expectationsOf(options, "budget", drafts.budgets)),
    ...rightsErrors(caller, RECEIVERS, receivers.entries),
    ...receivers.errors,
    ...rightsErrors(caller, CLUSTER_MODES, modeEntries),
  ];
  if (errors.length > 0) throw new Refusal(errors);
  const restated = policies.plans.map(({ version }) => version.name);
  if (policies.retired.length > 0) await refuseOrphans(db, requireRole(caller, "OPERATOR"), policies.retired, restated);

  const modes = await planModes(db, modeEntries);
  const result = {
    policies: policies.changes,
    budgets: budgets.map(objectChangeOf),
    receivers: receivers.entries.map(objectChangeOf),
    clusterModes: modeEntries.map(objectChangeOf),
    modeChanges: modes.changes,
    rollouts: [],
    warnings: [drafts, ownership, policies, receivers, modes].flatMap(({ warnings }) => warnings),
  };
  return { policies, budgets, receivers, modes, records: recordsAfter(everything, source), result };
}

function budgetConflicts(entries: readonly Entry[], expected: ReadonlyMap<string, number>): UserError[] {
  return entries.flatMap(({ name, draft, stored }) =>
    draft && stored?.readable !== false ? versionConflict("RemediationBudget", draft, stored, expected.get(name)) : [],
  );
}

/** The policies in force before and just after the apply. A version that goes out in waves is in force nowhere yet. */
export async function rulesAround(
  db: Db,
  { policies }: ConfigurationPlan,
): Promise<Record<"before" | "after", PolicyRules>> {
  const before = await loadFleetRules(db);
  const saved = policies.plans.map(({ version }) => version);
  return { before, after: rulesAfter(before, new Set([...policies.retired, ...saved.map(({ name }) => name)]), saved) };
}

/** For a prune that retires a policy: a heading and a line for each cluster that it leaves with unchecked Machines. */
export async function uncoveredByPrune(db: Db, context: PlanContext, plan: ConfigurationPlan): Promise<Problem[]> {
  if (plan.policies.retired.length === 0) return [];
  const losses = await leftUnchecked(db, requireRole(context.caller, "OPERATOR"), await rulesAround(db, plan));
  if (losses.length === 0) return [];
  const count = losses.reduce((sum, { machineCount }) => sum + machineCount, 0);
  const rest =
    losses.length > LISTED_CLUSTERS ? [`And ${counted(losses.length - LISTED_CLUSTERS, "more cluster")}.`] : [];
  return [
    `The prune leaves ${counted(count, "Machine")} in ${counted(losses.length, "cluster")} that nothing checks.`,
    ...losses.slice(0, LISTED_CLUSTERS).map(lossText),
    ...rest,
  ].map((message) => ({ file: null, line: null, field: "allowUncovered", message, fix: null }));
}
