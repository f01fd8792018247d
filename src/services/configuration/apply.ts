import type { RolloutRecords } from "../../core/rollout/model.ts";
import { counted } from "../../core/words.ts";
import type { Problem } from "../../manifests/problem.ts";
import type { Db } from "../../store/database.ts";
import { saveRecords } from "../../store/manifest-records.ts";
import { archivePolicies, lockPolicies } from "../../store/policies.ts";
import { lockEveryRegistration } from "../../store/registrations.ts";
import { type Caller, type CredentialsContext, requireRole } from "../caller.ts";
import { change, type Effects } from "../change.ts";
import { Refusal } from "../errors.ts";
import { type HandBackOptions, throughHandBack } from "../guard/hand-back.ts";
import { readNote } from "../inputs.ts";
import { type EditInput, storePlans } from "../policies/apply.ts";
import { type AppliedManifests, announcePolicies } from "../policies/changes.ts";
import { type Drafts, type ManifestInput, NO_DRAFTS, readDrafts } from "../policies/drafts.ts";
import type { EditOptions } from "../policies/plan.ts";
import { condemnedBy, throughGate } from "../previews/gate.ts";
import { rollOutVersions } from "../rollouts/start.ts";
import { storeBudgets } from "./budgets.ts";
import { storeModes } from "./cluster-modes.ts";
import { type ConfigurationPlan, planConfiguration, rulesAround, uncoveredByPrune } from "./plan.ts";
import { storeReceivers } from "./receivers.ts";
import type { SourceOptions } from "./sources.ts";

type DiffInput = ManifestInput & SourceOptions;
type ApplyInput = DiffInput & EditOptions & EditInput & HandBackOptions & { allowUncovered?: boolean | null };

export async function readConfiguration(caller: Caller, input: DiffInput): Promise<Drafts> {
  return input.files.length === 0 && input.pruneAll ? NO_DRAFTS : readDrafts(caller, input);
}

/** Stores all that the files hold and retires what a prune finds lacking, in one transaction, or does none of it. */
export async function applyManifests(context: CredentialsContext, input: ApplyInput): Promise<AppliedManifests> {
  requireRole(context.caller, "OPERATOR");
  const drafts = await readConfiguration(context.caller, input);
  const note = readNote(input.note);
  return change(context, "manifestsApply", input, async (tx, effects) => {
    // Before the policies' lock, which is the order of every edit of a cluster's settings.
    if (drafts.clusterModes.length > 0 || input.prune) await lockEveryRegistration(tx);
    await lockPolicies(tx);
    const plan = await planConfiguration(tx, context, drafts, input);
    const uncovered = await uncoveredByPrune(tx, context, plan);
    if (uncovered.length > 0 && !input.allowUncovered) {
      const errors = withFix(uncovered, "Nothing was changed. If that is meant, pass --allow-uncovered.");
      throw new Refusal(errors.map((problem) => ({ code: "REFUSED", ...problem })));
    }
    const reach = { registrationNames: plan.modes.changes.length > 0 ? null : [], now: context.now };
    const handedBack = await throughHandBack(tx, reach, input, () => putInForce(tx, context, effects, plan, input));
    const notices = [...handedBack.result, ...handedBack.notices];
    const rollouts: RolloutRecords[] = [];
    for (const { plans, plan: waves } of plan.policies.rollouts) {
      rollouts.push(await rollOutVersions(tx, context, effects, plans, waves));
    }
    await storeReceivers(tx, context, effects, plan.receivers);
    await saveRecords(tx, plan.records);
    for (const { kind, name, source, labels, rollout } of plan.records) {
      effects.audit({ subject: `manifest/${kind}/${name}`, reason: note, details: { source, labels, rollout } });
    }
    await storeBudgets(tx, context.caller, effects, plan.budgets, note);
    return { ...plan.result, rollouts, warnings: [...plan.result.warnings, ...uncovered, ...notices.map(remark)] };
  });
}

/** Policies, prunes and modes pass the gate as one edit. Returns what it says of the repairs that start. */
async function putInForce(
  tx: Db,
  context: CredentialsContext,
  effects: Effects,
  { policies, modes }: ConfigurationPlan,
  input: ApplyInput,
): Promise<string[]> {
  const note = readNote(input.note);
  const write = async (): Promise<void> => {
    await storePlans(tx, policies.plans);
    if (policies.retired.length > 0) await archivePolicies(tx, policies.retired, context.now());
    await storeModes(tx, effects, modes, note);
  };
  const reach = { scope: requireRole(context.caller, "OPERATOR"), now: context.now };
  const atOnce = new Set([...policies.retired, ...policies.plans.map(({ version }) => version.name)]);
  if (atOnce.size === 0 && !modes.changes.some(({ to }) => to === "ENFORCE")) return write().then(() => []);
  // Nobody reads a pipeline's warnings, so the repairs that a new mode starts count against the allowance.
  const { condemnedCount, notices } = await throughGate(tx, reach, { ...input, countStarting: true }, write);
  announcePolicies(
    context,
    effects,
    policies.changes.filter(({ name }) => atOnce.has(name)),
    note,
    condemnedCount,
  );
  return notices;
}

/**
 * What an apply would do for someone with the rights for it. The caller is treated as an admin of just the clusters
 * that it may view, so it learns nothing of any other. Outside a transaction, it holds no lock and writes nothing.
 */
export async function diffManifests(context: CredentialsContext, input: DiffInput): Promise<AppliedManifests> {
  const scope = requireRole(context.caller, "VIEWER");
  const grants = context.caller.grants.map((grant) => ({ ...grant, role: "ADMIN" as const }));
  const supposed = { ...context, caller: { ...context.caller, grants } };
  const { database, now } = context;
  const drafts = await readConfiguration(context.caller, input);
  const plan = await planConfiguration(database, supposed, drafts, { ...input, allowScopeChange: true });
  const uncovered = withFix(await uncoveredByPrune(database, supposed, plan), "Applying it needs --allow-uncovered.");
  const modes = new Map(plan.modes.changes.map(({ clusterId, to }) => [clusterId, to]));
  const { after } = await rulesAround(database, plan);
  const { count, lines } = await condemnedBy(database, { scope, now, caller: context.caller.name }, after, modes);
  const heading = `This newly condemns ${counted(count, "Machine")} in enforcing clusters.`;
  const condemned =
    count === 0 ? [] : withFix([heading, ...lines].map(remark), `Applying it needs --allow-condemned ${count}.`);
  return { ...plan.result, warnings: [...plan.result.warnings, ...uncovered, ...condemned] };
}

function remark(message: string): Problem {
  return { file: null, line: null, field: null, message, fix: null };
}

/** The first problem heads the others. */
function withFix(problems: readonly Problem[], fix: string): Problem[] {
  return problems.map((problem, index) => (index === 0 ? { ...problem, fix } : problem));
}
