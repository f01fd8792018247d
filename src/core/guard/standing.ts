import type { Instant } from "../model/basics.ts";
import type { MirroredCheck } from "../model/facts.ts";
import { type GuardRecord, type GuardSettings, type GuardState, isActive, mayHoldPauses } from "./model.ts";
import { OBSERVING_MESSAGE, OFF_MESSAGE } from "./review.ts";

export interface GuardStanding {
  state: GuardState;
  message: string;
  sinceAt: Instant | null;
  /** Whether the cluster's worker has done all that it can about the settings. */
  settled: boolean;
}

/** A record that its worker has yet to bring up to date with the settings is never shown as current. */
export function standingOf(settings: GuardSettings, record: GuardRecord | null): GuardStanding {
  const active = isActive(settings);
  if (!active && !mayHoldPauses(record)) {
    const [state, message] =
      settings.guard && !settings.removing
        ? (["OBSERVING", OBSERVING_MESSAGE] as const)
        : (["OFF", OFF_MESSAGE] as const);
    return { state, message, sinceAt: record?.state === state ? record.sinceAt : null, settled: true };
  }
  if (record === null || record.version !== settings.guardVersion || record.active !== active) {
    const state = active ? "TAKING_OVER" : "HANDING_BACK";
    return { state, message: "Its worker has yet to act on the change.", sinceAt: null, settled: false };
  }
  const { state, message, sinceAt, alert } = record;
  return { state, message, sinceAt, settled: alert !== null || (state !== "TAKING_OVER" && state !== "HANDING_BACK") };
}

export interface Repairer {
  who: "FLEETMEDIC" | "CLUSTER" | "BOTH" | "NOBODY";
  reason: string;
}

export interface RepairerInput extends Pick<GuardSettings, "mode" | "removing"> {
  record: GuardRecord | null;
  checks: readonly Pick<MirroredCheck, "name" | "paused" | "guarded">[];
  /** Whether a policy that we enforce ourselves selects the cluster. */
  hasPolicy: boolean;
  connected: boolean;
  /** Whether its Cluster object is paused. */
  paused: boolean;
  /** Whether an operator's hold covers all of it. */
  held: boolean;
}

/** Who would repair a Machine that failed now. Whether each Machine is covered is another question. */
export function repairerOf(input: RepairerInput): Repairer {
  const { mode, removing, record, checks, hasPolicy, connected, paused, held } = input;
  if (paused) return { who: "NOBODY", reason: "Its Cluster object is paused." };
  // The facts of a cluster that cannot be read are old, but the record follows its management cluster.
  const onStandby = checks.filter(({ name }) => record?.paused.includes(name));
  const running = checks.some((check) => !onStandby.includes(check) && (!check.paused || check.guarded));
  const hasRules = hasPolicy || onStandby.length > 0;
  const observing = mode === "OBSERVE" || removing;
  if (hasRules && connected && !observing && !held) {
    const rules = [onStandby.length > 0 && "the cluster's own checks", hasPolicy && "its policies"].filter(Boolean);
    const ranking = rules.length > 1 ? " A policy outranks those checks on the Machines that it selects." : "";
    const reason = `Fleetmedic enforces ${rules.join(" and ")} under its brakes${mode === "APPROVE" ? ", once a person approves" : ""}.${ranking}`;
    return running
      ? { who: "BOTH", reason: `${reason} Checks that are not on standby act as well, with no brakes.` }
      : { who: "FLEETMEDIC", reason };
  }
  const idle = observing ? "Fleetmedic only observes it." : whyIdle(connected, hasRules);
  if (running) return { who: "CLUSTER", reason: `Its own checks act, with no brakes. ${idle}` };
  const own = onStandby.length > 0 ? "Its own checks are still on standby." : "It has no running check of its own.";
  return { who: "NOBODY", reason: `${own} ${idle}` };
}

function whyIdle(connected: boolean, hasRules: boolean): string {
  if (!connected) return "Fleetmedic cannot judge it now.";
  return hasRules ? "A hold stops Fleetmedic's repairs there." : "Fleetmedic has no policy or guarded check there.";
}
