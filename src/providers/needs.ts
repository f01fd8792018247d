import type { Mode } from "../core/model/basics.ts";
import type { ObservationMethod } from "./contract.ts";

export type Verb = "get" | "list" | "watch" | "create" | "patch" | "delete";

export interface Permission {
  /** The cluster that has the Machines, or the one that has the Nodes. */
  side: "machines" | "nodes";
  group: string;
  resource: string;
  verbs: Verb[];
  /** What is lost without it; null if the mode cannot work at all. */
  onlyFor: string | null;
  /** The one namespace in which it is needed, where that is fixed. */
  namespace?: string;
  /** The one object on which it is needed. */
  objectName?: string;
  /** Where it is read, if that is neither `v1` nor the version that the Machines are in. */
  apiVersion?: string;
  /** It is checked by an access review and never tried, since what it reads is read only during a repair. */
  onlyReviewed?: boolean;
}

/** A kind of remediation template, by the plural of its requests: `metal3remediations` for Metal3RemediationTemplate. */
export interface TemplateKind {
  group: string;
  requests: string;
  templates: string;
}

export interface Needs {
  /** Whether workload clusters are reached through their kubeconfig Secrets. */
  management: boolean;
  mode: Mode;
  method: ObservationMethod;
  nativeDelivery?: boolean;
  guard?: boolean;
  /** Absent: true. */
  drain?: boolean;
  templates?: TemplateKind[];
  /** Whether medik8s is installed where the Nodes are. A template of medik8s's implies it. */
  medik8s?: boolean;
}

export function need(
  side: Permission["side"],
  group: string,
  resource: string,
  verbs: Verb[],
  onlyFor: string | null = null,
): Permission {
  return { side, group, resource, verbs, onlyFor };
}

/** As kubectl names it: `machines.cluster.x-k8s.io/status`. */
export function resourceName({ group, resource }: Pick<Permission, "group" | "resource">): string {
  const [plural, subresource] = resource.split("/");
  return `${plural}${group ? `.${group}` : ""}${subresource ? `/${subresource}` : ""}`;
}
