import { equal } from "./equal.ts";
import { isRecord } from "./json.ts";
import type { IntOrPercent } from "./model/basics.ts";
import type { HealthBlock, MirroredCheck, TopologyPart } from "./model/facts.ts";
import { LOCKABLE_BRAKES, type PolicySpec, type PolicyVersion } from "./model/policy.ts";
import { ownOriginOf } from "./policy/govern.ts";
import { basesOf, lockingPolicies, writtenSpec } from "./policy/lineage.ts";
import { lockedRules, locksBrake, locksRule, underLocks } from "./policy/locks.ts";
import { DEFAULT_STARTUP_TIMEOUT_SECONDS } from "./policy/rules.ts";
import { repairSettings } from "./policy/settings.ts";
import { expandPresets, PRESETS } from "./presets.ts";

export type ValueSource = "POLICY" | "PRESET" | "CLUSTER_CLASS" | "CLUSTER_OVERRIDE" | "CLUSTER_OBJECT" | "DEFAULT";

interface Provenance {
  source: ValueSource;
  origin: string;
  /** The policy whose manifest gives it. */
  policyName?: string;
}

export interface EffectiveValue extends Provenance {
  path: string;
  value: unknown;
  /** The policy that locks it. */
  lockedBy?: string;
}

const STARTUP = "checks.nodeStartupTimeoutSeconds";
const MAX_IN_FLIGHT = "remediation.maxInFlight";
const SECTIONS = /^(checks|remediation(\.triggerIf|\.brakes(\.\w+)?)?)$/;
const LIMITS = /^remediation\.(?!brakes)/;
const NO_LIMIT = { unhealthyLessThanOrEqualTo: "100%" };

/** Each value with which a policy judges and repairs, and where it was set. `locks` are those that hold on its Machines. */
export function policyValues(
  policy: PolicyVersion,
  defaultMaxInFlight: IntOrPercent | null,
  locks: readonly PolicyVersion[] = [],
): EffectiveValue[] {
  const { spec } = underLocks(policy, locks);
  const locking = lockingPolicies([policy, ...locks]);
  const fallback = spec.delivery === "Native" ? "Cluster API's default" : "Fleetmedic's default";
  const traced = (path: string, value: unknown, lock: PolicyVersion | undefined, first = policy): EffectiveValue => {
    const found = [first, ...locking]
      .flatMap((each) => [each, ...basesOf(each.spec)])
      .flatMap((each) => setIn(each, path, value) ?? []);
    const { source, origin, policyName } = found[0] ?? { source: "DEFAULT", origin: fallback };
    if (lock === undefined) return { path, value, source, origin, policyName };
    const locked = lock.name === policyName ? "locked" : `locked by ${lock.name}`;
    return { path, value, source, origin: `${origin} (${locked})`, policyName, lockedBy: lock.name };
  };
  const values = filledValues(spec, defaultMaxInFlight);
  const locked = locking.map((lock) => ({
    lock,
    fixed: [...filledValues(lock.spec, defaultMaxInFlight)].filter(([path, value]) => isLocked(lock.spec, path, value)),
  }));
  const own = [...values].map(([path, value]) => {
    const lock = locked.find(({ fixed }) => has(fixed, path, value))?.lock;
    return traced(path, value, lock, lock);
  });
  // A locked limit applies beside the policy's own, where the two differ.
  const beside = locked.flatMap(({ lock, fixed }) =>
    fixed
      .filter(([path, value]) => LIMITS.test(path) && !has(values, path, value))
      .map(([path, value]) => ({ ...traced(path, value, lock, lock), path: `locks.${lock.name}.${path}` })),
  );
  return [...own, ...beside];
}

function filledValues(spec: PolicySpec, defaultMaxInFlight: IntOrPercent | null): Map<string, unknown> {
  const block = { checks: expandPresets(spec.presets, spec.checks), remediation: spec.remediation };
  const settings = repairSettings(spec.remediation);
  const filled = { ...settings, maxInFlight: settings.maxInFlight ?? defaultMaxInFlight };
  return valuesOf(withDefaults(block, spec.delivery === "Native" ? {} : filled));
}

