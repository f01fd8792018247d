import { holdTraits } from "../brakes/index.ts";
import type { Instant } from "../model/basics.ts";
import type { Decision, Verdict } from "../model/verdict.ts";

export interface MachineAssessment {
  verdict: Verdict;
  decision: Decision;
}

const LOSSES = ["REPAIR_LOST", "NEWLY_TIED", "RULES_LOST"] as const;
export type LossEffect = (typeof LOSSES)[number];

/** Worst first. */
export const EFFECTS = ["NEWLY_REPAIRED", "NEWLY_UNHEALTHY", ...LOSSES, "NEWLY_TIMED", "SPARED", "OTHER"] as const;
export type Effect = (typeof EFFECTS)[number];

export function condemns(effect: Effect): boolean {
  return effect === "NEWLY_REPAIRED" || effect === "NEWLY_UNHEALTHY" || effect === "NEWLY_TIMED";
}

export const FIRED = Number.NEGATIVE_INFINITY;
const NEVER = Number.POSITIVE_INFINITY;

/** 2: repaired now. 1: repaired when its turn comes. */
export function repairRank({ action, holds }: Decision): number {
  if (action === "NONE") return 0;
  if (action === "REPAIR" || holds.every(({ code }) => holdTraits(code).preview === "repaired")) return 2;
  return holds.every(({ code }) => holdTraits(code).preview !== "held") ? 1 : 0;
}

/** When the first of its rules fires. */
export function firesAt({ checks }: Verdict, rules: "any" | "repairing"): Instant {
  let earliest = NEVER;
  for (const { findings } of checks) {
    for (const { alertOnly, fired, deadlineAt } of findings) {
      if (rules === "any" || !alertOnly) earliest = Math.min(earliest, fired ? FIRED : (deadlineAt ?? NEVER));
    }
  }
  return earliest;
}

/** How `after` is worse for the Machine than `before`; null if it is not. */
export function worsening(before: MachineAssessment, after: MachineAssessment): Effect | null {
  if (repairRank(after.decision) > repairRank(before.decision)) return "NEWLY_REPAIRED";
  // Both are compared, or a rule that only alerted would hide one that repairs.
  const [any, repairing] = [firesSooner(before, after, "any"), firesSooner(before, after, "repairing")];
  if (any === null && repairing === null) return null;
  return any === FIRED || repairing === FIRED ? "NEWLY_UNHEALTHY" : "NEWLY_TIMED";
}

/** When `after` fires, if that is sooner. */
function firesSooner(before: MachineAssessment, after: MachineAssessment, rules: "any" | "repairing"): Instant | null {
  const at = firesAt(after.verdict, rules);
  return at < firesAt(before.verdict, rules) ? at : null;
}

function holdCodes({ holds }: Decision): string {
  return holds.map(({ code }) => code).join();
}

function actions({ steps }: Decision): string {
  return steps.map(({ action }) => action).join();
}

/** Null where nothing differs but the wording or the version named. */
export function effectOf(before: MachineAssessment, after: MachineAssessment): Effect | null {
  const harm = worsening(before, after);
  if (harm !== null) return harm;
  if (worsening(after, before) !== null) return "SPARED";
  const same =
    before.verdict.state === after.verdict.state &&
    before.verdict.reason === after.verdict.reason &&
    before.decision.action === after.decision.action &&
    holdCodes(before.decision) === holdCodes(after.decision) &&
    actions(before.decision) === actions(after.decision);
  return same ? null : "OTHER";
}
