import type { Link, LinkOptions } from "../feed/connection.ts";
import type { Endpoint } from "../probe/endpoint.ts";
import { listObjects } from "../probe/lists.ts";
import type { MachineApi } from "../provider.ts";
import { servedResources } from "../resource.ts";
import { parseOpenShiftMachine } from "./machine.ts";
import { API_VERSION, MACHINES } from "./names.ts";
import { OpenShiftSource } from "./source.ts";

export function openLink(options: LinkOptions): Link {
  return new OpenShiftSource(options).link(API_VERSION);
}

export async function findMachineApi({ client }: Endpoint): Promise<MachineApi | null> {
  if (!(await servedResources(client, API_VERSION)).some(({ kind }) => kind === MACHINES.kind)) return null;
  return {
    machines: MACHINES,
    sampleSecrets: () => Promise.resolve(null),
    async namedNodes({ namespace }) {
      const machines = await listObjects(client, MACHINES, namespace, parseOpenShiftMachine);
      return machines.map(({ facts }) => facts.nodeName);
    },
  };
}
