import { randomUUID } from "node:crypto";
import type { RolloutPlan, RolloutPolicy, RolloutRecords } from "../../core/rollout/model.ts";
import { startRollout } from "../../core/rollout/step.ts";
import type { Db } from "../../store/database.ts";
import { insertVersions } from "../../store/policies.ts";
import type { ActorContext } from "../caller.ts";
import type { Effects } from "../change.ts";
import { refusal } from "../errors.ts";
import type { PolicyPlan } from "../policies/plan.ts";
import { commitRun } from "./commit.ts";
import { loadFleet } from "./fleet.ts";

/** Each step reads where every cluster stands with every one of them. */
const MAX_POLICIES = 500;

/**
 * Stores the planned versions and starts one rollout that carries them all, in the caller's transaction. `plans` come
 * from a `planPolicies` that found no error, which has checked the caller's rights and holds the policies' lock.
 */
export async function rollOutVersions(
  tx: Db,
  context: ActorContext,
  effects: Effects,
  plans: readonly PolicyPlan[],
  plan: RolloutPlan,
): Promise<RolloutRecords> {
  const policies = plans.map(
    ({ version: { name, version }, existing }): RolloutPolicy => ({
      name,
      version,
      previousVersion: existing?.active?.version ?? null,
    }),
  );
  const [first, ...rest] = policies;
  if (first === undefined || policies.length > MAX_POLICIES) {
    throw refusal("INVALID", "files", `A rollout takes from 1 to ${MAX_POLICIES} policies, not ${policies.length}.`);
  }
  await insertVersions(
    tx,
    plans.filter(({ created }) => created).map(({ version }) => version),
  );
  const fleet = await loadFleet(tx, new Map(policies.map(({ name, version }) => [name, [version]])));
  const id = randomUUID();
  const run = startRollout(
    { id, policies: [first, ...rest], plan, startedBy: context.caller.name },
    fleet,
    context.now(),
  );
  if (run.rollout.stop !== null) throw refusal("INVALID", "waves", run.rollout.stop.reason);
  for (const { name, ...versions } of policies) {
    effects.audit({ subject: `policy/${name}`, details: { rolloutId: id, ...versions } });
  }
  return commitRun(tx, effects, null, run);
}
