import { type Link, type LinkOptions, soleCluster } from "../feed/connection.ts";
import { API_VERSION } from "./machine.ts";
import { GardenerSource } from "./source.ts";

export function openGardener(options: LinkOptions): Link {
  const source = new GardenerSource(options);
  return {
    // The cluster is known without asking, and its feed says whether it can be read.
    discovery: () => ({ kind: "synced", apiVersion: API_VERSION, clusters: [soleCluster(options)], classes: [] }),
    source: () => source,
    poll: () => source.refresh(),
    close: () => source.close(),
  };
}
