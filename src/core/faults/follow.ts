// Turns one Machine's verdicts and decisions into faults. The engine does so as it judges, and `from-history.ts` for
// what was stored before faults were.
import { holdTraits } from "../brakes/index.ts";
import { isCondemned } from "../judge/judge.ts";
import type { LifecyclePhase } from "../judge/lifecycle.ts";
import { findCondition } from "../judge/match.ts";
import type { Instant } from "../model/basics.ts";
import type { Fault, FaultOutcome, FaultPlace } from "../model/fault.ts";
import type { Observation } from "../model/facts.ts";
import type { CheckVerdict, Decision, Finding, HoldCode, Verdict } from "../model/verdict.ts";
import { timeOfChange } from "../statistics/spells.ts";

/** A rule may quote a long text, and the cause is part of a key, whose size Postgres limits. */
const LONGEST_CAUSE = 200;

export interface FaultSighting {
  at: Instant;
  observation: Observation;
  verdict: Pick<Verdict, "state" | "checks">;
  /** Null for a Machine that is new to us. */
  previous: Pick<Verdict, "state" | "sinceAt"> | null;
  phase: LifecyclePhase;
  /** A repair of ours has started, and may itself take the Node down. */
  underRepair: boolean;
  place(): FaultPlace;
}

export function subjectOf({ subject, kind }: Finding): string {
  return subject ?? kind;
}

export function hasFindings({ checks }: FaultSighting["verdict"]): boolean {
  return checks.some(({ findings }) => findings.length > 0);
}

/** Takes a Machine's open faults, and returns them as they are now, with any that have begun. */
export function followVerdict(open: readonly Fault[], sighting: FaultSighting): Fault[] {
  const { verdict, observation } = sighting;
  const { deletingSince, remediationRequested, handOver } = observation.machine;
  const handedOver = handOver?.ours === false;
  if (verdict.state === "UNKNOWN") return [...open];
  // Every Node fails on its way out, and a request for repair hides all other findings.
  if (deletingSince !== null || verdict.state === "DELETING" || remediationRequested)
    return open.map((fault) => ({ ...fault, leftToOthers: fault.leftToOthers || handedOver }));

  const findings = verdict.checks.flatMap((check) => check.findings);
  const nodeless = findings.some(({ kind }) => kind === "NODE_DELETED" || kind === "NODE_STARTUP");
  // With no Node in service its conditions cannot show that a fault has ended, nor that another has begun.
  const hidden = nodeless || verdict.state === "PENDING" || (sighting.phase === "JOINING" && findings.length > 0);
  const faults = withNewSymptoms(open, findings, sighting, hidden || sighting.underRepair);
  const leftToOthers = handedOver || verdict.checks.some((check) => isEnforcedByCluster(check) && isCondemned(check));
  return shareLostTime(
    faults.map((fault) => {
      const own = findings.filter((finding) => fault.subjects.includes(subjectOf(finding)));
      if (own.length === 0 && !hidden) return cleared(fault, sighting);
      return {
        ...fault,
        detectedAt: fault.detectedAt ?? (own.some(({ fired }) => fired) ? sighting.at : null),
        alertOnly: fault.alertOnly && own.every(({ alertOnly }) => alertOnly),
        condemned: fault.condemned || own.some(({ fired, alertOnly }) => fired && !alertOnly),
        leftToOthers,
      };
    }),
  );
}

function isEnforcedByCluster({ source }: CheckVerdict): boolean {
  return source.kind === "mirrored" && !source.paused && !source.guarded;
}

/** Findings that appear together are one fault, as when a silent kubelet turns every condition Unknown. */
function withNewSymptoms(
  open: readonly Fault[],
  findings: Finding[],
  sighting: FaultSighting,
  joins: boolean,
): Fault[] {
  const fresh = findings
    .filter(({ kind, fired }) => fired || (sighting.phase === "IN_SERVICE" && kind !== "NODE_STARTUP"))
    .filter((finding) => !open.some(({ subjects }) => subjects.includes(subjectOf(finding))))
    .sort((a, b) => rankAsCause(a) - rankAsCause(b));
  const [cause] = fresh;
  if (cause === undefined) return [...open];
  const subjects = [...new Set(fresh.map(subjectOf))];
  // A Machine's conditions repeat its Node's a moment later.
  const follows = joins || fresh.every(({ kind }) => kind === "MACHINE_CONDITION");
  const earlier = follows ? open.find(({ alertOnly }) => !alertOnly) : undefined;
  if (earlier === undefined) return [...open, begun(cause, subjects, sighting)];
  return open.map((fault) => (fault === earlier ? { ...fault, subjects: [...fault.subjects, ...subjects] } : fault));
}

