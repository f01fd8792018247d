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
  guard: {
    kind: "none",
    reason:
      "Gardener's machine-controller-manager has no pause for a pool's health rule: pausing a MachineDeployment stops only its " +
      "rollouts, and disableHealthTimeout is part of each Machine's spec, which the pool's template sets. To be first with " +
      "brakes, adopt the rule as a policy and give the pool a longer machineHealthTimeout.",
  },
  offline: { group: GROUP, newCollector: () => new GardenerObjects() },
  live: () => import("./link.ts"),
};
