import { groupBy } from "../core/lists.ts";
import { CLUSTER_LABEL, type LabelSelector, NAMESPACE_LABEL } from "../core/model/basics.ts";
import type { ClassTarget, PolicySpec } from "../core/model/policy.ts";
import { DEFAULT_STARTUP_TIMEOUT_SECONDS } from "../core/policy/rules.ts";
import { CLUSTER_API_GROUP, CLUSTER_NAME_LABEL } from "./dialects/cluster-api.ts";
import { formatDuration } from "./duration.ts";
import {
  type ExportProblem,
  type Expressible,
  expressibleParts,
  type ExpressibleRule,
  inexpressibleField,
  lostRule,
  priorityProblems,
} from "./expressible.ts";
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
): { object: Fields; inexpressible: ExportProblem[] } {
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
): { fields: Fields; inexpressible: ExportProblem[] } {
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
  inexpressible: ExportProblem[];
}

interface ClassPart {
  target: ClassTarget;
  fields: Fields;
}

function exportClassPart(
  spec: PolicySpec,
  target: ClassTarget,
  version: ClusterApiVersion,
): ClassPart & Pick<Exported, "inexpressible"> {
  const part = target.machineDeploymentClass === undefined ? "controlPlane" : "machineDeployment";
  const { fields, inexpressible } = exportHealthBlock(spec, { version, part });
  if (spec.clusterSelector && !selectsEverything(spec.clusterSelector)) {
    inexpressible.push(inexpressibleField("spec.clusterSelector", "a ClusterClass reaches every cluster that uses it"));
  }
  return { target, fields, inexpressible };
}

/** One object for each class, since kubectl refuses two of one name. */
function clusterClassesOf(parts: ClassPart[], version: ClusterApiVersion): Fields[] {
  return [...groupBy(parts, ({ target }) => `${target.namespace ?? ""}/${target.name}`).values()].map((ofClass) => {
    const { name, namespace } = ofClass[0]?.target ?? {};
    const controlPlane = ofClass.find(({ target }) => target.machineDeploymentClass === undefined)?.fields;
    const machineDeployments = ofClass.flatMap(({ target, fields }) =>
      target.machineDeploymentClass === undefined ? [] : { class: target.machineDeploymentClass, ...fields },
    );
    return {
      apiVersion: `${CLUSTER_API_GROUP}/${version}`,
      kind: "ClusterClass",
      metadata: withoutEmpty({ name, namespace }),
      spec: withoutEmpty({ controlPlane, workers: withoutEmpty({ machineDeployments }) }),
    };
  });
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

export interface PolicyToExport {
  name: string;
  spec: PolicySpec;
  /** Those that it selects, where they are known. */
  clusters?: readonly { name: string; namespace?: string }[];
}

/** A MachineHealthCheck for each policy and cluster, and a ClusterClass for each class. A problem's `file` is its policy. */
export function exportToClusterApi(policies: readonly PolicyToExport[], version: ClusterApiVersion): Exported {
  const byPriority = policies.toSorted((a, b) => (b.spec.priority ?? 0) - (a.spec.priority ?? 0));
  const checks = byPriority
    .filter(({ spec }) => !spec.clusterClass)
    .map((policy) => attributedTo(policy, exportChecks(policy, version)));
  const all = [...checks, exportClassDefaults(byPriority, version)];
  return { objects: all.flatMap(({ objects }) => objects), inexpressible: all.flatMap((each) => each.inexpressible) };
}

function attributedTo({ name }: PolicyToExport, { objects, inexpressible }: Exported): Exported {
  return { objects, inexpressible: inexpressible.map((problem) => ({ ...problem, file: name })) };
}

/** Of two defaults for one part of a class, the earlier is exported. */
function exportClassDefaults(policies: readonly PolicyToExport[], version: ClusterApiVersion): Exported {
  const problems: ExportProblem[] = [];
  const parts = new Map<string, ClassPart & { policy: string }>();
  for (const { name, spec } of policies) {
    if (!spec.clusterClass) continue;
    const { inexpressible, ...part } = exportClassPart(spec, spec.clusterClass, version);
    const key = [part.target.namespace, part.target.name, part.target.machineDeploymentClass].join("/");
    const rival = parts.get(key)?.policy;
    if (rival === undefined) parts.set(key, { ...part, policy: name });
    const found =
      rival === undefined
        ? [...priorityProblems(spec), ...inexpressible]
        : [lostRule("spec.clusterClass", `a part of a class has one check, and the export has that of ${rival}`)];
    problems.push(...found.map((problem) => ({ ...problem, file: name })));
  }
  return { objects: clusterClassesOf([...parts.values()], version), inexpressible: problems };
}

function exportChecks({ name, spec, clusters }: PolicyToExport, version: ClusterApiVersion): Exported {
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
    inexpressible: [...unscoped, ...priorityProblems(spec), ...distinct.values()],
  };
}
