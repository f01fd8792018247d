import { equal } from "../../core/equal.ts";
import type { IntOrPercent } from "../../core/model/basics.ts";
import { type Allowances, type RolloutCommand, commandRollout } from "../../core/rollout/commands.ts";
import type { RolloutRecords } from "../../core/rollout/model.ts";
import type { Problem } from "../../manifests/problem.ts";
import { saveRecords } from "../../store/manifest-records.ts";
import { lockPolicies } from "../../store/policies.ts";
import { listRolloutHeads, loadRollouts, lockRollout } from "../../store/rollouts.ts";
import type { Filter } from "../../store/sql.ts";
import { type ChangeContext, requireRole, scopeOf } from "../caller.ts";
import { type ChangeOptions, change } from "../change.ts";
import { compare } from "../configuration/entries.ts";
import { POLICIES } from "../configuration/policies.ts";
import { checkSource, recordsAfter } from "../configuration/sources.ts";
import { Refusal, refusal, RequestError } from "../errors.ts";
import { optionalText } from "../inputs.ts";
import type { EditedPolicy } from "../policies/advice.ts";
import { type ManifestInput, type PolicyDraft, readDrafts } from "../policies/drafts.ts";
import { type EditOptions, planPolicies } from "../policies/plan.ts";
import { auditedCount, type GateOptions, throughGate } from "../previews/gate.ts";
import { commitRun } from "./commit.ts";
import { type PlanInput, planInputOf, readLimit, readPlan } from "./plan.ts";
import { confinesRollout } from "./read.ts";
import { rollOutVersions } from "./start.ts";

export type StartInput = ManifestInput & PlanInput & ChangeOptions & EditOptions & Filter<{ expectedVersion: number }>;

export type CommandInput = { id: string } & ChangeOptions &
  GateOptions &
  Filter<{ reason: string; maxNewlyUnhealthy: string; maxLosingRepairs: string }>;

export interface StartedRollout {
  rollout: RolloutRecords;
  warnings: Problem[];
  /** What its completion would change, for advice. */
  policies: EditedPolicy[];
}

export async function beginRollout(context: ChangeContext, input: StartInput): Promise<StartedRollout> {
  requireRole(context.caller, "OPERATOR");
  const { policies, budgets, receivers, clusterModes, warnings } = await readDrafts(context.caller, input);
  const plan = readPlan({
    ...manifestPlanOf(policies),
    ...Object.fromEntries(Object.entries(input).filter(([, value]) => value != null)),
  });
  const others = [...budgets, ...receivers, ...clusterModes];
  if (others.length > 0) {
    const found = others.map(({ name }) => name).join(", ");
    throw refusal("INVALID", "files", `A rollout takes only HealthPolicies, but the files also hold ${found}.`);
  }
  const options = { ...input, expectedVersions: expectationsIn(input, policies) };
  return change(context, "rolloutStart", input, async (tx, effects) => {
    const planned = await planPolicies(tx, context, policies, options);
    if (planned.errors.length > 0) throw new Refusal(planned.errors);
    const entries = await compare(tx, context.caller, POLICIES, policies, []);
    const rollout = await rollOutVersions(tx, context, effects, planned.plans, plan);
    const edited = planned.plans.map(({ version: { name, version, spec }, existing }) => ({
      name,
      version,
      before: existing?.active?.spec ?? null,
      after: spec,
    }));
    await saveRecords(tx, recordsAfter(entries, null));
    return {
      rollout,
      warnings: [...warnings, ...checkSource(entries, {}).warnings, ...planned.warnings],
      policies: edited,
    };
  });
}

/** The files' own `spec.rollout` stands for whatever the request leaves out. */
function manifestPlanOf(drafts: readonly PolicyDraft[]): PlanInput {
  const [first = {}, ...rest] = drafts.flatMap(({ extras }) => extras?.rollout ?? []);
  if (rest.every((each) => equal(each, first))) return planInputOf(first);
  throw refusal("INVALID", "files", "The policies' spec.rollout differ. Apply the files, or start a rollout for each.");
}

function expectationsIn(input: StartInput, drafts: readonly PolicyDraft[]): EditOptions["expectedVersions"] {
  const version = input.expectedVersion ?? null;
  if (version === null) return input.expectedVersions;
  if (drafts.length > 1 || input.expectedVersions) {
    throw refusal("INVALID", "expectedVersion", "expectedVersion is for one policy. Give only expectedVersions.");
  }
  return drafts.map(({ name }) => ({ policy: name, version }));
}

const ACTIONS = { pause: "rolloutPause", resume: "rolloutResume", promote: "rolloutPromote", abort: "rolloutAbort" };

export async function directRollout(
  context: ChangeContext,
  kind: RolloutCommand["kind"],
  input: CommandInput,
): Promise<{ rollout: RolloutRecords }> {
  const scope = requireRole(context.caller, "OPERATOR");
  const reason = optionalText(input.reason, "reason");
  const allowance = (field: keyof Allowances): IntOrPercent | undefined => {
    const text = input[field] ?? null;
    return text === null ? undefined : readLimit(text, field);
  };
  const command: RolloutCommand =
    kind === "resume"
      ? { kind, maxNewlyUnhealthy: allowance("maxNewlyUnhealthy"), maxLosingRepairs: allowance("maxLosingRepairs") }
      : { kind };
  return change(context, ACTIONS[kind], input, async (tx, effects) => {
    await lockPolicies(tx);
    await lockRollout(tx, input.id);
    const [head] = await listRolloutHeads(tx, { ids: [input.id] });
    const [stored] = await loadRollouts(tx, [input.id]);
    if (!head || !stored || !confinesRollout(scopeOf(context.caller, "VIEWER"), head)) {
      throw refusal("NOT_FOUND", "id", "There is no such rollout.");
    }
    if (!confinesRollout(scope, head))
      throw new RequestError("FORBIDDEN", "This needs the operator role on the rollout's clusters.");
    const answer = commandRollout(stored, command, context.caller.name, context.now());
    if (answer.kind === "refused") throw refusal("WRONG_STATE", "id", answer.reason);
    // A halted rollout takes no steps, which is not an absence of workers.
    const steppedAt = stored.rollout.state === "HALTED" ? answer.run.now : stored.steppedAt;
    const store = (): Promise<RolloutRecords> => commitRun(tx, effects, stored, answer.run, steppedAt);
    // The other commands put a version in force only through a wave's shadow test.
    const { result, condemnedCount } =
      kind === "abort"
        ? await throughGate(tx, { scope, now: context.now }, input, store)
        : { result: await store(), condemnedCount: 0 };
    for (const { name, version } of stored.rollout.policies) {
      const details = { rolloutId: input.id, version, ...command, ...auditedCount(condemnedCount) };
      effects.audit({ subject: `policy/${name}`, reason, details });
    }
    return { rollout: result };
  });
}
