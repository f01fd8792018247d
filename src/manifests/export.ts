import { CLUSTER_LABEL, type LabelSelector, NAMESPACE_LABEL } from "../core/model/basics.ts";
import type { ClassTarget, PolicySpec } from "../core/model/policy.ts";
import { DEFAULT_STARTUP_TIMEOUT_SECONDS } from "../core/policy/rules.ts";
import { CLUSTER_API_GROUP, CLUSTER_NAME_LABEL } from "./dialects/cluster-api.ts";
import { formatDuration } from "./duration.ts";
import {
  type Expressible,
  expressibleParts,
  type ExpressibleRule,
  inexpressibleField,
  priorityProblems,
} from "./expressible.ts";
import type { Problem } from "./problem.ts";
import { selectsEverything } from "./schema/selector.ts";
import { type Fields, withoutEmpty } from "./tree.ts";
import type { ClusterApiVersion } from "./upgrade.ts";

export type { ClusterApiVersion } from "./upgrade.ts";

function v1beta2Block(
  { startupSeconds, nodeRules, machineRules, triggerIf, templateRef }: Expressible,
  maxInFlight?: unknown,
): Fields {
  return withoutEmpty({
    checks: withoutEmpty({
      nodeStartupTimeoutSeconds: startupSeconds,
      unhealthyNodeConditions: nodeRules,
      unhealthyMachineConditions: machineRules,
    }),
    remediation: withoutEmpty({ triggerIf, templateRef, maxInFlight }),
  });
}

function v1beta1Block({ startupSeconds, nodeRules, machineRules, triggerIf, templateRef }: Expressible): Fields {
  const older = ({ type, status, timeoutSeconds }: ExpressibleRule): Fields => ({
    type,
    status,
    timeout: formatDuration(timeoutSeconds),
  });
  return withoutEmpty({
    nodeStartupTimeout: startupSeconds === undefined ? undefined : formatDuration(startupSeconds),
    unhealthyConditions: nodeRules.map(older),
    unhealthyMachineConditions: machineRules.map(older),
    maxUnhealthy: triggerIf?.unhealthyLessThanOrEqualTo,
    unhealthyRange: triggerIf?.unhealthyInRange,
    remediationTemplate: templateRef,
  });
}

const MAX_IN_FLIGHT = "spec.remediation.maxInFlight";

export interface CheckTarget {
  version: ClusterApiVersion;
  name: string;
  clusterName: string;
  namespace?: string;
}

/** What Cluster API cannot express is left out, and named. */
export function exportMachineHealthCheck(
  spec: PolicySpec,
  { version, name, clusterName, namespace }: CheckTarget,
): { object: Fields; inexpressible: Problem[] } {
  const parts = expressibleParts(spec, namespace);
  if (spec.remediation?.maxInFlight !== undefined) {
    const fix = "Set it on the MachineDeployment.";
    parts.inexpressible.push(inexpressibleField(MAX_IN_FLIGHT, "a MachineHealthCheck has no such limit", fix));
  }
  // Cluster API refuses an empty selector, and every Machine of the cluster has this label.
  const selector: LabelSelector =
    spec.selector && !selectsEverything(spec.selector)
      ? withoutEmpty(spec.selector)
      : { matchLabels: { [CLUSTER_NAME_LABEL]: clusterName } };
  const object = {
    apiVersion: `${CLUSTER_API_GROUP}/${version}`,
    kind: "MachineHealthCheck",
    metadata: withoutEmpty({ name, namespace }),
    spec: { clusterName, selector, ...(version === "v1beta2" ? v1beta2Block(parts) : v1beta1Block(parts)) },
  };
  return { object, inexpressible: parts.inexpressible };
}

