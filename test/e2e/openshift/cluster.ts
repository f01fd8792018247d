import { type KubeServer, uniqueName } from "../../support/kube.ts";
import { createNode } from "../../support/objects.ts";
import { type MachineOptions, machineSet } from "../../support/openshift.ts";

/** A namespace of Machines, on a server that has their Nodes too. */
export async function openShiftCluster(server: KubeServer) {
  const namespace = await server.createNamespace();
  const set = machineSet(server, namespace);
  return {
    namespace,
    addHealthCheck: set.addHealthCheck,
    async addMember(prefix: string, options: MachineOptions = {}) {
      const name = uniqueName(prefix);
      const node = options.nodeName === null ? null : await createNode(server, name);
      return { name, node, machine: await set.addMachine(name, options) };
    },
  };
}
