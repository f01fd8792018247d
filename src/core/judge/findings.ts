import type { Instant } from "../model/basics.ts";
import type { ClusterFacts, Observation } from "../model/facts.ts";
import type { MachineMemory, RuleTimer } from "../model/memory.ts";
import type { Finding, FindingKind } from "../model/verdict.ts";
import type { Rule } from "../policy/rules.ts";
import { lagSecondsOf } from "../rules/index.ts";
import type { Match } from "../rules/kind.ts";
import { conditionText, sentence } from "../words.ts";
import { findCondition, isNodeReady } from "./match.ts";
import type { Check } from "./plan.ts";
import { isNodeless } from "./quorum.ts";
import { timerKeyOf, windowClearsAt, windowDeadline } from "./timers.ts";

export interface JudgeInput {
  observation: Observation;
  facts: ClusterFacts;
  memory: MachineMemory;
  now: Instant;
}

export interface Examination {
  findings: Finding[];
  warnings: string[];
  /** When a finding that rests on past bad time alone will lapse. */
  lapsesAt: Instant | null;
}

/** Applies one check's rules in Cluster API's order. */
export function examine(check: Check, subject: JudgeInput): Examination {
  const { machine, node } = subject.observation;
  const { facts } = subject;
  const result: Examination = { findings: [], warnings: [], lapsesAt: null };
  if (machine.remediationRequested) {
    result.findings.push(
      immediate("REMEDIATE_ANNOTATION", "remediate annotation", "Its repair was requested by annotation."),
    );
    return result;
  }
  if (machine.failure !== null) {
    result.findings.push(
      immediate("MACHINE_FAILURE", "Machine failure", sentence(`The Machine has failed: ${machine.failure}`)),
    );
  }
  const open =
    facts.infrastructureReadyAt !== null && (facts.controlPlaneInitializedAt !== null || machine.controlPlane !== null);
  if (open && !machine.creating) for (const rule of check.ruleSet.rules) applyRule(check, rule, subject, result);
  if (node.kind === "deleted" && (open || facts.deletedNodeOutranksGates))
    result.findings.push(deletedNode(check, subject));
  if (isStartingUp(check, subject.observation) && open && check.ruleSet.startupTimeoutSeconds > 0) {
    result.findings.push(awaitedNode(check, subject));
  }
  return result;
}

function isStartingUp(check: Check, { machine, node }: Observation): boolean {
  if (machine.startupSince === null) return false;
  if (node.kind === "awaited") return !(check.ours && isNodeless(machine));
  // With its Node Ready, the Machine may be waiting only for its controller, which is no fault of its own.
  return machine.creating === true && node.kind === "present" && !(check.ours && isNodeReady(node));
}

type FindingTiming = Pick<Finding, "sinceAt" | "timeoutSeconds" | "deadlineAt" | "fired">;

const AT_ONCE: FindingTiming = { sinceAt: null, timeoutSeconds: 0, deadlineAt: null, fired: true };

function findingOf(
  rule: Rule,
  message: string,
  { sinceAt, timeoutSeconds, deadlineAt, fired }: FindingTiming,
): Finding {
  const { kind, label, subject, alertOnly } = rule;
  return { kind, rule: label, subject, message, sinceAt, timeoutSeconds, deadlineAt, fired, alertOnly };
}

function applyRule(check: Check, rule: Rule, subject: JudgeInput, result: Examination): void {
  const match = rule.match(subject.observation);
  if (match.kind === "error") result.warnings.push(match.message);
  if (match.kind === "bad")
    result.findings.push(findingOf(rule, match.message, ruleTiming(check, rule, match, subject)));
  if (match.kind !== "good" || rule.withinSeconds === null) return;

  // A Node that flaps stays unhealthy through its good moments, or each of them would withdraw its repair.
  const { timeoutSeconds, withinSeconds } = rule;
  const past = subject.memory.timers?.[timerKeyOf(rule)]?.past ?? [];
  const clearsAt = windowClearsAt(past, timeoutSeconds * 1000, withinSeconds * 1000);
  if (clearsAt === null || subject.now >= clearsAt) return;
  const message = `${rule.subject} is good now, but was bad for more than ${timeoutSeconds} of the last ${withinSeconds} seconds.`;
  result.findings.push(
    findingOf(rule, message, { sinceAt: past[0]?.[0] ?? null, timeoutSeconds, deadlineAt: null, fired: true }),
  );
  result.lapsesAt = Math.min(result.lapsesAt ?? clearsAt, clearsAt);
}

