import { clusterApi } from "./cluster-api/provider.ts";
import { gardener } from "./gardener/provider.ts";
import { nodesOnly } from "./nodes-only/provider.ts";
import { openShift } from "./openshift/provider.ts";

/** Where a server has several, and nothing else decides, the first is chosen. */
export const PROVIDERS = { CLUSTER_API: clusterApi, GARDENER: gardener, OPENSHIFT: openShift, NODES_ONLY: nodesOnly };

export type ProviderName = keyof typeof PROVIDERS;
export const PROVIDER_NAMES = Object.keys(PROVIDERS) as ProviderName[];
