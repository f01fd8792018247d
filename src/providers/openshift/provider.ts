import { need } from "../needs.ts";
import type { Provider } from "../provider.ts";
import { CLUSTER_VERSIONS, CONFIG_GROUP, GROUP, MACHINES_NAMESPACE, STANDBY } from "./names.ts";
import { OpenShiftObjects } from "./snapshot.ts";

export const openShift: Provider = {
  title: "OpenShift",
  hasMachines: true,
  discoversClusters: false,
  ownNamespace: MACHINES_NAMESPACE,
  requestsSide: "machines",
  toRead: (follow) => [
    need("machines", GROUP, "machines", ["get", ...follow]),
    need("machines", GROUP, "machinehealthchecks", follow),
    { ...need("nodes", CONFIG_GROUP, CLUSTER_VERSIONS.plural, follow), apiVersion: CLUSTER_VERSIONS.apiVersion },
  ],
  toRepair: [
    need("machines", GROUP, "machines", ["delete"]),
    need("machines", GROUP, "machines", ["patch"], "stopping a late deletion, and taking over a check's requests"),
  ],
  toDeliverNatively: null,
  guard: { kind: "standby", ...STANDBY },
  offline: { group: GROUP, newCollector: () => new OpenShiftObjects() },
  live: () => import("./link.ts"),
};
