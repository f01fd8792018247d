import { equal } from "../equal.ts";
import { isCondemned, isSound } from "../judge/judge.ts";
import { isNodeReady } from "../judge/match.ts";
import type { Plan } from "../judge/plan.ts";
import { isNodeless } from "../judge/quorum.ts";
import { STALE_READINESS } from "../judge/readiness.ts";
import type { MachineFacts, Observation } from "../model/facts.ts";
import type { Cohort } from "../model/incident.ts";
import type { MachineMemory } from "../model/memory.ts";
import type { MachineRecord } from "../model/record.ts";
import type { CheckVerdict, Decision, Readiness, Verdict } from "../model/verdict.ts";
import type { Contribution } from "./tallies.ts";

/** A Machine as the engine holds it. Its fields are replaced, never changed in place, since records share them. */
export interface Tracked {
  readonly uid: string;
  observation: Observation;
  verdict: Verdict;
  readiness: Readiness;
  decision: Decision;
  memory: MachineMemory;
  /** Null once a change of policies, labels or cluster has made it doubtful. */
  plan: Plan | null;
  /** Whether its timers reflect its plan. */
  timed: boolean;
  /** Its facts have changed since it was last judged. */
  unjudged: boolean;
  contribution: Contribution | null;
  /** Where its cluster's census counts it. */
  cohort: Cohort | null;
  /** What was last handed out; null until it is first judged. */
  record: MachineRecord | null;
}

export const NO_DECISION: Decision = {
  action: "NONE",
  message: "No repair is needed.",
  holds: [],
  steps: [],
  remediationId: null,
};
const NO_MEMORY: MachineMemory = {};
const NOT_JUDGED: Verdict = {
  state: "UNKNOWN",
  reason: null,
  message: "Not judged yet.",
  sinceAt: 0,
  deadlineAt: null,
  checks: [],
};

export function track(observation: Observation, record: MachineRecord | null): Tracked {
  return {
    uid: observation.machine.uid,
    observation,
    verdict: record?.verdict ?? NOT_JUDGED,
    readiness: record?.readiness ?? STALE_READINESS,
    decision: record?.decision ?? NO_DECISION,
    memory: record?.memory ?? NO_MEMORY,
    plan: null,
    timed: false,
    unjudged: false,
    contribution: null,
    cohort: null,
    record,
  };
}

/** Undefined forgets. */
export function remember<Key extends keyof MachineMemory>(machine: Tracked, key: Key, value: MachineMemory[Key]): void {
  if (equal(machine.memory[key], value)) return;
  // Copied field by field: a spread with a computed key, and a deletion, each leave V8's fast path.
  const memory: MachineMemory = {};
  for (const other in machine.memory) if (other !== key) Reflect.set(memory, other, Reflect.get(machine.memory, other));
  if (value !== undefined) memory[key] = value;
  machine.memory = memory;
}

export function zoneOf({ observation: { machine, node }, memory }: Tracked): string | null {
  return (node.kind === "present" ? node.facts.zone : memory.zone) ?? machine.failureDomain;
}

/** Nodes that stand in for Machines are counted apart from real ones. */
export function poolKey(pool: MachineFacts["pool"], standIn: boolean): string {
  return `${standIn ? "nodes" : "machines"}/${pool ?? ""}`;
}

export function poolOf({ observation: { machine } }: Tracked): string {
  return poolKey(machine.pool, machine.standIn);
}

/** The verdicts of the policies that we enforce ourselves: one, or several in a conflict. */
export function ownVerdicts(machine: Tracked): CheckVerdict[] {
  return machine.verdict.checks.filter((_, index) => machine.plan?.checks[index]?.ours);
}

/** Fit to take over from a Machine that was replaced. */
export function isServing(machine: Tracked): boolean {
  const { observation } = machine;
  const { deletingSince, occupiesSlot } = observation.machine;
  if (deletingSince !== null || occupiesSlot || !isUp(observation)) return false;
  return ownVerdicts(machine).every((check) => check.state === "SKIPPED" || isSound(check, observation));
}

/** Fit to count towards its control plane's quorum. */
export function isHealthyMember({ observation, verdict }: Tracked): boolean {
  const { machine } = observation;
  if (machine.deletingSince !== null || machine.controlPlane?.memberHealthy === false) return false;
  return isUp(observation) && machine.pairingDoubt === undefined && !verdict.checks.some(isCondemned);
}

function isUp({ machine, node }: Observation): boolean {
  return isNodeless(machine) ? machine.infrastructureReadyAt !== null : isNodeReady(node);
}

/** Someone else has set its repair going. What a paused or deleted check left behind, or never picked up, does not count. */
export function isHandedOverByOthers({ observation: { machine }, verdict, plan }: Tracked): boolean {
  if (machine.handOver?.ours !== false) return false;
  const { progress, needsCheck = machine.remediationRequested && progress === "waiting" } = machine.handOver;
  const isRunning = ({ source, state }: CheckVerdict, index: number): boolean =>
    source.kind === "mirrored" && state !== "SKIPPED" && !plan?.checks[index]?.paused;
  return !needsCheck || verdict.checks.some(isRunning);
}
