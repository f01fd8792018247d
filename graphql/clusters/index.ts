import type { Area } from "../area.ts";
import { parseSerial } from "../ids.ts";
import { clusterResolvers } from "./clusters.ts";
import { fleetResolvers } from "./fleet.ts";
import { loadCluster, loadRegistration } from "./loaders.ts";
import { nameResolvers } from "./names.ts";
import { modeResolvers } from "./modes.ts";
import { registrationResolvers } from "./registrations.ts";

export const clusters: Area = {
  resolvers: [fleetResolvers, clusterResolvers, modeResolvers, registrationResolvers, nameResolvers],
  nodes: {
    Cluster: (context, key) => loadCluster(context, parseSerial(key) ?? 0),
    Registration: (context, key) => loadRegistration(context, parseSerial(key) ?? 0),
  },
};
