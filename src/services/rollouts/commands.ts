import { randomUUID } from "node:crypto";
import { type RolloutCommand, commandRollout } from "../../core/rollout/commands.ts";
import type { RolloutRecords, Run } from "../../core/rollout/model.ts";
import { startRollout } from "../../core/rollout/step.ts";
import type { Problem } from "../../manifests/problem.ts";
import type { Db } from "../../store/database.ts";
import { lockPolicies } from "../../store/policies.ts";
import { listRolloutHeads, loadRollouts, lockRollout } from "../../store/rollouts.ts";
import type { Filter } from "../../store/sql.ts";
import { type Caller, type ChangeContext, requireRole, scopeOf } from "../caller.ts";
import { type ChangeOptions, change, type Effects } from "../change.ts";
import { refusal, RequestError } from "../errors.ts";
import { optionalText } from "../inputs.ts";
import { type ManifestInput, type PolicyDraft, readDrafts } from "../policies/drafts.ts";
import { stageVersion } from "../policies/stage.ts";
import { auditedCount, type GateOptions, throughGate } from "../previews/gate.ts";
import { storeRun } from "./commit.ts";
import { loadFleet } from "./fleet.ts";
import { type PlanInput, readLimit, readPlan } from "./plan.ts";
import { confinesRollout } from "./read.ts";

export type StartInput = ManifestInput &
  PlanInput &
  ChangeOptions &
  Filter<{ note: string; expectedVersion: number; allowScopeChange: boolean }>;

export type CommandInput = { id: string } & ChangeOptions &
  GateOptions &
  Filter<{ reason: string; maxNewlyUnhealthy: string }>;

export async function beginRollout(
  context: ChangeContext,
  input: StartInput,
): Promise<{ rollout: RolloutRecords; warnings: Problem[] }> {
  requireRole(context.caller, "OPERATOR");
  const plan = readPlan(input);
  const { draft, warnings } = await readOnePolicy(context.caller, input);
  return change(context, "rolloutStart", input, async (tx, effects) => {
    const staged = await stageVersion(tx, context, draft, input);
    const { name: policyName, version } = staged.version;
    const previousVersion = staged.activeVersion;
    const fleet = await loadFleet(tx, policyName, [version]);
    const given = { id: randomUUID(), policyName, version, previousVersion, plan, startedBy: context.caller.name };
    const run = startRollout(given, fleet, context.now());
    if (run.rollout.stop !== null) throw refusal("INVALID", "waves", run.rollout.stop.reason);
    effects.audit({ subject: `policy/${policyName}`, details: { rolloutId: given.id, version, previousVersion } });
    return { rollout: await commit(tx, effects, null, run), warnings: [...warnings, ...staged.warnings] };
  });
}

async function readOnePolicy(
  caller: Caller,
  input: ManifestInput,
): Promise<{ draft: PolicyDraft; warnings: Problem[] }> {
  const { policies, budgets, warnings } = await readDrafts(caller, input);
  const [draft] = policies;
  if (draft && policies.length === 1 && budgets.length === 0) return { draft, warnings };
  const found = [...policies, ...budgets].map(({ name }) => name).join(", ");
  throw refusal(
    "INVALID",
    "files",
    `A rollout takes one HealthPolicy and nothing else, but the files hold ${found || "none"}.`,
  );
}

const ACTIONS = { pause: "rolloutPause", resume: "rolloutResume", promote: "rolloutPromote", abort: "rolloutAbort" };

export async function directRollout(
  context: ChangeContext,
  kind: RolloutCommand["kind"],
  input: CommandInput,
): Promise<{ rollout: RolloutRecords }> {
  const scope = requireRole(context.caller, "OPERATOR");
  const reason = optionalText(input.reason, "reason");
  const limit = input.maxNewlyUnhealthy ?? null;
  const command: RolloutCommand =
    kind === "resume"
      ? { kind, maxNewlyUnhealthy: limit === null ? null : readLimit(limit, "maxNewlyUnhealthy") }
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
    const { id, policyName, version } = stored.rollout;
    // A halted rollout takes no steps, which is not an absence of workers.
    const steppedAt = stored.rollout.state === "HALTED" ? answer.run.now : stored.steppedAt;
    const store = (): Promise<RolloutRecords> => commit(tx, effects, stored, answer.run, steppedAt);
    // The other commands put a version in force only through a wave's shadow test.
    const { result, condemnedCount } =
      kind === "abort"
        ? await throughGate(tx, { scope, now: context.now }, input, store)
        : { result: await store(), condemnedCount: 0 };
    const details = { rolloutId: id, version, ...command, ...auditedCount(condemnedCount) };
    effects.audit({ subject: `policy/${policyName}`, reason, details });
    return { rollout: result };
  });
}

async function commit(
  tx: Db,
  effects: Effects,
  before: RolloutRecords | null,
  run: Run,
  steppedAt = run.now,
): Promise<RolloutRecords> {
  if (await storeRun(tx, before, run, { steppedAt, nextStepAt: run.now })) effects.bump("rules");
  for (const event of run.events) effects.emit(event);
  effects.wake("rollouts");
  return { rollout: run.rollout, members: run.members };
}
