import type { CheckPause } from "../../core/guard/model.ts";
import { dig, digText } from "../objects/fields.ts";
import type { PauseTags, Standby } from "./contract.ts";

// The pause itself names our Lease, so whoever overwrites it with a value of their own has made it theirs.

/** On a check that we paused: the name of our Lease. It also shows where something has removed only the pause. */
export const GUARD_ANNOTATION = "fleetmedic/guard";
const PAUSE_PREFIX = "fleetmedic:";
const LEASE_NAME = /^(fleetmedic-[0-9a-f]{12})-\d{1,10}$/;

export function leaseNameOf(installationId: string, registrationId: number): string {
  return `fleetmedic-${installationId.replaceAll("-", "").slice(0, 12)}-${registrationId}`;
}

export function pauseTagsOf(raw: unknown, { pauseAnnotation }: Pick<Standby, "pauseAnnotation">): PauseTags {
  const annotations = dig(raw, "metadata", "annotations");
  const value = digText(annotations, pauseAnnotation) ?? "";
  return {
    paused: dig(annotations, pauseAnnotation) !== undefined,
    pausedFor: value.startsWith(PAUSE_PREFIX) ? asLeaseName(value.slice(PAUSE_PREFIX.length)) : null,
    taggedFor: asLeaseName(digText(annotations, GUARD_ANNOTATION) ?? ""),
  };
}

function asLeaseName(text: string): string | null {
  return LEASE_NAME.test(text) ? text : null;
}

/** Whether both Leases are one installation's. After `clusterctl move` a pause names that of the old registration. */
export function isSameInstallation(named: string | null, ours: string | undefined): boolean {
  return named !== null && ours !== undefined && LEASE_NAME.exec(named)?.[1] === LEASE_NAME.exec(ours)?.[1];
}

export function pauseOf(
  { paused, pausedFor, taggedFor }: PauseTags,
  lease: string,
): Omit<CheckPause, "name" | "enforceable"> {
  if (isSameInstallation(pausedFor, lease))
    return { pause: "ours", mistagged: pausedFor !== lease || taggedFor !== lease };
  return { pause: paused ? "theirs" : "none", mistagged: isSameInstallation(taggedFor, lease) };
}

export function pausing({ pauseAnnotation }: Standby, lease: string): Record<string, string> {
  return { [pauseAnnotation]: PAUSE_PREFIX + lease, [GUARD_ANNOTATION]: lease };
}

/** The merge patch of annotations that removes whatever names one of these Leases. Null if nothing does. */
export function lifting(
  { pauseAnnotation }: Standby,
  { pausedFor, taggedFor }: PauseTags,
  isLifted: (lease: string) => boolean,
): Record<string, null> | null {
  const keys = [
    ...(pausedFor !== null && isLifted(pausedFor) ? [pauseAnnotation] : []),
    ...(taggedFor !== null && isLifted(taggedFor) ? [GUARD_ANNOTATION] : []),
  ];
  return keys.length === 0 ? null : Object.fromEntries(keys.map((key) => [key, null]));
}
