import type { PolicySpec, PolicyVersion } from "../model/policy.ts";

const OFF = { enabled: false };
const specs = new WeakMap<PolicySpec, PolicySpec>();

/** A native policy as a direct one that acts as Cluster API would, with none of our brakes that it lacks. */
export function asEnforced(policy: PolicyVersion): PolicyVersion {
  const { spec } = policy;
  if (spec.delivery !== "Native") return policy;
  const brakes = { clusterOutage: OFF, zoneOutage: OFF, upgrading: OFF, chain: OFF };
  const enforced = specs.get(spec) ?? {
    ...spec,
    delivery: "Direct",
    remediation: { maxInFlight: "100%", ...spec.remediation, brakes },
  };
  specs.set(spec, enforced);
  return { ...policy, spec: enforced };
}
