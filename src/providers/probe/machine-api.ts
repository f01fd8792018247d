import { isKubeError } from "../../kube/errors.ts";
import { listAll } from "../../kube/list.ts";
import { parseCluster } from "../cluster-api/cluster.ts";
import { parseMachine } from "../cluster-api/machine.ts";
import { type CapiVersion, clusterKeyOf, GROUP, VERSIONS } from "../cluster-api/names.ts";
import { pairCluster } from "../cluster-api/pairing.ts";
import { capiResource, discoverVersion } from "../cluster-api/resources.ts";
import { secretNameOf } from "../cluster-api/workload-credentials.ts";
import { parseGardenerMachine } from "../gardener/machine.ts";
import { MACHINES as GARDENER_MACHINES } from "../gardener/resources.ts";
import { digList } from "../objects/fields.ts";
import { identityOf, qualifiedName } from "../objects/object.ts";
import { collectionPath, type Resource, servedResources, servedGroups } from "../resource.ts";
import { type Endpoint, Unusable } from "./endpoint.ts";

export type MachineApi =
  { provider: "CLUSTER_API"; version: CapiVersion; machines: Resource } | { provider: "GARDENER"; machines: Resource };

const GARDENER: MachineApi = { provider: "GARDENER", machines: GARDENER_MACHINES };
const SECRETS_TRIED = 20;

/** Null if it is not served at all. */
export async function findClusterApi({ client, field, server }: Endpoint): Promise<MachineApi | null> {
  const version = await discoverVersion(client);
  if (version) return { provider: "CLUSTER_API", version, machines: capiResource(version, "machines") };
  if (!(await servedGroups(client)).includes(GROUP)) return null;
  const message = `${server} serves ${GROUP}, but not Clusters, Machines and MachineHealthChecks in ${VERSIONS.join(" or ")}.`;
  throw new Unusable({ code: "UNSUPPORTED", field, message });
}

/** A seed may serve both, and then the one with Machines in the namespace is meant. */
export async function findMachineApi(endpoint: Endpoint, namespace: string): Promise<MachineApi> {
  const gardener = (await servedResources(endpoint.client, GARDENER_MACHINES.apiVersion)).length > 0;
  const clusterApi = gardener && !(await discoverVersion(endpoint.client)) ? null : await findClusterApi(endpoint);
  if (clusterApi && gardener) {
    const sizes = [clusterApi, GARDENER].map(
      async ({ machines }) => (await sample(endpoint, machines, namespace, 1))?.length,
    );
    const [ofClusterApi = -1, ofGardener = -1] = await Promise.all(sizes);
    return ofGardener > ofClusterApi ? GARDENER : clusterApi;
  }
  if (clusterApi || gardener) return clusterApi ?? GARDENER;
  const message = `${endpoint.server} serves neither Cluster API's Machines nor Gardener's.`;
  throw new Unusable({ code: "UNSUPPORTED", field: endpoint.field, message });
}

/** The kubeconfig Secrets of the first few Clusters; null if Clusters may not be listed. */
export async function sampleSecrets(
  endpoint: Endpoint,
  version: CapiVersion,
  namespace: string | null,
): Promise<{ namespace: string; name: string }[] | null> {
  const clusters = await sample(endpoint, capiResource(version, "clusters"), namespace, SECRETS_TRIED);
  return (
    clusters
      ?.map((raw) => identityOf(raw, "Cluster"))
      .map((cluster) => ({ namespace: cluster.namespace, name: secretNameOf(cluster) })) ?? null
  );
}

/** The Node that each of a single workload cluster's Machines names, or null. */
export async function namedNodes(
  endpoint: Endpoint,
  api: MachineApi,
  target: { name: string; namespace: string },
  nodeNames: ReadonlySet<string>,
): Promise<(string | null)[]> {
  const list = async <Item>(resource: Resource, parse: (raw: unknown) => Item): Promise<Item[]> => {
    const source = { path: collectionPath(resource, target.namespace), parse };
    return [...(await listAll(endpoint.client, source)).items.values()];
  };
  if (api.provider === "GARDENER") {
    return (await list(api.machines, parseGardenerMachine)).map(({ facts, joined }) =>
      joined ? facts.nodeName : null,
    );
  }
  const [clusters, machines] = await Promise.all([
    list(capiResource(api.version, "clusters"), parseCluster),
    list(api.machines, parseMachine),
  ]);
  const pairing = await pairCluster(target.name, clusters, machines, () => Promise.resolve(nodeNames));
  if (pairing.kind === "unpaired")
    throw new Unusable({ code: "UNSUPPORTED", field: "namespace", message: pairing.reason });
  const key = qualifiedName(pairing.cluster);
  return machines.filter((machine) => clusterKeyOf(machine) === key).map(({ facts }) => facts.nodeName);
}

async function sample(
  { client }: Endpoint,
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
