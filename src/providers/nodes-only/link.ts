import { clientFor } from "../credentials.ts";
import { type Link, type LinkOptions, soleCluster } from "../feed/connection.ts";
import { CURRENT } from "../feed/freshness.ts";
import type { MachineSource } from "../feed/source.ts";
import { NODES_ONLY_FACTS } from "./stand-in.ts";

/** With no Machines to name them, all of the cluster's Nodes stand in. */
export function openLink(options: LinkOptions): Link {
  const source: MachineSource = {
    freshness: () => CURRENT,
    lastContactAt: () => Date.now(),
    facts: () => NODES_ONLY_FACTS,
    entries: () => [],
    problems: () => [],
    subscribe: () => () => undefined,
    refresh: () => Promise.resolve(),
    read: () => Promise.resolve(null),
    openWorkload: () => clientFor(options.target.access.cluster, options),
  };
  return {
    discovery: () => ({ kind: "synced", apiVersion: null, clusters: [soleCluster(options)], classes: [] }),
    source: () => source,
    poll: () => Promise.resolve(),
    close: () => undefined,
  };
}

export const findMachineApi = (): Promise<null> => Promise.resolve(null);
