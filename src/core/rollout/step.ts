import type { Instant } from "../model/basics.ts";
import { advance } from "./advance.ts";
import { catchUp } from "./catch-up.ts";
import { type Fleet, isReachable } from "./fleet.ts";
import { dropOverdue, soakBreach } from "./guards.ts";
import { addJoiners, dropLeavers, takeMeasure, trackMembers } from "./members.ts";
import type { Measure, Member, Rollout, RolloutRecords, Run } from "./model.ts";
import { beginRun, hasVersion, isLeftBehind, isReverting, report } from "./run.ts";
import { confirmRollBack, halt } from "./stop.ts";

export interface StepInput {
  fleet: Fleet;
  /** By cluster id, for the members that `membersToMeasure` named. */
  measures: ReadonlyMap<number, Measure>;
  now: Instant;
  /** How long no worker looked at the rollout. That time counts towards no deadline, shadow or soak. */
  absentMs: number;
}

export type NewRollout = Pick<Rollout, "id" | "policies" | "plan" | "startedBy">;

export function startRollout(given: NewRollout, fleet: Fleet, now: Instant): Run {
  const rollout: Rollout = {
    ...given,
    state: "RUNNING",
    message: "",
    waves: [],
    stage: { kind: "planning", sinceAt: now },
    stop: null,
    startedAt: now,
    endedAt: null,
  };
  const run = beginRun({ rollout, members: [] }, now);
  report(run, `Started by ${given.startedBy}.`);
  proceed(run, fleet, new Map());
  return run;
}

/** The members whose Machines the next step needs compared under the old and the new version. */
export function membersToMeasure({ rollout, members }: RolloutRecords, fleet: Fleet): Member[] {
  const { stage, state } = rollout;
  const isInShadow = (member: Member): boolean =>
    state === "RUNNING" && stage.kind === "shadow" && member.wave === stage.wave && member.state === "WAITING";
  const reachable = members.filter(({ clusterId }) => isReachable(fleet, clusterId));
  if (state === "COMPLETED") return reachable.filter(isLeftBehind);
  return isGuarded(rollout) ? reachable.filter((member) => hasVersion(member) || isInShadow(member)) : [];
}

export function stepRollout(records: RolloutRecords, { fleet, measures, now, absentMs }: StepInput): Run {
  const run = beginRun(records, now);
  const { state } = run.rollout;
  if (state === "COMPLETED") catchUp(run, fleet, measures);
  else if (state === "ROLLING_BACK" || state === "ROLLED_BACK") confirmRollBack(run, fleet);
  else if (isGuarded(run.rollout)) {
    discountAbsence(run, absentMs);
    proceed(run, fleet, measures);
  }
  return run;
}

/** Whether steps can still change it without a person's command. */
export function needsSteps({ rollout, members }: RolloutRecords): boolean {
  if (rollout.state === "COMPLETED")
    return members.some((member) => isLeftBehind(member) || member.state === "ACTIVATING");
  if (rollout.state === "ROLLED_BACK") return members.some(isReverting);
  return rollout.state === "ROLLING_BACK" || isGuarded(rollout);
}

function isGuarded({ state }: Rollout): boolean {
  return state === "RUNNING" || state === "AWAITING_PROMOTION" || state === "PAUSED";
}

function proceed(run: Run, fleet: Fleet, measures: ReadonlyMap<number, Measure>): void {
  dropLeavers(run, fleet);
  addJoiners(run, fleet);
  for (const member of run.members) {
    const measure = measures.get(member.clusterId);
    if (measure) takeMeasure(member, measure);
  }
  const refusing = trackMembers(run, fleet);
  const { stage } = run.rollout;
  for (let wave = 0; stage.kind !== "planning" && wave <= stage.wave; wave++) {
    const breach = soakBreach(run, wave) ?? dropOverdue(run, wave, refusing);
    if (breach !== null) return halt(run, breach);
  }
  if (run.rollout.state !== "PAUSED") advance(run, fleet, measures);
}

function discountAbsence({ rollout, members }: Run, absentMs: number): void {
  if (absentMs === 0) return;
  const { stage } = rollout;
  if (stage.kind !== "soak") rollout.stage = { ...stage, sinceAt: stage.sinceAt + absentMs };
  for (const member of members) {
    if (member.troubleSinceAt !== null) member.troubleSinceAt += absentMs;
    if (member.soakSinceAt !== null) member.soakSinceAt += absentMs;
  }
}
