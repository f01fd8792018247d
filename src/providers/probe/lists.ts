import type { KubeClient } from "../../kube/client.ts";
import { isKubeError } from "../../kube/errors.ts";
import { listAll } from "../../kube/list.ts";
import { digList } from "../objects/fields.ts";
import { collectionPath, NODES, type Resource } from "../resource.ts";

export async function listNodeNames(client: KubeClient): Promise<ReadonlySet<string>> {
  const source = { path: collectionPath(NODES, null), maxItems: NODES.maxItems, parse: () => true };
  return new Set((await listAll(client, source)).items.keys());
}

export async function listObjects<Item>(
  client: KubeClient,
  resource: Resource,
  namespace: string,
  parse: (raw: unknown) => Item,
): Promise<Item[]> {
  return [...(await listAll(client, { path: collectionPath(resource, namespace), parse })).items.values()];
}

/** The first few objects; null if they may not be listed. */
export async function sample(
  client: KubeClient,
  resource: Resource,
  namespace: string | null,
  limit: number,
): Promise<unknown[] | null> {
  try {
    return digList(await client.get(collectionPath(resource, namespace), { query: { limit: String(limit) } }), "items");
  } catch (error) {
    if (isKubeError(error, "permission")) return null;
    throw error;
  }
}
