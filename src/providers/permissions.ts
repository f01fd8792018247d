import type { Mode } from "../core/model/basics.ts";
import { GROUP as CAPI } from "./cluster-api/names.ts";
import type { ObservationMethod, ProviderName } from "./contract.ts";
import { GROUP as GARDENER } from "./gardener/machine.ts";
import { groupOf, LEASES, NODE_LEASE_NAMESPACE } from "./resource.ts";

// The one table behind `fleetmedic rbac` and the check at registration.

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
}

/** A kind of remediation template, by the plural of its requests: `metal3remediations` for Metal3RemediationTemplate. */
export interface TemplateKind {
  group: string;
  requests: string;
  templates: string;
}

export interface Needs {
  provider: ProviderName;
  /** Whether workload clusters are reached through their kubeconfig Secrets. */
  management: boolean;
  mode: Mode;
  method: ObservationMethod;
  nativeDelivery?: boolean;
  templates?: TemplateKind[];
  /** Whether medik8s is installed where the Nodes are. A template of medik8s's implies it. */
  medik8s?: boolean;
}

export function permissionsFor(needs: Needs): Permission[] {
  return needs.mode === "OBSERVE" ? toRead(needs) : [...toRead(needs), ...toWrite(needs), ...forNodeLeases(needs)];
}

function toRead({ provider, management, method }: Needs): Permission[] {
  const follow: Verb[] = method === "WATCH" ? ["list", "watch"] : ["list"];
  const nodes = need("nodes", "", "nodes", ["get", ...follow]);
  switch (provider) {
    case "NODES_ONLY":
      return [nodes];
    case "GARDENER":
      return [
        need("machines", GARDENER, "machines", ["get", ...follow]),
        need("machines", GARDENER, "machinesets", follow),
        need("machines", GARDENER, "machinedeployments", follow),
        nodes,
      ];
    case "CLUSTER_API":
      return [
        need("machines", CAPI, "machines", ["get", ...follow]),
        need("machines", CAPI, "clusters", ["get", ...follow]),
        need("machines", CAPI, "machinehealthchecks", follow),
        need("machines", CAPI, "clusterclasses", follow, "ClusterClass defaults"),
        ...(management ? [need("machines", "", "secrets", ["get"])] : []),
        nodes,
      ];
  }
}

function toWrite({ provider, nativeDelivery = false, templates = [] }: Needs): Permission[] {
  const events = (side: Permission["side"]): Permission => need(side, "", "events", ["create"], "Kubernetes Events");
  const markNodes = need("nodes", "", "nodes", ["patch"], "the Cordon and Taint steps");
  const requests = (side: Permission["side"], verbs: Verb[]): Permission[] =>
    templates.flatMap((kind) => [
      need(side, kind.group, kind.templates, ["get"], "the Template step"),
      need(side, kind.group, kind.requests, verbs, "the Template step"),
    ]);
  // An earlier step's request is annotated as timed out, which Cluster API's remediators do not expect.
  const nodeRequests = requests("nodes", ["get", "create", "patch", "delete"]);
  switch (provider) {
    case "NODES_ONLY":
      return [{ ...markNodes, onlyFor: null }, events("nodes"), ...nodeRequests];
    case "GARDENER":
      return [
        need("machines", GARDENER, "machines", ["delete"]),
        need("machines", GARDENER, "machines", ["patch"], "stopping a deletion that is still on its way"),
        events("machines"),
        markNodes,
        ...nodeRequests,
      ];
    case "CLUSTER_API":
      return [
        need("machines", CAPI, "machines", ["patch"]),
        need("machines", CAPI, "machines/status", ["patch"]),
        events("machines"),
        markNodes,
        ...requests("machines", ["get", "create", "delete"]),
        ...(nativeDelivery ? NATIVE_DELIVERY : []),
      ];
  }
}

export function isMedik8sGroup(group: string): boolean {
  return group.endsWith(".medik8s.io");
}

function forNodeLeases({ provider, templates = [], medik8s = false }: Needs): Permission[] {
  const leases = (verbs: Verb[], onlyFor: string): Permission => ({
    ...need("nodes", groupOf(LEASES.apiVersion), LEASES.plural, verbs, onlyFor),
    namespace: NODE_LEASE_NAMESPACE,
  });
  // Cluster API's requests are for Machines, and take no lease.
  const takes = provider !== "CLUSTER_API" && (medik8s || templates.some(({ group }) => isMedik8sGroup(group)));
  return [
    leases(["get"], "leaving alone a Node that medik8s has leased"),
    ...(takes ? [leases(["create", "patch", "delete"], "taking medik8s's lease on a Node")] : []),
  ];
}

const NATIVE_DELIVERY = [
  need("machines", CAPI, "machinehealthchecks", ["get", "create", "patch", "delete"], "native delivery"),
  need("machines", CAPI, "clusters", ["patch"], "native delivery"),
  need("machines", CAPI, "clusterclasses", ["get", "patch"], "native delivery"),
];

function need(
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