function rankAsCause({ alertOnly, kind, subject }: Finding): number {
  if (alertOnly) return 3;
  if (kind === "MACHINE_CONDITION") return 2;
  return subject === "Ready" ? 0 : 1;
}

function begun(cause: Finding, subjects: string[], sighting: FaultSighting): Fault {
  const { uid, name } = sighting.observation.machine;
  const source = sighting.verdict.checks[0]?.source;
  // Named, not spread: V8 adds each field that follows a spread on its own, which made this a fifth of judging a fault.
  const { pool, zone, osImage, host, labels } = sighting.place();
  return {
    pool,
    zone,
    osImage,
    host,
    labels,
    machineUid: uid,
    machineName: name,
    policy: source?.kind === "policy" ? source.name : null,
    cause: cause.rule.slice(0, LONGEST_CAUSE),
    subjects,
    startedAt: startOf(cause, sighting),
    detectedAt: null,
    alertOnly: true,
    condemned: false,
    lostFromAt: null,
    holds: [],
    repairIds: [],
    leftToOthers: false,
    failure: false,
    shared: false,
    forgiven: false,
    endedAt: null,
    outcome: null,
  };
}

/** No fault is dated before we first saw its Machine. */
function startOf({ sinceAt }: Finding, { previous, at }: FaultSighting): Instant {
  if (previous === null || sinceAt === null) return at;
  if (previous.state === "HEALTHY") return timeOfChange(sinceAt, previous.sinceAt, at);
  return Math.min(Math.max(sinceAt, previous.sinceAt), at);
}

function cleared(fault: Fault, { at, verdict, observation: { machine, node } }: FaultSighting): Fault {
  if (verdict.state === "UNCHECKED" || verdict.state === "SKIPPED") return ended(fault, at, "UNKNOWN");
  const conditions = [...(node.kind === "present" ? node.facts.conditions : []), ...machine.conditions];
  const lastSeenAt = fault.detectedAt ?? fault.startedAt;
  const ends = fault.subjects.map((type) =>
    timeOfChange(findCondition(conditions, type)?.lastTransitionAt ?? null, lastSeenAt, at),
  );
  return ended(fault, Math.max(...ends), "RECOVERED");
}

function ended(fault: Fault, at: Instant, outcome: FaultOutcome): Fault {
  return { ...fault, endedAt: Math.max(at, fault.startedAt, fault.lostFromAt ?? 0), outcome };
}

/** A Machine is lost once, however many faults it has: the oldest bears the time, and passes it on as it ends. */
function shareLostTime(faults: Fault[]): Fault[] {
  const bearer = faults.find(({ lostFromAt }) => lostFromAt !== null);
  if (bearer?.endedAt === null) return faults;
  const next = faults.find(({ endedAt, alertOnly }) => endedAt === null && !alertOnly);
  if (next === undefined) return faults;
  const lostFromAt = Math.max(next.startedAt, bearer?.endedAt ?? 0);
  return faults.map((fault) => (fault === next ? { ...fault, lostFromAt } : fault));
}

/** The holds of a decision on a repair of ours; null if it is none. */
export function holdsIn({ action, holds, steps }: Decision): HoldCode[] | null {
  return (action === "HOLD" || action === "REPAIR") && steps.length > 0 ? holds.map(({ code }) => code) : null;
}

/** Observe mode and a wait for approval say nothing of the brakes, so they are left out. */
export function withHolds(fault: Fault, holds: readonly HoldCode[]): Fault {
  if (!fault.condemned && !fault.leftToOthers) return fault;
  return { ...fault, holds: holds.filter((code) => holdTraits(code).preview !== "repaired") };
}

export function withRepair(fault: Fault, id: string): Fault {
  return fault.condemned && !fault.repairIds.includes(id) ? { ...fault, repairIds: [...fault.repairIds, id] } : fault;
}

/** For a fault whose Machine is gone. `replaced`: a repair of ours has seen its replacement come up. */
export function endedWithMachine(fault: Fault, at: Instant, replaced: boolean): Fault {
  return ended(fault, at, replaced ? "REPLACED" : fault.leftToOthers ? "REPLACED_BY_OTHERS" : "REMOVED");
}
