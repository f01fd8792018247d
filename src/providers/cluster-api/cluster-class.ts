import { z } from "zod";
import type { ClassFacts } from "../../core/model/facts.ts";
import { dig, listOf, section } from "../objects/fields.ts";
import { metadata, type Parsed, problemWith, readObject } from "../objects/object.ts";
import { type HealthPart, readHealthPart } from "./health-part.ts";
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
  const version = versionOf(raw);
  const errors: string[] = [];
  const controlPlane = readHealthPart(dig(raw, "spec", "controlPlane"), version, errors);
  const machineDeployments = data.spec.workers.machineDeployments.map((holder) => ({
    className: holder.class,
    health: readHealthPart(holder, version, errors),
  }));
  return {
    ...identity,
    problem: problem ?? (errors.length > 0 ? problemWith(KIND, identity, errors.join("; ")) : null),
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
