import { POWER_CYCLE, STRATEGY_ANNOTATION } from "../../manifests/dialects/openshift.ts";
import { liveOpenShiftHealthCheck } from "../../manifests/live.ts";
import { digText } from "../objects/fields.ts";
import { type HealthCheck, readHealthCheck } from "../objects/health-check.ts";

export interface OpenShiftHealthCheck extends HealthCheck {
  /** Whether it has hosts power-cycled, which none of our steps does. A template outranks that strategy. */
  powerCycles: boolean;
}

export function parseOpenShiftHealthCheck(raw: unknown): OpenShiftHealthCheck {
  const parsed = readHealthCheck(raw, liveOpenShiftHealthCheck);
  const strategy = digText(raw, "metadata", "annotations", STRATEGY_ANNOTATION);
  const powerCycles = strategy === POWER_CYCLE && !parsed.check?.remediation?.templateRef;
  return {
    ...parsed,
    check: parsed.check && powerCycles ? { ...parsed.check, powerCycles } : parsed.check,
    powerCycles,
  };
}
