import { need } from "../needs.ts";
import type { Provider } from "../provider.ts";
import { GROUP } from "./machine.ts";
import { GardenerObjects } from "./snapshot.ts";

export const gardener: Provider = {
  title: "Gardener",
  hasMachines: true,
  discoversClusters: false,
  ownNamespace: null,
  requestsSide: "nodes",
  toRead: (follow) => [
    need("machines", GROUP, "machines", ["get", ...follow]),
    need("machines", GROUP, "machinesets", follow),
    need("machines", GROUP, "machinedeployments", follow),
  ],
  toRepair: [
    need("machines", GROUP, "machines", ["delete"]),
    need("machines", GROUP, "machines", ["patch"], "stopping a deletion that is still on its way"),
  ],
  toDeliverNatively: null,
  offline: { group: GROUP, newCollector: () => new GardenerObjects() },
  live: () => import("./link.ts"),
};