function ruleTiming(
  check: Check,
  rule: Rule,
  { stamp, dueAt }: Match & { kind: "bad" },
  subject: JudgeInput,
): FindingTiming {
  if (check.sharedTimeoutSeconds !== null) return sharedTiming(check.sharedTimeoutSeconds, subject);
  const { timeoutSeconds, withinSeconds } = rule;
  if (dueAt === null) return { sinceAt: stamp, timeoutSeconds, deadlineAt: null, fired: false };
  if (dueAt !== undefined) {
    const afreshSeconds = Math.max(timeoutSeconds, lagSecondsOf(rule.kind));
    return { ...timing(check, subject, stamp, afreshSeconds, dueAt), timeoutSeconds };
  }
  if (rule.timerKey === null && (stamp !== null || !check.ours)) {
    // Cluster API reads a missing time as the distant past.
    return timing(check, subject, stamp, timeoutSeconds, (stamp ?? 0) + timeoutSeconds * 1000);
  }
  const timer: RuleTimer | undefined = subject.memory.timers?.[timerKeyOf(rule)];
  const sinceAt = timer?.sinceAt ?? subject.now;
  if (timeoutSeconds === 0) return { sinceAt, timeoutSeconds, deadlineAt: sinceAt, fired: true };
  const deadlineAt =
    withinSeconds === null
      ? sinceAt + timeoutSeconds * 1000
      : windowDeadline(sinceAt, timer?.past ?? [], timeoutSeconds * 1000, withinSeconds * 1000);
  return timing(check, subject, sinceAt, timeoutSeconds, deadlineAt);
}

function timing(
  check: Check,
  subject: JudgeInput,
  sinceAt: Instant | null,
  timeoutSeconds: number,
  dueAt: Instant,
): FindingTiming {
  const afreshAt = check.ours ? subject.memory.timedFromAt : undefined;
  const deadlineAt = afreshAt === undefined ? dueAt : Math.max(dueAt, afreshAt + timeoutSeconds * 1000);
  return { sinceAt, timeoutSeconds, deadlineAt, fired: deadlineAt < subject.now };
}

function sharedTiming(timeoutSeconds: number, { observation, now }: JudgeInput): FindingTiming {
  const sinceAt = observation.machine.ownerSuspectSince;
  const deadlineAt = sinceAt === null ? null : sinceAt + timeoutSeconds * 1000;
  return { sinceAt, timeoutSeconds, deadlineAt, fired: deadlineAt !== null && deadlineAt < now };
}

function immediate(kind: FindingKind, rule: string, message: string): Finding {
  return { kind, rule, subject: null, message, ...AT_ONCE, alertOnly: false };
}

function deletedNode(check: Check, subject: JudgeInput): Finding {
  const finding = immediate(
    "NODE_DELETED",
    "Node deleted",
    `The Node ${subject.observation.machine.nodeName} has been deleted.`,
  );
  return check.sharedTimeoutSeconds === null
    ? finding
    : { ...finding, ...sharedTiming(check.sharedTimeoutSeconds, subject) };
}

function awaitedNode(check: Check, subject: JudgeInput): Finding {
  const { facts } = subject;
  const { machine, node } = subject.observation;
  const ofCheck = check.ruleSet.startupTimeoutSeconds;
  // A policy never gives a Machine less time than its own controller has granted it.
  const timeoutSeconds = Math.max(machine.startupTimeoutSeconds ?? ofCheck, check.ours ? ofCheck : 0);
  const ready = node.kind === "present" ? findCondition(node.facts.conditions, "Ready") : undefined;
  const message = ready ? `It has yet to come up. ${conditionText("Node", ready)}` : "No Node has joined.";
  const sinceAt = Math.max(
    machine.startupSince ?? machine.createdAt,
    machine.infrastructureReadyAt ?? 0,
    facts.infrastructureReadyAt ?? 0,
    facts.controlPlaneInitializedAt ?? 0,
  );
  return {
    ...immediate("NODE_STARTUP", "Node start-up", message),
    ...timing(check, subject, sinceAt, timeoutSeconds, sinceAt + timeoutSeconds * 1000),
  };
}
