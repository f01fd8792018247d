import type { ReactNode } from "react";
import { words } from "./words.ts";

const SIGNS = { bad: "✕", warn: "▲", held: "II", unknown: "?", busy: "↻", good: "✓", plain: "–" };
export type Tone = keyof typeof SIGNS;

/** The API's enum values, by how they should strike the eye. Any other is plain. */
const VALUES: Record<Exclude<Tone, "plain">, string> = {
  bad: `OUTAGE UNHEALTHY UNREACHABLE UNATTENDED CRITICAL FAILED TIMED_OUT BLOCKED BLOCKED_BY_OWNER HALTED STOPPED
    TRIPPED FIRED DELETED NEWLY_REPAIRED NEWLY_UNHEALTHY ADDED CONFLICT DRIFTED REFUSED`,
  warn: "SUSPECT WARNING ROLLING_BACK ROLLED_BACK REVERTING NEWLY_TIMED SOONER DROPPED UNCONFIRMED",
  held: "HOLD PROPOSED PAUSED AWAITING_PROMOTION WITHHELD",
  unknown: "UNKNOWN CONNECTING",
  busy: `PENDING DELETING REPAIR DEFER IN_PROGRESS RECOVERING AWAITING_REPLACEMENT WITHDRAWING RUNNING QUEUED SHADOW
    SOAKING ACTIVATING AWAITED`,
  good: "HEALTHY CONNECTED REPLACED RECOVERED COMPLETED DONE ACTIVE PRESENT DELIVERED SPARED",
};
const TONES = new Map(
  Object.entries(VALUES).flatMap(([tone, values]) => values.split(/\s+/).map((value) => [value, tone as Tone])),
);

export function toneOf(value: string): Tone {
  return TONES.get(value) ?? "plain";
}

export function Sign({ tone }: { tone: Tone }): ReactNode {
  return (
    <span className={`sign ${tone}`} aria-hidden="true">
      {SIGNS[tone]}
    </span>
  );
}

export function Badge({ tone, children }: { tone: Tone; children: ReactNode }): ReactNode {
  return (
    <span className={`badge ${tone}`}>
      <Sign tone={tone} />
      {children}
    </span>
  );
}

export function State({ value }: { value: string }): ReactNode {
  return <Badge tone={toneOf(value)}>{words(value)}</Badge>;
}
