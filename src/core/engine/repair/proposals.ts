import { exclusionOf } from "../../judge/lifecycle.ts";
import { equal } from "../../equal.ts";
import type { Remediation } from "../../model/remediation.ts";
import type { ClusterContext, RepairContext } from "../state.ts";
import { isHandedOverByOthers, type Tracked } from "../tracked.ts";
import { evidenceAgainst, plannedSteps } from "./planning.ts";
import { close } from "./record.ts";
import { isDue, settingsOf } from "./timing.ts";

/** Closes a repair that has not started once there is no reason left to start it. */
export function followProposal(state: RepairContext, repair: Remediation, machine: Tracked | undefined): void {
  if (state.rules.mode === "OBSERVE") return close(state, repair, "WITHDRAWN", "The cluster is in observe mode.");
  if (machine === undefined) return close(state, repair, "LAPSED", "The proposal lapsed: the Machine is gone.");
  if (state.freshFacts === null || machine.observation.node.kind === "unconfirmed") return;
  const cause = lapseCause(state, repair, machine);
  if (cause !== null) close(state, repair, "LAPSED", `The proposal lapsed: ${cause}.`);
}

function lapseCause(state: ClusterContext, repair: Remediation, machine: Tracked): string | null {
  const { deletingSince } = machine.observation.machine;
  const skippedBy = exclusionOf(machine.observation);
  if (deletingSince !== null) return "the Machine is being deleted";
  if (isHandedOverByOthers(machine)) return "someone else has handed the Machine to its owner";
  if (skippedBy !== null) return `the Machine is left out by ${skippedBy}`;
  const evidence = evidenceAgainst(machine);
  if (repair.evidence.length > 0 && evidence.length === 0) return "the Machine is no longer unhealthy";
  // An approval is for the steps that the person saw.
  if (!equal(repair.steps, plannedSteps(state, machine))) return "its policy now calls for other steps";
  const expiresAt = repair.proposedAt + settingsOf(state, repair).giveUpAfterSeconds * 1000;
  return repair.requestedBy !== null && isDue(state, repair, expiresAt) ? "the request was held for too long" : null;
}
