import type { Link, LinkOptions } from "../feed/connection.ts";
import type { Endpoint } from "../probe/endpoint.ts";
import { listObjects } from "../probe/lists.ts";
import type { MachineApi } from "../provider.ts";
import { servedResources } from "../resource.ts";
import { API_VERSION, parseGardenerMachine } from "./machine.ts";
import { MACHINES } from "./resources.ts";
import { GardenerSource } from "./source.ts";

export function openLink(options: LinkOptions): Link {
  return new GardenerSource(options).link(API_VERSION);
}

export async function findMachineApi({ client }: Endpoint): Promise<MachineApi | null> {
  if ((await servedResources(client, API_VERSION)).length === 0) return null;
  return {
    machines: MACHINES,
    sampleSecrets: () => Promise.resolve(null),
    async namedNodes({ namespace }) {
      const machines = await listObjects(client, MACHINES, namespace, parseGardenerMachine);
      return machines.map(({ facts, joined }) => (joined ? facts.nodeName : null));
    },
  };
}
