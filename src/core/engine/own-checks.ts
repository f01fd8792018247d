import type { Braking } from "../brakes/brake.ts";
import { paused } from "../brakes/paused.ts";
import { triggerIf } from "../brakes/trigger-if.ts";
import { earliest, isCondemned } from "../judge/judge.ts";
import { type Check, sourceText } from "../judge/plan.ts";
import type { Instant } from "../model/basics.ts";
import type { OwnCheckAction } from "../model/verdict.ts";
import { timeText } from "../words.ts";
import { isBlocked } from "./situation.ts";
import type { ClusterReader } from "./state.ts";
import type { Tracked } from "./tracked.ts";

// What a cluster's own controller will do with a Machine, which none of our brakes can hold.

/** What keeps that controller from acting on a check. */
export function controllerHolds(state: ClusterReader, machine: Tracked, check: Check): Braking[] {
  const pause = paused({ paused: check.paused || state.cluster.facts?.paused === true });
  const limit = triggerIf({ blockedCheck: isBlocked(state, machine, check) ? check : null });
  return [pause, limit].filter((hold) => hold !== null);
}

/** The check of the cluster's own that will be first to have the Machine repaired, if one is timing it and is free to. */
export function ownCheckAction(state: ClusterReader, machine: Tracked): OwnCheckAction | undefined {
  if (machine.observation.machine.repairer.kind === "none") return undefined;
  let first: { check: Check; at: Instant } | undefined;
  for (const [index, check] of state.planOf(machine).checks.entries()) {
    const verdict = machine.verdict.checks[index];
    if (check.ours || check.source.kind !== "mirrored" || verdict === undefined) continue;
    const at = isCondemned(verdict) ? Number.NEGATIVE_INFINITY : verdict.deadlineAt;
    if (at === null || earliest(first?.at ?? null, at) !== at) continue;
    if (controllerHolds(state, machine, check).length === 0) first = { check, at };
  }
  if (first === undefined) return undefined;
  const { source } = first.check;
  const actsAt = Number.isFinite(first.at) ? first.at : null;
  const when = actsAt === null ? "is about to have it replaced" : `will have it replaced at ${timeText(actsAt)}`;
  const message = `The cluster's own ${sourceText(source)} ${when}, which Fleetmedic cannot hold.`;
  return { name: source.name, actsAt, message };
}
