import { groupBy } from "../../src/core/lists.ts";
import { clustersById, machineGroupsOf, mirroredChecksOf, workersById } from "../../src/services/clusters/read.ts";
import { registrationsById } from "../../src/services/clusters/registration-reads.ts";
import type { MachineGroup } from "../../src/store/fleet-reads.ts";
import { byId, defineLoader, type Load } from "../loader.ts";

export const loadCluster = defineLoader(async (context, ids: number[]) => byId(await clustersById(context, ids)));
export const loadRegistration = defineLoader(async (context, ids: number[]) =>
  byId(await registrationsById(context, ids)),
);
export const loadWorker = defineLoader(async (context, ids: string[]) => byId(await workersById(context, ids)));
export const loadMirroredChecks = defineLoader(mirroredChecksOf);
export const loadPools = groupLoader("pool");
export const loadZones = groupLoader("zone");

function groupLoader(by: "pool" | "zone"): Load<number, MachineGroup[]> {
  return defineLoader(async (context, clusterIds: number[]) =>
    groupBy(await machineGroupsOf(context, clusterIds, by), ({ clusterId }) => clusterId),
  );
}
