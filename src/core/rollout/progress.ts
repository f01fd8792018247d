import type { Instant } from "../model/basics.ts";
import { soakEndsAt, soakedMs } from "./advance.ts";
import { condemnedIn, losingIn } from "./guards.ts";
import type { Harm, Member, MemberState, RolloutRecords, Wave } from "./model.ts";

export interface WaveProgress extends Wave {
  number: number;
  state: "WAITING" | "SHADOW" | "SOAKING" | "PAUSED" | "DONE" | "STOPPED";
  clusterCount: number;
  newlyCondemnedCount: number;
  losingRepairsCount: number;
  soakEndsAt: Instant | null;
}

export type MemberCounts = Record<
  "total" | "waiting" | "activating" | "active" | "skipped" | "blocked" | "reverted",
  number
>;

export function waveProgress(records: RolloutRecords): WaveProgress[] {
  return records.rollout.waves.map((wave, index) => {
    const members = records.members.filter((member) => member.wave === index);
    const state = waveState(records, index);
    const hasEnd = state !== "PAUSED" && members.some((member) => member.state === "ACTIVE");
    return {
      ...wave,
      number: index + 1,
      state,
      clusterCount: members.length,
      newlyCondemnedCount: condemnedIn(members),
      losingRepairsCount: losingIn(members),
      soakEndsAt: hasEnd ? soakEndsAt(records, index) : null,
    };
  });
}

function waveState({ rollout }: RolloutRecords, index: number): WaveProgress["state"] {
  const { stage, state, stop } = rollout;
  if (stage.kind === "planning" || index > stage.wave) return "WAITING";
  if (stop !== null && (index === stage.wave || state !== "HALTED")) return "STOPPED";
  if (index < stage.wave || state === "COMPLETED" || (stage.kind === "soak" && stage.soaked)) return "DONE";
  if (state === "PAUSED") return "PAUSED";
  return stage.kind === "shadow" ? "SHADOW" : "SOAKING";
}

const SHADOW_SHARE = 0.1;

/** In hundredths. Waves weigh the same, since each takes about as long whatever its size. */
export function shareDone(records: RolloutRecords, now: Instant): number {
  const { state, stage, waves, stop } = records.rollout;
  if (state === "COMPLETED") return 1;
  if (stage.kind === "planning") return 0;
  const soakMs = (waves[stage.wave]?.soakSeconds ?? 0) * 1000;
  const timed = stage.kind === "soak" && stage.soaked ? 1 : Math.min(1, soakedMs(records, now) / (soakMs || 1));
  const soaked = stop === null ? timed : 0;
  const ofWave = stage.kind === "shadow" ? 0 : SHADOW_SHARE + (1 - SHADOW_SHARE) * soaked;
  return Math.min(99, Math.floor((100 * (stage.wave + ofWave)) / waves.length)) / 100;
}

export function memberCounts({ members }: RolloutRecords): MemberCounts {
  const count = (...states: MemberState[]): number => members.filter(({ state }) => states.includes(state)).length;
  return {
    total: members.length - count("LEFT"),
    waiting: count("WAITING"),
    activating: count("ACTIVATING"),
    active: count("ACTIVE"),
    skipped: count("SKIPPED"),
    blocked: count("BLOCKED"),
    reverted: count("REVERTING", "REVERTED"),
  };
}

export interface RolloutFinding {
  machineName: string;
  kind: "NEWLY_CONDEMNED" | "LOSES_REPAIRS" | "UNDECIDED";
  rule: string;
  evidence: string;
}

/** Worst first. */
export function findingsOf({ condemned, losing, undecided }: Member): RolloutFinding[] {
  const explained = (kind: RolloutFinding["kind"], harms: readonly Harm[]): RolloutFinding[] =>
    harms.flatMap(({ name, why }) => (why ? { machineName: name, kind, ...why } : []));
  return [
    ...explained("NEWLY_CONDEMNED", condemned),
    ...explained("LOSES_REPAIRS", losing),
    ...explained("UNDECIDED", undecided),
  ];
}
