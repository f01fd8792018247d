/** How a value should strike the eye. The CLI makes a colour of it, and the console a colour and a sign. */
export type Tone = "bad" | "warn" | "held" | "unknown" | "busy" | "good" | "plain";

/** The API's enum values, and a few that only clients show. Any other is plain. */
const VALUES: Record<Exclude<Tone, "plain">, string> = {
  bad: `CONTESTED OUTAGE UNHEALTHY UNREACHABLE UNATTENDED CRITICAL FAILED TIMED_OUT BLOCKED BLOCKED_BY_OWNER HALTED STOPPED
    TRIPPED FIRED FIRING DELETED NEWLY_REPAIRED NEWLY_UNHEALTHY ADDED CONFLICT DRIFTED REFUSED REPAIR_LOST NEWLY_TIED
    RULES_LOST NEWLY_CONDEMNED LOSES_REPAIRS`,
  warn: "HANDED_BACK SUSPECT WARNING ROLLING_BACK ROLLED_BACK REVERTING NEWLY_TIMED SOONER DROPPED UNCONFIRMED ABANDONED",
  held: "HOLD PROPOSED PAUSED AWAITING_PROMOTION WITHHELD",
  unknown: "UNKNOWN CONNECTING",
  busy: `PENDING DELETING REPAIR DEFER IN_PROGRESS RECOVERING AWAITING_REPLACEMENT WITHDRAWING RUNNING QUEUED SHADOW
    TAKING_OVER HANDING_BACK SOAKING ACTIVATING AWAITED UNDECIDED`,
  good: "HEALTHY GUARDING CONNECTED REPLACED RECOVERED COMPLETED DONE ACTIVE PRESENT DELIVERED SPARED OK",
};
const TONES = new Map(
  Object.entries(VALUES).flatMap(([tone, values]) => values.split(/\s+/).map((value) => [value, tone as Tone])),
);

export function toneOf(value: string): Tone {
  return TONES.get(value) ?? "plain";
}
