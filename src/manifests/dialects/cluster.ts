import type { HealthBlock } from "../../core/model/facts.ts";
import { liveHealthBlock } from "../live.ts";
import { type Manifest, policyManifest } from "../manifest.ts";
import type { Reading } from "../reading.ts";
import { countOrPercent, namespaceName, objectName } from "../schema/fields.ts";
import { labelValue } from "../schema/selector.ts";
import { entriesOf, valueAt } from "../tree.ts";
import {
  CLUSTER_API_GROUP,
  CLUSTER_API_VERSIONS,
  CONTROL_PLANE_LABEL,
  layoutOf,
  TOPOLOGY_DEPLOYMENT_LABEL,
  TOPOLOGY_OWNED_LABEL,
} from "./cluster-api.ts";
import { clusterSelectorFor, type Dialect, type ImportContext, joinName, namespaceOf } from "./dialect.ts";
import { clusterName } from "./machine-health-check.ts";
import { type Part, type PartBlock, partsUnder, readPartBlock, withMaxInFlight } from "./topology-parts.ts";

const TOPOLOGY = ["spec", "topology"];

function findClass(
  reading: Reading,
  context: ImportContext,
  clusterNamespace: string | undefined,
): Reading | undefined {
  const hasRef = reading.has([...TOPOLOGY, "classRef"]);
  const namePath = [...TOPOLOGY, ...(hasRef ? ["classRef", "name"] : ["class"])];
  const namespacePath = [...TOPOLOGY, ...(hasRef ? ["classRef", "namespace"] : ["classNamespace"])];
  const name = reading.parse(objectName, namePath);
  const namespace = reading.optional(namespaceName, namespacePath) ?? clusterNamespace;
  const found = context.others("ClusterClass").find((candidate) => {
    const candidateNamespace = candidate.at(["metadata", "namespace"]) ?? namespace;
    return candidate.at(["metadata", "name"]) === name && candidateNamespace === (namespace ?? candidateNamespace);
  });
  if (!found && name !== null) {
    const message = `the class ${name} is not in the input, so only this Cluster's own overrides were read`;
    reading.warn(namePath, message, "Add the ClusterClass to get its defaults too.");
  }
  return found;
}

function classMaxInFlight(clusterClass: Reading | undefined, deploymentClass: unknown): string | number | undefined {
  const deployments = entriesOf(clusterClass?.at(["spec", "workers", "machineDeployments"]));
  const read = liveHealthBlock(deployments.find(([, part]) => valueAt(part, ["class"]) === deploymentClass)?.[1]);
  return read.kind === "read" ? countOrPercent.safeParse(read.block?.remediation?.maxInFlight).data : undefined;
}

/** The block that takes the class's place, if there is one. */
function overrideOf(reading: Reading, { path, block, enabled }: PartBlock): HealthBlock | null {
  if (enabled === false) {
    reading.warn(path, "is turned off, so it gives no policy. Class defaults leave this part alone too");
    return null;
  }
  const setsChecks = entriesOf(block.checks).length > 0;
  if (!setsChecks && entriesOf(block.remediation).length === 0) return null;
  if (!setsChecks) {
    reading.warn(
      path,
      "has no checks, and replaces the class's whole block, so the class's checks are dropped",
      "Repeat them here.",
    );
  }
  return block;
}

function selectorLabels(reading: Reading, { kind, path }: Part): { suffix: string; labels: Record<string, string> } {
  if (kind === "controlPlane") return { suffix: "control-plane", labels: { [CONTROL_PLANE_LABEL]: "" } };
  const name = reading.parse(labelValue, [...path, "name"]) ?? "";
  return { suffix: name, labels: { [TOPOLOGY_DEPLOYMENT_LABEL]: name } };
}

export const cluster: Dialect = {
  group: CLUSTER_API_GROUP,
  kind: "Cluster",
  versions: CLUSTER_API_VERSIONS,
  read(reading, context) {
    if (!reading.has(TOPOLOGY)) return [];
    const layout = layoutOf(context.version);
    const overrides = partsUnder(reading, TOPOLOGY, layout).flatMap((part) => {
      const read = readPartBlock(reading, part, layout);
      const block = read && overrideOf(reading, read);
      return block ? [{ part, block }] : [];
    });
    if (overrides.length === 0) return [];

    const name = reading.parse(clusterName, ["metadata", "name"]) ?? "";
    const namespace = namespaceOf(reading) ?? context.scope.namespace;
    const clusterClass = findClass(reading, context, namespace);
    return overrides.map(({ part, block }): Manifest => {
      const { suffix, labels } = selectorLabels(reading, part);
      const inherited =
        part.kind === "controlPlane" ? undefined : classMaxInFlight(clusterClass, reading.at([...part.path, "class"]));
      return policyManifest(joinName(name, suffix), {
        clusterSelector: clusterSelectorFor({ ...context.scope, cluster: name, namespace }),
        selector: { matchLabels: { [TOPOLOGY_OWNED_LABEL]: "", ...labels } },
        ...withMaxInFlight(block, inherited),
      });
    });
  },
};
