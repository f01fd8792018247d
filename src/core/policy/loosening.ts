import { equal } from "../equal.ts";
import type { PolicySpec } from "../model/policy.ts";
import { impliesSelector } from "../selector-implies.ts";
import { compareRank } from "./govern.ts";
import { type RepairSettings, repairSettings } from "./settings.ts";

type Brakes = RepairSettings["brakes"];
type Setting = { [Name in keyof Brakes]: Exclude<keyof Brakes[Name], "enabled"> }[keyof Brakes];

/** The way in which each number moves to hold more repairs. A new setting does not compile until it is listed. */
const STRICTER: Record<Setting, "lower" | "higher"> = {
  percent: "lower",
  minNodes: "lower",
  deletedNodesAfterSeconds: "higher",
  expiresAfterSeconds: "higher",
  retryLimit: "lower",
  backoffSeconds: "higher",
  resetAfterSeconds: "higher",
};

/**
 * The fields by which `next` brakes less than the version that it replaces (null for none). Machines that it takes
 * anew were never granted that version's exceptions, so for them it is held to the defaults as well.
 */
export function loosenedFields(next: PolicySpec, replaced: PolicySpec | null): string[] {
  const floors = replaced === null ? [{}] : reachesFurther(next, replaced) ? [replaced, {}] : [replaced];
  return [...new Set(floors.flatMap((floor) => fieldsBelow(next, floor)))];
}

function reachesFurther(next: PolicySpec, replaced: PolicySpec): boolean {
  return (
    !impliesSelector(next.clusterSelector ?? {}, replaced.clusterSelector ?? {}) ||
    !impliesSelector(next.selector ?? {}, replaced.selector ?? {}) ||
    (replaced.clusterClass !== undefined && !equal(next.clusterClass, replaced.clusterClass)) ||
    compareRank(next, replaced) > 0
  );
}

/** The fields by which `next` brakes less than `floor`. */
export function fieldsBelow(next: PolicySpec, floor: PolicySpec): string[] {
  const [given, least] = [repairSettings(next.remediation).brakes, repairSettings(floor.remediation).brakes];
  const brakes = (Object.keys(least) as (keyof Brakes)[]).flatMap((name) =>
    settingsBelow(given[name], least[name]).map((setting) => `spec.remediation.brakes.${name}.${setting}`),
  );
  // The cluster's own controller acts on a native check, past every brake and budget.
  return next.delivery === "Native" && floor.delivery !== "Native" ? ["spec.delivery", ...brakes] : brakes;
}

type AnyBrake = { enabled: boolean } & Partial<Record<Setting, number>>;

export function settingsBelow(given: AnyBrake, least: AnyBrake): string[] {
  if (!least.enabled) return [];
  if (!given.enabled) return ["enabled"];
  return (Object.keys(STRICTER) as Setting[]).filter((setting) => {
    const rise = (given[setting] ?? 0) - (least[setting] ?? 0);
    return STRICTER[setting] === "lower" ? rise > 0 : rise < 0;
  });
}
