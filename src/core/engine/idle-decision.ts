import { coverageKindOf, coverageOf } from "../coverage.ts";
import { isNodeReady } from "../judge/match.ts";
import { sourceText } from "../judge/plan.ts";
import type { Decision } from "../model/verdict.ts";
import type { ClusterReader } from "./state.ts";
import { NO_DECISION, type Tracked } from "./tracked.ts";

const NODE_TROUBLE = {
  present: "Its Node is not Ready",
  awaited: "It has no Node",
  deleted: "Its Node has been deleted",
  unconfirmed: "Its Node is missing",
};

/** The decision where no check calls for a repair. That says nothing of the Machine's health unless one is looking. */
export function idleDecision(state: ClusterReader, machine: Tracked): Decision {
  const kind = coverageKindOf(machine);
  const { node } = machine.observation;
  if (kind !== "NONE" && (kind !== "EXEMPT" || isNodeReady(node)))
    return outrankedDecision(state, machine) ?? NO_DECISION;
  const outlook = isNodeReady(node)
    ? "It would not be repaired if it failed."
    : `${NODE_TROUBLE[node.kind]}, and nothing will repair it.`;
  const cause = kind === "NONE" && isSwitchedOff(state, machine) ? ` ${SWITCHED_OFF}` : "";
  return { ...NO_DECISION, message: `${outlook} ${coverageOf(machine).message}${cause}` };
}

/** A dead Node that its cluster's own check would have repaired must not read as needing nothing. */
function outrankedDecision(state: ClusterReader, machine: Tracked): Decision | null {
  const { node } = machine.observation;
  if (machine.verdict.state !== "HEALTHY" || node.kind !== "present" || isNodeReady(node)) return null;
  const { policies, standby } = state.planOf(machine);
  const [[policy], [check]] = [policies, standby];
  if (policy === undefined || check === undefined) return null;
  const cause = `HealthPolicy ${policy.name} has no rule for that, and outranks the guarded ${sourceText(check.source)}.`;
  return { ...NO_DECISION, message: `${NODE_TROUBLE.present}, and nothing will repair it. ${cause}` };
}

const SWITCHED_OFF = "Its Cluster's topology switches its health check off, and with it any class default.";

function isSwitchedOff({ cluster }: ClusterReader, { observation }: Tracked): boolean {
  const { topologyPart } = observation.machine;
  if (topologyPart === null) return false;
  const name = topologyPart.kind === "controlPlane" ? null : topologyPart.name;
  return cluster.facts?.topology?.parts.find((part) => part.name === name)?.relation === "disables";
}
