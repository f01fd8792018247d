import { equal } from "./equal.ts";
import { isRecord } from "./json.ts";
import type { IntOrPercent } from "./model/basics.ts";
import type { HealthBlock, MirroredCheck, TopologyPart } from "./model/facts.ts";
import type { PolicySpec, PolicyVersion } from "./model/policy.ts";
import { originOf } from "./policy/govern.ts";
import { DEFAULT_STARTUP_TIMEOUT_SECONDS } from "./policy/rules.ts";
import { repairSettings } from "./policy/settings.ts";
import { expandPresets, PRESETS } from "./presets.ts";

export type ValueSource = "POLICY" | "PRESET" | "CLUSTER_CLASS" | "CLUSTER_OVERRIDE" | "CLUSTER_OBJECT" | "DEFAULT";

interface Provenance {
  source: ValueSource;
  origin: string;
}

export interface EffectiveValue extends Provenance {
  path: string;
  value: unknown;
}

const STARTUP = "checks.nodeStartupTimeoutSeconds";
const MAX_IN_FLIGHT = "remediation.maxInFlight";
const SECTIONS = /^(checks|remediation(\.triggerIf|\.brakes(\.\w+)?)?)$/;
const NO_LIMIT = { unhealthyLessThanOrEqualTo: "100%" };

/** Each value with which a policy judges and repairs, and where it was set. */
export function policyValues(policy: PolicyVersion, defaultMaxInFlight: IntOrPercent | null): EffectiveValue[] {
  const { spec } = policy;
  const written = valuesOf({ checks: spec.checks, remediation: spec.remediation });
  const block = { checks: expandPresets(spec.presets, spec.checks), remediation: spec.remediation };
  const native = spec.delivery === "Native";
  const settings = repairSettings(spec.remediation);
  const filled = native ? {} : { ...settings, maxInFlight: settings.maxInFlight ?? defaultMaxInFlight };
  return [...valuesOf(withDefaults(block, filled))].map(([path, value]) => {
    const isWritten =
      equal(written.get(path), value) || (path === "remediation.steps" && spec.remediation?.templateRef !== undefined);
    if (isWritten) return { path, value, source: "POLICY", origin: originOf(policy) };
    const preset = presetWith(spec, path, value);
    if (preset) return { path, value, source: "PRESET", origin: `the preset ${preset}, in ${originOf(policy)}` };
    return { path, value, source: "DEFAULT", origin: native ? "Cluster API's default" : "Fleetmedic's default" };
  });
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

function presetWith({ presets = [] }: PolicySpec, path: string, value: unknown): string | undefined {
  if (!path.startsWith("checks.")) return undefined;
  return presets.find((name) => {
    const { checks } = PRESETS[name];
    return path === STARTUP ? checks.nodeStartupTimeoutSeconds === value : Object.values(checks).flat().includes(value);
  });
}

/** By path. A rule is one value, and so is a list of steps. */
function valuesOf(
  block: object | null | undefined,
  prefix = "",
  values = new Map<string, unknown>(),
): Map<string, unknown> {
  for (const [key, value] of Object.entries(block ?? {})) {
    const path = prefix + key;
    if (isRecord(value) && SECTIONS.test(path)) valuesOf(value, `${path}.`, values);
    else if (Array.isArray(value) && prefix === "checks.") {
      for (const [index, rule] of value.entries()) values.set(`${path}[${index}]`, rule);
    } else if (value !== undefined && value !== null) values.set(path, value);
  }
  return values;
}
