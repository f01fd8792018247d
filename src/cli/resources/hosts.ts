import { HOST_COLUMNS } from "../../display/report.ts";
import { request } from "../client.ts";
import { relative } from "../format.ts";
import { type HostFragment, ListHosts } from "../generated/operations.ts";
import { type Column, defineResource } from "./resource.ts";

const MOST = 500;

/** The worst first, by default over 30 days. */
export const hosts = defineResource<HostFragment>({
  names: ["hosts", "host"],
  filters: ["selector", "cluster", "since", "until"],
  defaultLimit: 20,
  async list({ selector, cluster, since, until }, limit) {
    const filter = { clusterSelector: selector, cluster, sinceAt: since, untilAt: until };
    const { worstHosts } = (await request(ListHosts, { filter, limit: Math.min(limit + 1, MOST) })).report;
    return { items: worstHosts, truncated: worstHosts.length === MOST };
  },
  key: ({ clusterName, host }) => `${clusterName}/${host}`,
  columns: [
    ...HOST_COLUMNS.map(([header, text]): Column<HostFragment> => [header.toUpperCase().replace(" ", "-"), text]),
    ["LAST-FAULT", ({ lastFaultAt }) => relative(lastFaultAt)],
  ],
});
