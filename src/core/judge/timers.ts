import type { Instant } from "../model/basics.ts";
import type { Observation } from "../model/facts.ts";
import type { RuleTimer } from "../model/memory.ts";
import type { Rule } from "../policy/rules.ts";
import type { Match } from "../rules/kind.ts";
import type { Plan } from "./plan.ts";

/** A gap in our view shorter than this is taken to have hidden nothing. */
export const TRUSTED_GAP_MS = 60_000;

export type Timers = Record<string, RuleTimer>;

export interface Sighting {
  observation: Observation;
  /** What we saw last; null for a Machine that is new to us. */
  previous: Observation | null;
  /** The start of a gap in our view that ends now. */
  gapFromAt: Instant | null;
  now: Instant;
}

/** A rule in Cluster API's form needs our record too if the condition carries no time. */
export function timerKeyOf(rule: Rule): string {
  return rule.timerKey ?? `${rule.kind}/${rule.label}`;
}

/** Brings our own record up to date with one sighting. Timers of rules that no longer apply are dropped. */
export function updateTimers(plan: Plan, timers: Timers | undefined, sighting: Sighting): Timers | undefined {
  let updated: Timers | undefined;
  for (const check of plan.checks) {
    if (check.sharedTimeoutSeconds !== null) continue;
    for (const rule of check.ruleSet.rules) {
      if (rule.timerKey === null && !check.ours) continue;
      const match = rule.match(sighting.observation);
      if (rule.timerKey === null && (match.kind !== "bad" || match.stamp !== null)) continue;
      const key = timerKeyOf(rule);
      const timer = updateTimer(rule, match, timers?.[key], sighting);
      if (timer !== null) updated = { ...updated, [key]: timer };
    }
  }
  return updated;
}

function updateTimer(rule: Rule, match: Match, timer: RuleTimer | undefined, sighting: Sighting): RuleTimer | null {
  const { gapFromAt, now } = sighting;
  const stamp = match.kind === "bad" ? match.stamp : null;
  let sinceAt = timer?.sinceAt ?? null;
  let past = timer?.past ?? [];
  if (sinceAt !== null) {
    const unbroken =
      gapFromAt === null || now - gapFromAt < TRUSTED_GAP_MS || (stamp !== null && stamp === timer?.stamp);
    if (match.kind !== "bad" || !unbroken) {
      past = [...past, [sinceAt, Math.max(sinceAt, unbroken ? now : gapFromAt)]];
      sinceAt = match.kind === "bad" ? now : null;
    }
  } else if (match.kind === "bad") {
    sinceAt = Math.max(startOf(rule, stamp, sighting), past.at(-1)?.[1] ?? 0);
  }
  const windowStartAt = rule.withinSeconds === null ? Infinity : now - rule.withinSeconds * 1000;
  past = past.filter(([, to]) => to > windowStartAt);
  return sinceAt === null && past.length === 0 ? null : { sinceAt, stamp, past };
}

/** The cluster's timestamp is used only where we did not see the change ourselves. */
function startOf(rule: Rule, stamp: Instant | null, { previous, now }: Sighting): Instant {
  if (stamp === null || (previous !== null && rule.match(previous).kind === "good")) return now;
  return Math.min(stamp, now);
}

/** If the stretch that began at `sinceAt` goes on, the time after which the window holds more than the timeout. */
export function windowDeadline(
  sinceAt: Instant,
  past: RuleTimer["past"],
  timeoutMs: number,
  windowMs: number,
): Instant {
  // Walk back until the good time that the window may hold is used up. The rule fires when that point leaves it.
  let goodLeft = Math.max(0, windowMs - timeoutMs);
  let edge = sinceAt;
  for (const [from, to] of past.toReversed()) {
    if (edge - to >= goodLeft) break;
    goodLeft -= edge - to;
    edge = from;
  }
  return edge - goodLeft + windowMs;
}

/** If the rule does not match again, the time from which the window holds no more than the timeout. */
export function windowClearsAt(past: RuleTimer["past"], timeoutMs: number, windowMs: number): Instant | null {
  let badLeft = timeoutMs;
  for (const [from, to] of past.toReversed()) {
    if (to - from > badLeft) return to - badLeft + windowMs;
    badLeft -= to - from;
  }
  return null;
}

/** Drops the bad time so far. */
export function resetTimers(timers: Timers, now: Instant): Timers | undefined {
  const running = Object.entries(timers).filter(([, timer]) => timer.sinceAt !== null);
  if (running.length === 0) return undefined;
  return Object.fromEntries(running.map(([key, { stamp }]) => [key, { sinceAt: now, stamp, past: [] }]));
}
