import { listed } from "../../core/words.ts";
import { request } from "../client.ts";
import { age, relative } from "../format.ts";
import { FindIncident, type IncidentFragment, ListIncidents } from "../generated/operations.ts";
import { readPages, whole } from "../paging.ts";
import { enumValues, typed } from "../words.ts";
import { defineResource } from "./resource.ts";

/** Each incident brings up to 100 clusters, and the API limits what one request may cost. */
const PAGE_SIZE = 10;

function nodesText({ active, nodeCount, failedNodeCount, mostFailedNodeCount }: IncidentFragment): string | null {
  return nodeCount === 0 ? null : `${active ? failedNodeCount : mostFailedNodeCount}/${nodeCount}`;
}

function membersText({ members, clusterCount }: IncidentFragment): string {
  const names = members.nodes.map(({ clusterName }) => clusterName);
  return clusterCount > names.length
    ? `${names.join(", ")} and ${clusterCount - names.length} more`
    : listed(names, Infinity);
}

export const incidents = defineResource<IncidentFragment>({
  names: ["incidents", "incident"],
  filters: ["name", "selector", "cluster", "type", "since", "all"],
  async list({ name, selector, cluster, type, since, all }, limit) {
    if (name !== undefined) {
      const { incident } = await request(FindIncident, { id: name });
      return whole(incident ? [incident] : []);
    }
    const filter = {
      active: all || since !== undefined ? null : true,
      kinds: enumValues("IncidentKind", type),
      clusterSelector: selector,
      cluster,
      sinceAt: since,
    };
    return readPages(async (at) => (await request(ListIncidents, { filter, ...at, first: PAGE_SIZE })).page, limit);
  },
  key: ({ id }) => id,
  columns: [
    ["KIND", ({ factor }) => typed(factor.kind)],
    ["FACTOR", ({ factor }) => [factor.cloud, factor.region, factor.name].filter(Boolean).join("/")],
    ["STATE", ({ endedAt }) => (endedAt ? `ended ${relative(endedAt)}` : "active")],
    ["AGE", ({ startedAt }) => age(startedAt)],
    ["CLUSTERS", ({ clusterCount }) => clusterCount],
    ["FAILED", nodesText],
    ["MESSAGE", ({ message }) => message],
  ],
  wide: [
    ["ID", ({ uid }) => uid],
    ["MEMBERS", membersText],
  ],
});
