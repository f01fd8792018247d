import type { KubeClient } from "../kube/client.ts";
import { isKubeError, KubeError } from "../kube/errors.ts";
import { dig, digList, digText } from "./objects/fields.ts";

export interface Resource {
  apiVersion: string;
  kind: string;
  plural: string;
  /** The most that one cluster may have, where that is below the limit for any list. */
  maxItems?: number;
  /** For what is kept of them all, once trimmed. */
  maxKeptBytes?: number;
}

/** Kubernetes itself supports 5,000. */
export const NODES: Resource = {
  apiVersion: "v1",
  kind: "Node",
  plural: "nodes",
  maxItems: 20_000,
  maxKeptBytes: 128 * 2 ** 20,
};
export const LEASES: Resource = { apiVersion: "coordination.k8s.io/v1", kind: "Lease", plural: "leases" };

export const DAEMON_SETS: Resource = { apiVersion: "apps/v1", kind: "DaemonSet", plural: "daemonsets" };

/** Where medik8s keeps its lease on each Node. */
export const NODE_LEASE_NAMESPACE = "medik8s-leases";

export function groupOf(apiVersion: string): string {
  return apiVersion.slice(0, Math.max(0, apiVersion.indexOf("/")));
}

/** With no namespace: every namespace, or a resource that has none. */
export function collectionPath({ apiVersion, plural }: Omit<Resource, "kind">, namespace: string | null): string {
  return `${apiPath(apiVersion)}${namespace ? `/namespaces/${segment(namespace)}` : ""}/${segment(plural)}`;
}

export function objectPath(resource: Omit<Resource, "kind">, namespace: string | null, name: string): string {
  return `${collectionPath(resource, namespace)}/${segment(name)}`;
}

export interface ServedResource extends Resource {
  namespaced: boolean;
}

/** What a server offers under one group and version: nothing if it does not know them. */
export async function servedResources(
  client: KubeClient,
  apiVersion: string,
  signal?: AbortSignal,
): Promise<ServedResource[]> {
  const list = await client.get(apiPath(apiVersion), { signal }).catch((error: unknown) => {
    // An unknown group gets a plain 404 page. One that names an object is a gateway's, about its own cluster.
    if (isKubeError(error, "notFound") && error.objectName === null) return null;
    throw error;
  });
  return digList(list, "resources").flatMap((resource) => {
    const plural = digText(resource, "name");
    const kind = digText(resource, "kind");
    if (plural === null || kind === null || plural.includes("/")) return [];
    return { apiVersion, kind, plural, namespaced: dig(resource, "namespaced") === true };
  });
}

export async function servedGroups(client: KubeClient, signal?: AbortSignal): Promise<string[]> {
  return digList(await client.get("/apis", { signal }), "groups").flatMap((group) => digText(group, "name") ?? []);
}

function apiPath(apiVersion: string): string {
  return `/${apiVersion.includes("/") ? "apis" : "api"}/${apiVersion.split("/", 2).map(segment).join("/")}`;
}

/** Names come from clusters and policies, and must stay within their own part of the path. */
function segment(name: string): string {
  if (/^\.{0,2}$/.test(name)) throw new KubeError("invalid", `"${name}" is not a valid name`);
  return encodeURIComponent(name);
}
