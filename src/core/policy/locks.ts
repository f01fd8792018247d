// A lock only ever adds: a rule to those of the policy that governs, or strictness to one of its brakes. Locks of
// several policies therefore never conflict, and their order does not matter.
import { equal } from "../equal.ts";
import type { BrakeSettings, LockableBrake, PolicySpec, PolicyVersion, RemediationSpec } from "../model/policy.ts";
import { settingsBelow } from "./loosening.ts";
import { DEFAULT_STARTUP_TIMEOUT_SECONDS } from "./rules.ts";
import { DEFAULT_SETTINGS, repairSettings } from "./settings.ts";
import { checksWith, rulesOf, startupTimeoutOf, type WrittenRule } from "./written-rules.ts";

/** In a list of locks, everything of its kind. */
export const ALL = "*";
/** The name under which `locks.rules` lists the start-up timeout. */
export const STARTUP = "nodeStartupTimeoutSeconds";

export function locksRule({ locks }: PolicySpec, subject: string): boolean {
  return locks?.rules?.some((name) => name === ALL || name === subject) ?? false;
}

export function locksBrake({ locks }: PolicySpec, brake: string): boolean {
  return locks?.brakes?.some((name) => name === ALL || name === brake) ?? false;
}

export function lockedRules(locking: PolicySpec): WrittenRule[] {
  return rulesOf(locking).filter(({ subject }) => locksRule(locking, subject));
}

/**
 * The policies that lock this limit. Limits such as "20%" and 3 cannot be compared, so the governing policy's own is
 * kept and each of these is applied beside it.
 */
export function lockedLimits<Policy extends PolicyVersion>(locks: readonly Policy[], limit: LockableBrake): Policy[] {
  return locks.filter(({ spec }) => locksBrake(spec, limit));
}

/** `spec` with the locked rules that it lacks, and no brake looser than is locked. The same object if it needs none. */
export function keepLocks(spec: PolicySpec, locking: PolicySpec): PolicySpec {
  const own = rulesOf(spec);
  const missing = lockedRules(locking).filter(
    (rule) => !own.some(({ list, spec: each }) => list === rule.list && equal(each, rule.spec)),
  );
  const startup = startupUnder(spec, locking);
  const brakes = brakesUnder(spec.remediation, locking);
  if (missing.length === 0 && startup === startupTimeoutOf(spec) && brakes === spec.remediation?.brakes) return spec;
  const { presets: _expanded, ...rest } = spec;
  return {
    ...rest,
    // First, because the steps of the first rule that has fired are the ones taken.
    checks: checksWith([...missing, ...own], startup),
    ...(brakes && { remediation: { ...spec.remediation, brakes } }),
  };
}

function startupUnder(spec: PolicySpec, locking: PolicySpec): number | undefined {
  const own = startupTimeoutOf(spec);
  const locked = startupTimeoutOf(locking) ?? DEFAULT_STARTUP_TIMEOUT_SECONDS;
  if (!locksRule(locking, STARTUP) || locked === 0) return own;
  return own === 0 || (own ?? DEFAULT_STARTUP_TIMEOUT_SECONDS) > locked ? locked : own;
}

function brakesUnder(remediation: RemediationSpec | undefined, locking: PolicySpec): BrakeSettings | undefined {
  const [given, least] = [repairSettings(remediation).brakes, repairSettings(locking.remediation).brakes];
  let brakes = remediation?.brakes;
  for (const name of Object.keys(DEFAULT_SETTINGS.brakes) as (keyof BrakeSettings)[]) {
    if (!locksBrake(locking, name) || !least[name].enabled) continue;
    const loose = [
      ...(given[name].enabled ? [] : ["enabled"]),
      ...settingsBelow({ ...given[name], enabled: true }, least[name]),
    ];
    const restored = Object.entries(least[name]).filter(([setting]) => loose.includes(setting));
    if (restored.length > 0) brakes = { ...brakes, [name]: { ...brakes?.[name], ...Object.fromEntries(restored) } };
  }
  return brakes;
}

/** Thousands of clusters share each pair. */
const combined = new WeakMap<PolicyVersion, WeakMap<PolicyVersion, PolicyVersion>>();

/** The policy as it judges a Machine on which other policies have locks. */
export function underLocks(governing: PolicyVersion, locks: readonly PolicyVersion[]): PolicyVersion {
  const isOwn = (locking: PolicyVersion): boolean => lineHas(governing, locking);
  return locks
    .filter((locking) => !isOwn(locking))
    .reduce((policy, locking) => {
      const known = combined.get(policy) ?? new WeakMap<PolicyVersion, PolicyVersion>();
      const { name, version, spec, lockedBy = [] } = policy;
      const result = known.get(locking) ?? {
        name,
        version,
        spec: keepLocks(spec, locking.spec),
        lockedBy: [...lockedBy, locking],
      };
      combined.set(policy, known.set(locking, result));
      return result;
    }, governing);
}

/** Resolving a policy has already put the locks of its own bases into it. */
function lineHas(policy: PolicyVersion | undefined, wanted: PolicyVersion): boolean {
  if (policy === undefined) return false;
  return (
    (policy.name === wanted.name && policy.version === wanted.version) ||
    lineHas(policy.spec.resolvedFrom?.base, wanted)
  );
}
