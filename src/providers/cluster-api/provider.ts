import { need } from "../needs.ts";
import type { Provider } from "../provider.ts";
import { GROUP, STANDBY } from "./names.ts";
import { CapiObjects } from "./snapshot.ts";

export const clusterApi: Provider = {
  title: "Cluster API",
  hasMachines: true,
  discoversClusters: true,
  ownNamespace: null,
  requestsSide: "machines",
  toRead: (follow, { management }) => [
    need("machines", GROUP, "machines", ["get", ...follow]),
    need("machines", GROUP, "clusters", ["get", ...follow]),
    need("machines", GROUP, "machinehealthchecks", follow),
    need("machines", GROUP, "clusterclasses", follow, "ClusterClass defaults"),
    ...(management ? [need("machines", "", "secrets", ["get"])] : []),
  ],
  toRepair: [need("machines", GROUP, "machines", ["patch"]), need("machines", GROUP, "machines/status", ["patch"])],
  toDeliverNatively: [
    need("machines", GROUP, "machinehealthchecks", ["get", "create", "patch", "delete"], "native delivery"),
    need("machines", GROUP, "clusters", ["patch"], "native delivery"),
    need("machines", GROUP, "clusterclasses", ["get", "patch"], "native delivery"),
  ],
  guard: { kind: "standby", ...STANDBY },
  offline: { group: GROUP, newCollector: () => new CapiObjects() },
  live: () => import("./link.ts"),
};
