import type { Instant } from "../model/basics.ts";
import type { Observation } from "../model/facts.ts";
import type { Finding, Verdict } from "../model/verdict.ts";
import { clockWarnings } from "./node-clock.ts";

/** A timer runs afresh after an outage or a gap in our view, though the condition has been bad all along. */
function changedAt({ machine, node }: Observation, { kind, subject }: Finding): Instant | null {
  const ofNode = node.kind === "present" && clockWarnings(node).length === 0 ? node.facts.conditions : [];
  const conditions = kind === "NODE_CONDITION" ? ofNode : kind === "MACHINE_CONDITION" ? machine.conditions : [];
  return conditions.find(({ type }) => type === subject)?.lastTransitionAt ?? null;
}

/** When what is wrong with a Machine began, which may be long before its verdict said so. Null if nothing is. */
export function faultStartOf(verdict: Verdict, observation: Observation): Instant | null {
  if (verdict.state !== "UNHEALTHY" && verdict.state !== "SUSPECT") return null;
  const findings = verdict.checks.flatMap((check) => check.findings);
  const starts = findings
    .filter(({ fired }) => fired || verdict.state === "SUSPECT")
    .flatMap((finding) => [finding.sinceAt, changedAt(observation, finding)]);
  return Math.min(verdict.sinceAt, ...starts.filter((at) => at !== null));
}
