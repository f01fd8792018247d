import type { LabelSelector } from "../../core/model/basics.ts";
import type { HealthBlock, Topology, TopologyPart } from "../../core/model/facts.ts";
import { qualifiedName } from "../objects/object.ts";
import type { DeliveredPolicy } from "../tags.ts";
import type { DeclaredPart, DeclaredTopology } from "./cluster.ts";
import type { CapiClass } from "./cluster-class.ts";
import { EMPTY_PART, type HealthPart, setsOnlyMaxInFlight } from "./health-part.ts";
import { CONTROL_PLANE_LABEL, TOPOLOGY_DEPLOYMENT_LABEL, TOPOLOGY_OWNED_LABEL } from "./names.ts";

/** A part of a topology, with what is needed to mirror its check. */
export interface ResolvedPart {
  part: TopologyPart;
  /** The selector that the topology controller gives its MachineHealthCheck. */
  selector: LabelSelector;
  origin: string;
  deliveredPolicy: DeliveredPolicy | null;
  warnings: string[];
}

/** Chooses each part's health check as Cluster API's topology controller does. */
export function resolveTopology(
  declared: DeclaredTopology,
  clusterClass: CapiClass | undefined,
): { topology: Topology; parts: ResolvedPart[] } {
  const parts = declared.parts.map((part) => resolvePart(part, qualifiedName(declared.classRef), clusterClass));
  return {
    topology: {
      className: declared.classRef.name,
      classNamespace: declared.classRef.namespace,
      classFound: clusterClass !== undefined,
      parts: parts.map(({ part }) => part),
    },
    parts,
  };
}

function resolvePart(declared: DeclaredPart, className: string, clusterClass: CapiClass | undefined): ResolvedPart {
  const { name, health: own } = declared;
  const hosted = name === null && clusterClass?.controlPlaneHasMachines === false;
  const inherited = hosted ? EMPTY_PART : classPart(declared, clusterClass);
  // An override replaces the class's whole block. Only maxInFlight falls back by itself.
  const chosen = own.block ? own : inherited;
  const block = hosted || own.enabled === false ? null : chosen.block;
  const subject = name === null ? "the control plane" : `MachineDeployment ${name}`;
  const dropsChecks =
    own.block && setsOnlyMaxInFlight(own.block) && Object.keys(inherited.block?.checks ?? {}).length > 0;
  return {
    part: {
      name,
      machineDeploymentClass: declared.className,
      relation: relationOf(declared),
      classBlock: inherited.block,
      override: own.block,
      effective: block && withMaxInFlight(block, own.maxInFlight ?? inherited.maxInFlight),
    },
    selector: partSelector(name),
    origin: own.block
      ? `the Cluster's override of ClusterClass ${className} for ${subject}`
      : `the default of ClusterClass ${className} for ${subject}`,
    deliveredPolicy: chosen.deliveredPolicy,
    warnings: dropsChecks
      ? [...own.warnings, `The override for ${subject} sets only maxInFlight, which drops every check of its class.`]
      : chosen.warnings,
  };
}

/** `name` is null for the control plane. */
export function partSelector(name: string | null): LabelSelector {
  return {
    matchLabels: {
      ...(name === null ? { [CONTROL_PLANE_LABEL]: "" } : { [TOPOLOGY_DEPLOYMENT_LABEL]: name }),
      [TOPOLOGY_OWNED_LABEL]: "",
    },
  };
}

function classPart({ className }: DeclaredPart, clusterClass: CapiClass | undefined): HealthPart {
  if (!clusterClass) return EMPTY_PART;
  if (className === null) return clusterClass.controlPlane;
  return clusterClass.machineDeployments.find((each) => each.className === className)?.health ?? EMPTY_PART;
}

function relationOf({ health }: DeclaredPart): TopologyPart["relation"] {
  if (health.enabled === false) return "disables";
  return health.block && health.deliveredPolicy === null ? "overrides" : "inherits";
}

function withMaxInFlight(block: HealthBlock, maxInFlight: HealthPart["maxInFlight"]): HealthBlock {
  return maxInFlight === null ? block : { ...block, remediation: { ...block.remediation, maxInFlight } };
}
