import type { ClassTarget } from "../../core/model/policy.ts";
import { type Manifest, policyManifest } from "../manifest.ts";
import type { Reading } from "../reading.ts";
import { text } from "../schema/fields.ts";
import { withoutEmpty } from "../tree.ts";
import { CLUSTER_API_GROUP, CLUSTER_API_VERSIONS, layoutOf } from "./cluster-api.ts";
import { clusterSelectorFor, type Dialect, joinName, nameOf, namespaceOf } from "./dialect.ts";
import { type Part, type PartBlock, partsUnder, readPartBlock } from "./topology-parts.ts";

const deploymentClass = text(256);

function checkBlock(reading: Reading, part: Part, { path, enabled }: PartBlock): void {
  if (enabled !== undefined)
    reading.refuse(path, "cannot be turned on or off in a class", "Set that in a Cluster's topology.");
  if (part.kind === "controlPlane" && !reading.has([...part.path, "machineInfrastructure"])) {
    reading.warn(path, "has no effect in Cluster API, as this control plane has no machineInfrastructure");
  }
}

export const clusterClass: Dialect = {
  group: CLUSTER_API_GROUP,
  kind: "ClusterClass",
  versions: CLUSTER_API_VERSIONS,
  read(reading, { scope, version }) {
    const found = partsUnder(reading, ["spec"], layoutOf(version)).flatMap((part) => {
      const read = readPartBlock(reading, part, layoutOf(version));
      return read ? [{ part, read }] : [];
    });
    if (found.length === 0) return [];

    const name = nameOf(reading);
    const named = { name, ...withoutEmpty({ namespace: namespaceOf(reading) ?? scope.namespace }) };
    // Clusters of any namespace may use a class, so the namespace narrows the class and not the clusters.
    const clusters = withoutEmpty({ clusterSelector: clusterSelectorFor({ ...scope, namespace: undefined }) });
    return found.map(({ part, read }): Manifest => {
      checkBlock(reading, part, read);
      const machineDeploymentClass =
        part.kind === "controlPlane" ? null : (reading.parse(deploymentClass, [...part.path, "class"]) ?? "");
      const target: ClassTarget =
        machineDeploymentClass === null ? { ...named, controlPlane: true } : { ...named, machineDeploymentClass };
      return policyManifest(joinName(name, machineDeploymentClass ?? "control-plane"), {
        ...clusters,
        clusterClass: target,
        ...read.block,
      });
    });
  },
};
