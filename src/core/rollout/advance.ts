import type { Instant } from "../model/basics.ts";
import { counted } from "../words.ts";
import { type Fleet, isReachable } from "./fleet.ts";
import { condemnedIn, excessIn, undecidedIn } from "./guards.ts";
import { activate, enlist, skip } from "./members.ts";
import type { Measure, Member, RolloutRecords, Run, RolloutStage } from "./model.ts";
import { announce, hasVersion, isLeftBehind, membersOf, report } from "./run.ts";
import { halt } from "./stop.ts";
import { planWaves } from "./waves.ts";

type Measures = ReadonlyMap<number, Measure>;

/** Moves on by at most one stage, so that each stage is committed, and measured, before the next. */
export function advance(run: Run, fleet: Fleet, measures: Measures): void {
  const { stage } = run.rollout;
  if (stage.kind === "planning") plan(run, fleet, stage.sinceAt);
  else if (hasLostItsFirstWave(run, stage.wave)) replan(run);
  else if (stage.kind === "shadow") shadow(run, stage, measures);
  else soak(run, stage, fleet, measures);
}

function plan(run: Run, fleet: Fleet, sinceAt: Instant): void {
  const { rollout } = run;
  const members = run.members.filter(({ state }) => state !== "LEFT");
  const clusters = members.flatMap(({ clusterId }) => fleet.clusters.get(clusterId) ?? []);
  for (const member of members) member.problem = fleet.clusters.get(member.clusterId)?.unreachable ?? null;
  const mayWait = run.now - sinceAt <= rollout.plan.unreachableSeconds * 1000;
  if (fleet.discovering && mayWait) {
    rollout.message = "Waiting for newly registered clusters to be read.";
  } else if (clusters.length === 0) {
    complete(run);
  } else if (clusters.every(({ unreachable }) => unreachable !== null)) {
    if (mayWait) rollout.message = "Waiting for one of the policy's clusters to be reachable.";
    else halt(run, "None of the policy's clusters is reachable.");
  } else {
    const planned = planWaves(rollout.plan, clusters);
    if (planned.kind === "impossible") return halt(run, planned.reason);
    const waveOf = new Map(planned.waves.flatMap(({ clusterIds }, wave) => clusterIds.map((id) => [id, wave])));
    for (const member of members) {
      const wave = waveOf.get(member.clusterId);
      if (wave !== undefined) enlist(member, wave);
    }
    rollout.waves = planned.waves.map(({ soakSeconds, manualGate }) => ({ soakSeconds, manualGate }));
    beginWave(run, fleet, 0);
  }
}

function hasLostItsFirstWave(run: Run, wave: number): boolean {
  return wave === 0 && membersOf(run.members, 0, "WAITING", "ACTIVATING", "ACTIVE").length === 0;
}

/** Nothing has been proved yet, so the next wave must not simply take the first one's place. */
function replan(run: Run): void {
  for (const member of run.members.filter(({ state }) => state === "WAITING")) {
    skip(member);
    member.wave = null;
  }
  Object.assign(run.rollout, { state: "RUNNING", waves: [], stage: { kind: "planning", sinceAt: run.now } });
  report(run, "The first wave's clusters have left, so the waves are planned again.");
}

function beginWave(run: Run, fleet: Fleet, wave: number): void {
  if (wave === run.rollout.waves.length - 1) {
    const returned = run.members.filter((member) => member.state === "SKIPPED" && member.wave === null);
    for (const member of returned) if (isReachable(fleet, member.clusterId)) enlist(member, wave);
  }
  run.rollout.state = "RUNNING";
  run.rollout.stage = { kind: "shadow", wave, sinceAt: run.now };
  report(
    run,
    `${title(run, wave)} runs in shadow on ${counted(membersOf(run.members, wave, "WAITING").length, "cluster")}.`,
  );
}

