import type { IntOrPercent } from "./model/basics.ts";
import type { TriggerIf } from "./model/policy.ts";

export interface Range {
  min: number;
  max: number;
}

/** The number in "40%"; null for anything else. */
export function parsePercent(text: string): number | null {
  return /^\d{1,9}%$/.test(text) ? Number(text.slice(0, -1)) : null;
}

/** A count as it is, or a percentage of `total`. An unreadable value gives 0, which permits nothing. */
export function scale(value: IntOrPercent, total: number, rounding: "down" | "up"): number {
  if (typeof value === "number") return value;
  const exact = ((parsePercent(value) ?? 0) * total) / 100;
  return rounding === "down" ? Math.floor(exact) : Math.ceil(exact);
}

/** The bounds of "[3-5]"; null for another form, or for bounds in the wrong order. */
export function parseRange(text: string): Range | null {
  const match = /^\[(\d{1,10})-(\d{1,10})\]$/.exec(text);
  if (match === null) return null;
  const range = { min: Number(match[1]), max: Number(match[2]) };
  return range.min <= range.max ? range : null;
}

/** How many of `targets` may be other than healthy while repairs go on. Null: an unreadable limit, so none ever do. */
export function triggerRange(triggerIf: TriggerIf | undefined, targets: number): Range | null {
  if (triggerIf?.unhealthyInRange) return parseRange(triggerIf.unhealthyInRange);
  const limit = triggerIf?.unhealthyLessThanOrEqualTo ?? "100%";
  if (typeof limit === "string" && parsePercent(limit) === null) return null;
  return { min: 0, max: scale(limit, targets, "down") };
}

/** Cluster API's `triggerIf`: every target that is not healthy counts, be it booting, deleting or on a timer. */
export function triggerAllowance(
  triggerIf: TriggerIf | undefined,
  targets: number,
  healthy: number,
): { allowed: boolean; remaining: number } {
  const range = triggerRange(triggerIf, targets);
  const count = targets - healthy;
  if (range === null || count < range.min || count > range.max) return { allowed: false, remaining: 0 };
  return { allowed: true, remaining: range.max - count };
}
