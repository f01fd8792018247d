import { z } from "zod";
import type { ClassFacts } from "../../core/model/facts.ts";
import { dig, listOf, section } from "../objects/fields.ts";
import { metadata, type Parsed, problemWith, readObject } from "../objects/object.ts";
import { type HealthPart, PartReader } from "./health-part.ts";
import { versionOf } from "./names.ts";

const KIND = "ClusterClass";

export interface CapiClass extends Parsed {
  /** A hosted control plane has no Machines, and so no check. */
  controlPlaneHasMachines: boolean;
  controlPlane: HealthPart;
  machineDeployments: { className: string; health: HealthPart }[];
}

const schema = z.object({
  metadata,
  spec: section({ workers: section({ machineDeployments: listOf(z.looseObject({ class: z.string() })) }) }),
});

export function parseClusterClass(raw: unknown): CapiClass {
  const { identity, data, problem } = readObject(raw, KIND, schema);
  const parts = new PartReader(versionOf(raw), data.metadata.annotations);
  const controlPlane = parts.read(null, dig(raw, "spec", "controlPlane"));
  const machineDeployments = data.spec.workers.machineDeployments.map((holder) => ({
    className: holder.class,
    health: parts.read(holder.class, holder),
  }));
  const failure = parts.failure();
  return {
    ...identity,
    problem: problem ?? (failure === null ? null : problemWith(KIND, identity, failure)),
    controlPlaneHasMachines: Boolean(dig(raw, "spec", "controlPlane", "machineInfrastructure")),
    controlPlane,
    machineDeployments,
  };
}

export function classFacts(clusterClass: CapiClass): ClassFacts {
  return {
    name: clusterClass.name,
    namespace: clusterClass.namespace,
    controlPlane: clusterClass.controlPlaneHasMachines ? clusterClass.controlPlane.block : null,
    machineDeployments: clusterClass.machineDeployments.map(({ className, health }) => ({
      className,
      block: health.block,
    })),
  };
}
