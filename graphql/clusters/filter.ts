import type { ClusterFilter } from "../../src/store/cluster-reads.ts";
import type { ClusterFilter as ClusterFilterInput } from "../generated/types.ts";
import { clusterIdOf } from "../ids.ts";

export function clusterFilterOf(input: ClusterFilterInput | null | undefined): ClusterFilter {
  return { ...input, ids: input?.ids?.map(clusterIdOf) };
}
