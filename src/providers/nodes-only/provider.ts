import { need } from "../needs.ts";
import type { Provider } from "../provider.ts";

export const nodesOnly: Provider = {
  title: "Nodes only",
  hasMachines: false,
  discoversClusters: false,
  ownNamespace: null,
  requestsSide: "nodes",
  toRead: () => [],
  toRepair: [need("nodes", "", "nodes", ["patch"])],
  toDeliverNatively: null,
  guard: {
    kind: "none",
    reason: "A cluster with only Nodes has no checks of its own to pause. Apply a policy instead.",
  },
  offline: null,
  live: () => import("./link.ts"),
};