function shadow(run: Run, { wave, sinceAt }: Extract<RolloutStage, { kind: "shadow" }>, measures: Measures): void {
  const { rollout } = run;
  const waiting = membersOf(run.members, wave, "WAITING");
  const excess = excessIn(waiting, rollout.plan, "would");
  const wait = undecidedIn(waiting, rollout.plan);
  const unseen = unwatched(waiting, measures);
  if (excess !== null) {
    halt(run, `In shadow, wave ${wave + 1} found that the version ${excess}`);
  } else if (unseen > 0) {
    rollout.message = `${title(run, wave)} runs in shadow, and waits for ${counted(unseen, "unreachable cluster")}.`;
  } else if (run.now - sinceAt < rollout.plan.shadowSeconds * 1000) {
    rollout.message = `${title(run, wave)} runs in shadow.`;
  } else if (wait !== null) {
    rollout.message = `${title(run, wave)} stays in shadow ${wait}`;
  } else {
    for (const member of waiting) activate(run, member);
    rollout.stage = { kind: "soak", wave, promoted: false };
    const found = counted(condemnedIn(waiting), "Machine");
    report(run, `${title(run, wave)} passed in shadow, newly condemning ${found}. The version is in force there.`);
  }
}

function soak(run: Run, stage: Extract<RolloutStage, { kind: "soak" }>, fleet: Fleet, measures: Measures): void {
  const { rollout } = run;
  const { wave, promoted } = stage;
  const members = membersOf(run.members, wave, "ACTIVATING", "ACTIVE");
  const awaited = unwatched(members, measures);
  const endsAt = awaited > 0 ? null : soakEndsAt(run, wave);
  const waitFor = (what: string): void => {
    rollout.state = "RUNNING";
    rollout.message = `${title(run, wave)} ${what}`;
  };
  const unjudged = `waits for ${counted(awaited, "cluster")} to judge with the version.`;
  if (!stage.soaked) {
    if (endsAt === null) return waitFor(unjudged);
    if (!promoted && run.now < endsAt) return waitFor("is soaking.");
    // Later ones are left to the guards, or a large wave would never run out of Machines to wait for.
    const wait = promoted ? null : undecidedIn(members, rollout.plan, endsAt);
    if (wait !== null) return waitFor(`soaks on ${wait}`);
    rollout.stage = { ...stage, soaked: true };
  }
  if (!promoted && rollout.waves[wave]?.manualGate) {
    rollout.state = "AWAITING_PROMOTION";
    rollout.message = `${title(run, wave)} has soaked, and waits to be promoted.`;
    if (!stage.soaked) report(run, rollout.message);
  } else if (endsAt === null) {
    waitFor(unjudged);
  } else if (wave + 1 < rollout.waves.length) {
    beginWave(run, fleet, wave + 1);
  } else {
    complete(run);
  }
}

function unwatched(members: readonly Member[], measures: Measures): number {
  return members.filter(({ clusterId, problem }) => problem !== null || !measures.has(clusterId)).length;
}

/** Null until each of the wave's clusters has judged with the version. */
export function soakEndsAt({ rollout, members }: RolloutRecords, wave: number): Instant | null {
  let latest = 0;
  for (const { soakSinceAt } of membersOf(members, wave, "WAITING", "ACTIVATING", "ACTIVE")) {
    if (soakSinceAt === null) return null;
    latest = Math.max(latest, soakSinceAt);
  }
  return latest + (rollout.waves[wave]?.soakSeconds ?? 0) * 1000;
}

/** How long the present wave has soaked. That stands still while it is paused, or one of its clusters is in trouble. */
export function soakedMs({ rollout: { stage, pause }, members }: RolloutRecords, now: Instant): number {
  if (pause) return pause.soakedMs;
  if (stage.kind !== "soak") return 0;
  const each = membersOf(members, stage.wave, "WAITING", "ACTIVATING", "ACTIVE").map(
    ({ soakSinceAt, troubleSinceAt }) => (soakSinceAt === null ? 0 : (troubleSinceAt ?? now) - soakSinceAt),
  );
  return each.length === 0 ? 0 : Math.max(0, Math.min(...each));
}

function complete(run: Run): void {
  Object.assign(run.rollout, { state: "COMPLETED", endedAt: run.now, message: completionMessage(run.members) });
  announce(run, "ROLLOUT_ENDED", run.rollout.message);
}

export function completionMessage(members: readonly Member[]): string {
  const behind = members.filter(isLeftBehind).length;
  const rest = behind === 0 ? "" : `, with ${counted(behind, "skipped cluster")} still to catch up`;
  return `Completed on ${counted(members.filter(hasVersion).length, "cluster")}${rest}.`;
}

function title({ rollout }: Run, wave: number): string {
  return `Wave ${wave + 1} of ${rollout.waves.length}`;
}
