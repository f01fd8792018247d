import type { MirroredCheck } from "../../src/core/model/facts.ts";
import type { Counts, Outage } from "../../src/core/model/record.ts";
import type { ClusterFilter, ClusterView } from "../../src/store/cluster-reads.ts";
import type { ClusterMap, FleetSummary, MachineGroup } from "../../src/store/fleet-reads.ts";
import type { RegistrationView } from "../../src/store/registration-reads.ts";
import type { WorkerView } from "../../src/store/worker-reads.ts";

export type ClusterSource = ClusterView;
export type ClusterMapSource = ClusterMap;
export type FleetSource = FleetSummary & { filter: ClusterFilter };
export type MirroredCheckSource = MirroredCheck;
export type PoolSource = MachineGroup;
export type RegistrationSource = RegistrationView;
export type StateCountsSource = Counts;
export type WorkerSource = WorkerView;
export type ZoneSource = MachineGroup & { outage: Outage | null };
