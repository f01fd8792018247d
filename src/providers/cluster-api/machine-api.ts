import { identityOf, qualifiedName } from "../objects/object.ts";
import { type Endpoint, UnusableError } from "../probe/endpoint.ts";
import { listObjects, sample } from "../probe/lists.ts";
import type { MachineApi } from "../provider.ts";
import { servedGroups } from "../resource.ts";
import { parseCluster } from "./cluster.ts";
import { parseMachine } from "./machine.ts";
import { clusterKeyOf, GROUP, VERSIONS } from "./names.ts";
import { pairCluster } from "./pairing.ts";
import { capiResource, discoverVersion } from "./resources.ts";
import { secretNameOf } from "./workload-credentials.ts";

const SECRETS_TRIED = 20;

export async function findMachineApi({ client, field, server }: Endpoint): Promise<MachineApi | null> {
  const version = await discoverVersion(client);
  if (!version) {
    if (!(await servedGroups(client)).includes(GROUP)) return null;
    const message = `${server} serves ${GROUP}, but not Clusters, Machines and MachineHealthChecks in ${VERSIONS.join(" or ")}.`;
    throw new UnusableError({ code: "UNSUPPORTED", field, message });
  }
  return {
    machines: capiResource(version, "Machine"),
    async sampleSecrets(namespace) {
      const sampled = await sample(client, capiResource(version, "Cluster"), namespace, SECRETS_TRIED);
      const clusters = sampled?.map((raw) => identityOf(raw, "Cluster"));
      return clusters?.map((cluster) => ({ namespace: cluster.namespace, name: secretNameOf(cluster) })) ?? null;
    },
    async namedNodes({ name, namespace }, nodeNames) {
      const [clusters, machines] = await Promise.all([
        listObjects(client, capiResource(version, "Cluster"), namespace, parseCluster),
        listObjects(client, capiResource(version, "Machine"), namespace, parseMachine),
      ]);
      const pairing = await pairCluster(name, clusters, machines, () => Promise.resolve(nodeNames));
      if (pairing.kind === "unpaired")
        throw new UnusableError({ code: "UNSUPPORTED", field: "namespace", message: pairing.reason });
      const key = qualifiedName(pairing.cluster);
      return machines.filter((machine) => clusterKeyOf(machine) === key).map(({ facts }) => facts.nodeName);
    },
  };
}