/** `fields` go into the control plane or a MachineDeployment, of a ClusterClass or of a Cluster's topology. */
export function exportHealthBlock(
  spec: PolicySpec,
  { version, part }: { version: ClusterApiVersion; part: "controlPlane" | "machineDeployment" },
): { fields: Fields; inexpressible: Problem[] } {
  const parts = expressibleParts(spec, undefined);
  const { inexpressible } = parts;
  if (spec.selector && !selectsEverything(spec.selector)) {
    inexpressible.push(inexpressibleField("spec.selector", "a class default covers every Machine of its part"));
  }
  const maxInFlight = part === "machineDeployment" ? spec.remediation?.maxInFlight : undefined;
  if (maxInFlight !== spec.remediation?.maxInFlight) {
    inexpressible.push(inexpressibleField(MAX_IN_FLIGHT, "a control plane is always repaired one Machine at a time"));
  }
  // An empty block would mean no check at all. Cluster API's own default keeps the check and its meaning.
  if (Object.keys(v1beta1Block(parts)).length === 0) parts.startupSeconds = DEFAULT_STARTUP_TIMEOUT_SECONDS;
  if (version === "v1beta2") return { fields: { healthCheck: v1beta2Block(parts, maxInFlight) }, inexpressible };
  const strategy = maxInFlight === undefined ? undefined : { remediation: { maxInFlight } };
  return { fields: withoutEmpty({ machineHealthCheck: v1beta1Block(parts), strategy }), inexpressible };
}

export interface Exported {
  objects: Fields[];
  inexpressible: Problem[];
}

function exportClassDefault(spec: PolicySpec, target: ClassTarget, version: ClusterApiVersion): Exported {
  const { name, namespace, machineDeploymentClass } = target;
  const part = machineDeploymentClass === undefined ? "controlPlane" : "machineDeployment";
  const { fields, inexpressible } = exportHealthBlock(spec, { version, part });
  if (spec.clusterSelector && !selectsEverything(spec.clusterSelector)) {
    inexpressible.push(inexpressibleField("spec.clusterSelector", "a ClusterClass reaches every cluster that uses it"));
  }
  const object = {
    apiVersion: `${CLUSTER_API_GROUP}/${version}`,
    kind: "ClusterClass",
    metadata: withoutEmpty({ name, namespace }),
    spec:
      part === "controlPlane"
        ? { controlPlane: fields }
        : { workers: { machineDeployments: [{ class: machineDeploymentClass, ...fields }] } },
  };
  return { objects: [object], inexpressible };
}

/** The one cluster that a selector names, else a variable in clusterctl's form. */
function namedCluster({ matchLabels = {}, matchExpressions = [] }: LabelSelector = {}): {
  name: string;
  namespace?: string;
  exact: boolean;
} {
  const { [CLUSTER_LABEL]: name, [NAMESPACE_LABEL]: namespace, ...others } = matchLabels;
  const exact = name !== undefined && Object.keys(others).length === 0 && matchExpressions.length === 0;
  return { name: name ?? "${CLUSTER_NAME}", namespace, exact };
}

/** A MachineHealthCheck for each cluster, or for a class default the part of a ClusterClass that holds it. */
export function exportPolicy(
  { name, spec }: { name: string; spec: PolicySpec },
  { version, clusters }: { version: ClusterApiVersion; clusters?: readonly { name: string; namespace?: string }[] },
): Exported {
  const ranked = priorityProblems(spec);
  if (spec.clusterClass) {
    const { objects, inexpressible } = exportClassDefault(spec, spec.clusterClass, version);
    return { objects, inexpressible: [...ranked, ...inexpressible] };
  }
  const named = namedCluster(spec.clusterSelector);
  const exported = (clusters ?? [named]).map(({ name: clusterName, namespace }) =>
    exportMachineHealthCheck(spec, {
      version,
      // Clusters may share a namespace, so a check that is not for one alone carries its cluster's name.
      name: named.exact ? name : `${clusterName}-${name}`,
      clusterName,
      namespace: namespace || undefined,
    }),
  );
  const unscoped =
    clusters || named.exact
      ? []
      : [
          inexpressibleField(
            "spec.clusterSelector",
            "a MachineHealthCheck is for one cluster",
            "Make a copy for each cluster.",
          ),
        ];
  const distinct = new Map(
    exported.flatMap(({ inexpressible }) => inexpressible).map((problem) => [problem.field, problem]),
  );
  return {
    objects: exported.map(({ object }) => object),
    inexpressible: [...unscoped, ...ranked, ...distinct.values()],
  };
}
