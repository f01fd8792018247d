import type { PolicySpec } from "../../../src/core/model/policy.ts";
import { OFFLINE, resolvePolicies } from "../../../src/core/policy/resolve.ts";

export function resolve(specs: Record<string, PolicySpec>) {
  return resolvePolicies(
    Object.entries(specs).map(([name, spec]) => ({ name, spec })),
    OFFLINE,
  );
}

/** The policies as they judge, by name. Locks win over whatever breaches them. */
export const family = (specs: Record<string, PolicySpec>) => [...resolve(specs).resolved.values()];

export const rule = (type: string, status: string, timeoutSeconds: number, more = {}) => ({
  type,
  status,
  timeoutSeconds,
  ...more,
});
export const rules = (...unhealthyNodeConditions) => ({ checks: { unhealthyNodeConditions } });
