import { ANY_BUDGET } from "../../brakes/budget.ts";
import { applyBrakes } from "../../brakes/index.ts";
import { isOverriddenById } from "../../brakes/operator-hold.ts";
import { holdKey, isOverridden, overriddenBy } from "../../brakes/overrides.ts";
import type { Remediation } from "../../model/remediation.ts";
import type { Hold } from "../../model/verdict.ts";
import { situationOf } from "../situation.ts";
import type { RepairContext } from "../state.ts";
import type { Tracked } from "../tracked.ts";
import { amend } from "./record.ts";

/** An override covers the holds that there were when it was given, each for as long as it lasts without a break. */
export function narrowOverrides(state: RepairContext, repair: Remediation, machine: Tracked): Remediation {
  const given = overriddenBy(repair);
  if (given.length === 0 || state.freshFacts === null) return repair;
  const situations = repair.steps.map((step) => ({ ...situationOf(state, machine, step), overridden: [] }));
  const atStart = situations.slice(0, 1).flatMap((situation) => applyBrakes(situation, "start"));
  const holds = [...atStart, ...situations.flatMap((situation) => applyBrakes(situation, "write"))];
  const isCovered = (hold: Hold): boolean => isOverridden(hold, given);
  // An operator hold never comes back under its id, and its news may not have reached us yet.
  const byId = given.filter((key) => isOverriddenById(key) && key.includes("/"));
  // Only a claim shows whether a budget has run out, so that override lasts for a claim that is about to be put.
  const claiming = repair.startedAt === null && given.includes(ANY_BUDGET) && atStart.every(isCovered);
  const overridden = [
    ...new Set([...byId, ...holds.filter(isCovered).map(holdKey), ...(claiming ? [ANY_BUDGET] : [])]),
  ];
  return amend(state, repair, { memory: { overridden } });
}