function isLocked(spec: PolicySpec, path: string, value: unknown): boolean {
  if (path === STARTUP) return locksRule(spec, "nodeStartupTimeoutSeconds");
  if (path.startsWith("checks.")) return lockedRules(spec).some((rule) => rule.spec === value);
  const [, name = ""] = /^remediation\.(?:brakes\.)?(\w+)/.exec(path) ?? [];
  return LOCKABLE_BRAKES.some((brake) => brake === name) && locksBrake(spec, name);
}

/** A rule may stand anywhere in its list. */
function has(values: Iterable<[string, unknown]>, path: string, value: unknown): boolean {
  const listOf = (each: string): string => each.replace(/\[\d+\]$/, "");
  return [...values].some(([other, given]) => listOf(other) === listOf(path) && equal(given, value));
}

/** Null unless this version's own manifest, or a preset in it, gives the value. */
function setIn(policy: PolicyVersion, path: string, value: unknown): Provenance | null {
  const { checks, remediation, presets = [] } = writtenSpec(policy.spec);
  const [origin, policyName] = [ownOriginOf(policy), policy.name];
  const asTemplate = path === "remediation.steps" && remediation?.templateRef !== undefined;
  if (asTemplate || has(valuesOf({ checks, remediation }), path, value))
    return { source: "POLICY", origin, policyName };
  const preset = presets.find((name) => has(valuesOf({ checks: PRESETS[name].checks }), path, value));
  return preset ? { source: "PRESET", origin: `the preset ${preset}, in ${origin}`, policyName } : null;
}

/** The same for a check of the cluster's own. `topology` is set where it was made from a part of one. */
export function mirroredValues(
  check: MirroredCheck,
  topology: { className: string; part: TopologyPart } | null,
): EffectiveValue[] {
  const written = valuesOf({ checks: check.checks, remediation: check.remediation });
  // Cluster API keeps this limit on the MachineDeployment, so the MachineHealthCheck does not show it.
  const maxInFlight = topology?.part.effective?.remediation?.maxInFlight;
  const [override, inherited] = [valuesOf(topology?.part.override), valuesOf(topology?.part.classBlock)];
  const trace = (path: string, value: unknown): Provenance => {
    if (topology) {
      const { className, part } = topology;
      const fromClass = equal(inherited.get(path), value) && (part.override === null || path === MAX_IN_FLIGHT);
      if (equal(override.get(path), value) || (path === MAX_IN_FLIGHT && !fromClass)) {
        return { source: "CLUSTER_OVERRIDE", origin: `the Cluster's override of ClusterClass ${className}` };
      }
      if (fromClass) return { source: "CLUSTER_CLASS", origin: `ClusterClass ${className}` };
    }
    if (written.has(path)) return { source: "CLUSTER_OBJECT", origin: check.origin };
    return { source: "DEFAULT", origin: "its controller's default" };
  };
  const values = valuesOf(withDefaults(check, maxInFlight === undefined ? {} : { maxInFlight }));
  return [...values].map(([path, value]) => ({ path, value, ...trace(path, value) }));
}

function withDefaults({ checks, remediation }: HealthBlock, settings: object): object {
  const { triggerIf } = remediation ?? {};
  const limited = triggerIf?.unhealthyInRange !== undefined || triggerIf?.unhealthyLessThanOrEqualTo !== undefined;
  return {
    checks: { nodeStartupTimeoutSeconds: DEFAULT_STARTUP_TIMEOUT_SECONDS, ...checks },
    remediation: { ...remediation, ...settings, triggerIf: limited ? triggerIf : NO_LIMIT },
  };
}

/** By path. A rule or a freeze is one value, and so is a list of steps. */
function valuesOf(
  block: object | null | undefined,
  prefix = "",
  values = new Map<string, unknown>(),
): Map<string, unknown> {
  for (const [key, value] of Object.entries(block ?? {})) {
    const path = prefix + key;
    if (isRecord(value) && SECTIONS.test(path)) valuesOf(value, `${path}.`, values);
    else if (Array.isArray(value) && (prefix === "checks." || key === "freezes")) {
      for (const [index, rule] of value.entries()) values.set(`${path}[${index}]`, rule);
    } else if (value !== undefined && value !== null) values.set(path, value);
  }
  return values;
}
