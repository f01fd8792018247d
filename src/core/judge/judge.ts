import type { Instant } from "../model/basics.ts";
import type { ClusterFacts, Observation } from "../model/facts.ts";
import { type CheckVerdict, type Finding, MACHINE_STATES, type MachineState, type Verdict } from "../model/verdict.ts";
import { FINDING_REASONS } from "../rules/index.ts";
import { REASONS } from "../rules/kind.ts";
import { examine, type JudgeInput } from "./findings.ts";
import { type Lifecycle, lifecycleOf } from "./lifecycle.ts";
import { clockWarnings, onOurClock } from "./node-clock.ts";
import type { Check, Plan } from "./plan.ts";
import { isNodeless } from "./quorum.ts";

const QUIET_MESSAGES: Record<MachineState, string> = {
  UNHEALTHY: "It is unhealthy.",
  UNKNOWN: "Its Node is missing from our view, and no live read has confirmed that.",
  SUSPECT: "A timer is running.",
  PENDING: "It has no Node yet.",
  DELETING: "It is being deleted.",
  HEALTHY: "No rule matches.",
  SKIPPED: "It is left out of every check.",
  UNCHECKED: "No policy or check selects it.",
};

export interface Judgement {
  /** Its `checks` are in the order of the plan's. */
  verdict: Omit<Verdict, "sinceAt">;
  /** When the passing of time alone next changes it. */
  changesAt: Instant | null;
}

export function judge(plan: Plan, given: JudgeInput): Judgement {
  const observation = readable(given.observation, given.facts);
  const subject = observation === given.observation ? given : { ...given, observation };
  const corrected = onOurClock(observation, given.memory.restamped);
  const ownSubject = corrected === observation ? subject : { ...subject, observation: corrected };
  const lifecycle = lifecycleOf(observation, given.memory);
  const ofClock = clockWarnings(observation.node);
  let changesAt: Instant | null = null;
  const checks = plan.checks.map((check): CheckVerdict => {
    const exempt = exemption(check, observation, lifecycle);
    if (exempt !== null) return { ...check.healthy, ...exempt };
    const { findings, warnings, lapsesAt } = examine(check, check.ours ? ownSubject : subject);
    warnings.push(...ofClock);
    const nextAt = nextDeadline(findings);
    changesAt = earliest(changesAt, earliest(lapsesAt, nextAt === null ? null : nextAt + 1));
    return checkVerdict(check, observation, findings, warnings);
  });
  return { verdict: headline(checks, observation, lifecycle, ofClock), changesAt };
}

/**
 * The verdict of a Machine that a check is not to examine. A check that the cluster enforces knows of no phases, and its
 * verdict is reported as it is. Nor does a leaving Node change its Machine's verdict: a brake holds that repair.
 */
function exemption(
  check: Check,
  { machine }: Observation,
  { phase }: Lifecycle,
): Pick<CheckVerdict, "state" | "reason"> | null {
  if (machine.skippedBy !== null || (phase === "EXCLUDED" && check.ours)) return { state: "SKIPPED", reason: null };
  if (phase === "POWERED_OFF") return { state: "SKIPPED", reason: "PoweredOff" };
  return phase === "LEAVING" && machine.standIn ? { state: "DELETING", reason: null } : null;
}

export function judgeStale(plan: Plan): Judgement {
  const checks = plan.checks.map((check): CheckVerdict => ({ ...check.healthy, state: "UNKNOWN" }));
  const message = "Our view of its cluster is stale.";
  return { verdict: { state: "UNKNOWN", reason: null, message, deadlineAt: null, checks }, changesAt: null };
}

/** The findings that call for a repair. */
export function condemning(check: CheckVerdict): Finding[] {
  return check.findings.filter(condemns);
}

export function isCondemned(check: CheckVerdict): boolean {
  return check.findings.some(condemns);
}

/** Healthy but for `alertOnly` rules, which neither use up a limit nor stand in the way of a recovery. */
export function isSound(check: CheckVerdict, { machine, node }: Observation): boolean {
  if (machine.handOver?.countsAsUnhealthy) return false;
  if (check.findings.length === 0) return check.state === "HEALTHY";
  return (
    node.kind === "present" && machine.deletingSince === null && check.findings.every(({ alertOnly }) => alertOnly)
  );
}

