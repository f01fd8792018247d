import type { PolicySpec } from "../../../core/model/policy.ts";
import { exportHealthBlock, exportMachineHealthCheck } from "../../../manifests/export.ts";
import { priorityProblems } from "../../../manifests/expressible.ts";
import type { Problem } from "../../../manifests/problem.ts";

/** What stops a policy from being delivered natively. None for a policy that does not ask to be. */
export function nativeProblems(spec: PolicySpec): Problem[] {
  if (spec.delivery !== "Native") return [];
  const version = "v1beta2";
  const { inexpressible } = spec.clusterClass
    ? exportHealthBlock(spec, { version, part: spec.clusterClass.controlPlane ? "controlPlane" : "machineDeployment" })
    : exportMachineHealthCheck(spec, { version, name: "any", clusterName: "any" });
  const ranked = priorityProblems(spec);
  return [...ranked, ...inexpressible].map((problem) => ({
    ...problem,
    // An export goes on without the field, and says so. Native delivery does not.
    message: problem.message.replace(/, (so (this rule|the export) |which are left out).*$/, ""),
    fix: problem.fix ?? "Remove it, or use Direct delivery.",
  }));
}
