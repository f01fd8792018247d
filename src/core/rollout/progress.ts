import type { Instant } from "../model/basics.ts";
import { soakEndsAt } from "./advance.ts";
import { condemnedIn } from "./guards.ts";
import type { MemberState, RolloutRecords, Wave } from "./model.ts";

export interface WaveProgress extends Wave {
  number: number;
  state: "WAITING" | "SHADOW" | "SOAKING" | "DONE" | "STOPPED";
  clusterCount: number;
  newlyCondemnedCount: number;
  soakEndsAt: Instant | null;
}

export type MemberCounts = Record<
  "total" | "waiting" | "activating" | "active" | "skipped" | "blocked" | "reverted",
  number
>;

export function waveProgress(records: RolloutRecords): WaveProgress[] {
  return records.rollout.waves.map((wave, index) => {
    const members = records.members.filter((member) => member.wave === index);
    return {
      ...wave,
      number: index + 1,
      state: waveState(records, index),
      clusterCount: members.length,
      newlyCondemnedCount: condemnedIn(members),
      soakEndsAt: members.some(({ state }) => state === "ACTIVE") ? soakEndsAt(records, index) : null,
    };
  });
}

function waveState({ rollout }: RolloutRecords, index: number): WaveProgress["state"] {
  const { stage, state, stop } = rollout;
  if (stage.kind === "planning" || index > stage.wave) return "WAITING";
  if (stop !== null && (index === stage.wave || state !== "HALTED")) return "STOPPED";
  if (index < stage.wave || state === "COMPLETED" || state === "AWAITING_PROMOTION") return "DONE";
  return stage.kind === "shadow" ? "SHADOW" : "SOAKING";
}

const SHADOW_SHARE = 0.1;

/** In hundredths. Waves weigh the same, since each takes about as long whatever its size. */
export function shareDone(records: RolloutRecords, now: Instant): number {
  const { state, stage, waves, stop } = records.rollout;
  if (state === "COMPLETED") return 1;
  if (stage.kind === "planning") return 0;
  const endsAt = soakEndsAt(records, stage.wave);
  const soakMs = (waves[stage.wave]?.soakSeconds ?? 0) * 1000;
  const soaked = endsAt === null || stop !== null ? 0 : Math.min(1, Math.max(0, 1 - (endsAt - now) / (soakMs || 1)));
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