export function earliest(a: Instant | null, b: Instant | null): Instant | null {
  return a === null || (b !== null && b < a) ? b : a;
}

function condemns(finding: Finding): boolean {
  return finding.fired && !finding.alertOnly;
}

/** Until the control plane is initialised there are no Nodes to read. */
function readable(observation: Observation, facts: ClusterFacts): Observation {
  const { kind } = observation.node;
  if (facts.controlPlaneInitializedAt !== null || kind === "awaited") return observation;
  if (kind === "deleted" && facts.deletedNodeOutranksGates) return observation;
  return { machine: observation.machine, node: { kind: "awaited" } };
}

function nextDeadline(findings: Finding[]): Instant | null {
  return findings.reduce<Instant | null>((at, each) => (each.fired ? at : earliest(at, each.deadlineAt)), null);
}

function checkVerdict(check: Check, observation: Observation, findings: Finding[], failures: string[]): CheckVerdict {
  const state = stateOf(check, observation, findings);
  if (state === "HEALTHY" && failures.length === 0) return check.healthy;
  const condemned = findings.some(condemns);
  return {
    source: check.source,
    state,
    reason: state === "UNHEALTHY" ? reasonOf(findings.filter(condemned ? condemns : ({ fired }) => fired)) : null,
    deadlineAt: condemned ? null : nextDeadline(findings),
    findings,
    warnings: failures.length === 0 ? check.healthy.warnings : [...check.healthy.warnings, ...failures],
  };
}

function reasonOf(fired: Finding[]): string | null {
  return REASONS.find((reason) => fired.some(({ kind }) => FINDING_REASONS.get(kind) === reason)) ?? null;
}

function stateOf(check: Check, { machine, node }: Observation, findings: Finding[]): MachineState {
  if (findings.some((finding) => finding.fired)) return "UNHEALTHY";
  if (machine.deletingSince !== null) return "DELETING";
  if (node.kind === "unconfirmed") return "UNKNOWN";
  const upWithoutNode = check.ours && isNodeless(machine) && machine.infrastructureReadyAt !== null;
  if (machine.creating || (node.kind === "awaited" && !upWithoutNode)) return "PENDING";
  if (findings.length > 0) return "SUSPECT";
  return node.kind === "present" || upWithoutNode ? "HEALTHY" : "PENDING";
}

function headline(
  checks: CheckVerdict[],
  observation: Observation,
  lifecycle: Lifecycle,
  warnings: readonly string[],
): Judgement["verdict"] {
  let worst = checks[0];
  if (worst === undefined) {
    return { state: "UNCHECKED", reason: null, message: QUIET_MESSAGES.UNCHECKED, deadlineAt: null, checks };
  }
  let deadlineAt: Instant | null = null;
  for (const check of checks) {
    if (MACHINE_STATES.indexOf(check.state) < MACHINE_STATES.indexOf(worst.state)) worst = check;
    deadlineAt = earliest(deadlineAt, check.deadlineAt);
  }
  const { state, reason } = worst;
  const told = messageOf(worst, observation, lifecycle);
  const message = state === "HEALTHY" && warnings.length > 0 ? [told, ...warnings].join(" ") : told;
  return { state, reason, message, deadlineAt: state === "UNHEALTHY" ? worst.deadlineAt : deadlineAt, checks };
}

function messageOf({ state, findings }: CheckVerdict, { machine, node }: Observation, lifecycle: Lifecycle): string {
  if (machine.skippedBy !== null) return `It is left out of every check by ${machine.skippedBy}.`;
  if (state === "SKIPPED" || state === "DELETING") return lifecycle.message;
  if (state === "PENDING" && findings.length === 0 && node.kind === "present") return lifecycle.message;
  if (findings.length === 0 || state === "UNKNOWN") return QUIET_MESSAGES[state];
  const told = state === "UNHEALTHY" ? findings.filter((finding) => finding.fired) : findings;
  return told.reduce(
    (text, { message }) => (text.includes(message) ? text : text ? `${text} ${message}` : message),
    "",
  );
}
