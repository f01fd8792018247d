import { equal } from "../../core/equal.ts";
import type { Instant } from "../../core/model/basics.ts";
import type { Run } from "../../core/rollout/model.ts";
import { needsSteps, stepRollout } from "../../core/rollout/step.ts";
import { inTransaction } from "../../store/database.ts";
import { direct } from "../../store/direct.ts";
import { appendEvents } from "../../store/event-log.ts";
import { DAY_MS } from "../../store/history-partitions.ts";
import { lockPolicies } from "../../store/policies.ts";
import { bumpRevision } from "../../store/revisions.ts";
import {
  claimDueRollout,
  loadRollouts,
  lockRollout,
  markStepped,
  pruneRollouts,
  type RolloutTimes,
  type StoredRollout,
  validityOf,
  versionsIn,
} from "../../store/rollouts.ts";
import type { Backend } from "../context.ts";
import { changedMembers, storeRun } from "./commit.ts";
import { loadFleet } from "./fleet.ts";
import { measureMembers } from "./measure.ts";

type Dependencies = Pick<Backend, "database" | "now" | "broker">;

const CLAIM_MS = 10_000;
const STEP_EVERY_MS = 500;
const CATCH_UP_EVERY_MS = 2000;
const LONGEST_CONFIRMATION_WAIT_MS = 300_000;
/** A longer wait between steps means that no worker was running. */
const ABSENCE_MS = 60_000;

/** Returns false if no rollout was due. */
export async function stepDueRollout(backend: Dependencies): Promise<boolean> {
  const id = await claimDueRollout(direct(backend.database), backend.now(), backend.now() + CLAIM_MS);
  if (id !== null) await takeStep(backend, id);
  return id !== null;
}

/** Rollouts are kept for as long as the repairs that they explain. */
export function forgetOldRollouts(backend: Pick<Backend, "database" | "now" | "settings">): Promise<void> {
  return pruneRollouts(backend.database, backend.now() - backend.settings.retention.remediationDays * DAY_MS);
}

/**
 * Judging can take seconds, so it holds no lock. Its result is committed in one transaction, and only if nobody has
 * changed the rollout meanwhile. A step that is lost or repeated therefore changes nothing.
 */
export async function takeStep(backend: Dependencies, id: string): Promise<void> {
  const { database } = backend;
  const begunAt = backend.now();
  const [stored] = await loadRollouts(database, [id]);
  if (!stored) return;
  const { policies, suspended } = await validityOf(database, stored.rollout);
  if (suspended || policies.every(({ replaced }) => replaced)) {
    const nextStepAt = suspended ? begunAt + CATCH_UP_EVERY_MS : null;
    return markStepped(database, stored, { steppedAt: begunAt, nextStepAt });
  }
  const current = { ...stored, rollout: { ...stored.rollout, policies } };
  const fleet = await loadFleet(database, versionsIn(current));
  const measures = await measureMembers(backend, current, fleet);
  const idleMs = begunAt - stored.steppedAt;
  // The step's time is when it began to look, so that a soak never ends on evidence from before its end.
  const run = stepRollout(current, { fleet, measures, now: begunAt, absentMs: idleMs > ABSENCE_MS ? idleMs : 0 });
  const times = timesAfter(run, backend.now());
  if (equal(run.rollout, stored.rollout) && changedMembers(stored, run).length === 0) {
    return markStepped(database, stored, times);
  }
  await commitStep(backend, stored, run, times);
}

function timesAfter(run: Run, steppedAt: Instant): RolloutTimes {
  if (!needsSteps(run)) return { steppedAt, nextStepAt: null };
  const { state, endedAt } = run.rollout;
  if (state === "ROLLED_BACK") {
    // Only the record is left to correct, and a cluster may stay down for weeks.
    const waitMs = Math.min(Math.round((steppedAt - (endedAt ?? 0)) / 10), LONGEST_CONFIRMATION_WAIT_MS);
    return { steppedAt, nextStepAt: steppedAt + Math.max(STEP_EVERY_MS, waitMs) };
  }
  const pace = state === "COMPLETED" ? CATCH_UP_EVERY_MS : STEP_EVERY_MS;
  // A large fleet is looked at less often, so that a rollout takes no more than a fifth of a worker's time.
  const wait = run.events.length > 0 ? 0 : Math.min(Math.max(pace, 4 * (steppedAt - run.now)), ABSENCE_MS / 2);
  return { steppedAt, nextStepAt: steppedAt + wait };
}

async function commitStep(backend: Dependencies, stored: StoredRollout, run: Run, times: RolloutTimes): Promise<void> {
  const movedClusters = await inTransaction(backend.database, async (tx) => {
    await lockPolicies(tx);
    if ((await lockRollout(tx, stored.rollout.id)) !== stored.revision) return false;
    if (!equal(await validityOf(tx, stored.rollout), { policies: run.rollout.policies, suspended: false }))
      return false;
    const moved = await storeRun(tx, stored, run, times);
    if (moved) await bumpRevision(tx, "rules");
    await appendEvents(tx, run.events);
    return moved;
  });
  if (movedClusters) backend.broker.wakeups.send("workers");
  if (run.events.length > 0) backend.broker.wakeups.send("events");
  backend.broker.wakeups.send("rollouts");
}
