import { request } from "../client.ts";
import { age, clock, relative } from "../format.ts";
import { type EventFragment, ListAuditEntries, ListEvents, ListTokens } from "../generated/operations.ts";
import { optionalClusterId } from "../lookups.ts";
import { readPages } from "../paging.ts";
import { EVENT_HEADERS, eventRow } from "../views/event.ts";
import { enumValues, typed } from "../words.ts";
import { defineResource, namedAmong, type Resource } from "./resource.ts";

function eventResource(names: [string, string, ...string[]], alertsOnly: boolean): Resource {
  return defineResource<EventFragment>({
    names,
    filters: ["selector", "cluster", "machine", "type", "severity", "since", "all"],
    list({ selector, cluster, machine, type, severity, since }, limit) {
      const filter = {
        alertsOnly,
        clusterSelector: selector,
        cluster,
        machineName: machine,
        types: enumValues("EventType", type),
        severities: enumValues("Severity", severity),
        sinceAt: since,
      };
      return readPages(async (at) => (await request(ListEvents, { filter, ...at })).page, limit);
    },
    key: ({ cursor }) => cursor,
    defaultLimit: 50,
    columns: EVENT_HEADERS.map((header, index) => [header, (event) => eventRow(event)[index]]),
    wide: [["CURSOR", ({ cursor }) => cursor]],
  });
}

export const events = eventResource(["events", "event", "ev"], false);
export const alerts = eventResource(["alerts", "alert"], true);

export const audit = defineResource({
  names: ["audit", "audit"],
  filters: ["name", "cluster", "actor", "type", "since", "until", "all"],
  async list({ name, cluster, actor, type, since, until }, limit) {
    const filter = {
      subject: name,
      clusterId: await optionalClusterId(cluster),
      actor,
      actions: type,
      sinceAt: since,
      untilAt: until,
    };
    return readPages(async (at) => (await request(ListAuditEntries, { filter, ...at })).page, limit);
  },
  key: ({ id }) => id,
  defaultLimit: 50,
  columns: [
    ["TIME", ({ occurredAt }) => clock(occurredAt)],
    ["ACTOR", ({ actor }) => actor],
    ["ACTION", ({ action }) => action],
    ["SUBJECT", ({ subject }) => subject],
    ["CLUSTER", ({ cluster }) => cluster?.displayName],
    ["REASON", ({ reason }) => reason],
  ],
  wide: [["DETAILS", ({ details }) => JSON.stringify(details)]],
});

export const tokens = defineResource({
  names: ["tokens", "token"],
  filters: ["name", "all"],
  list: (filters) =>
    namedAmong(
      readPages(async (at) => (await request(ListTokens, { includeEnded: filters.all, ...at })).page),
      filters,
    ),
  key: ({ id }) => id,
  columns: [
    ["NAME", ({ name }) => name],
    ["ROLE", ({ role }) => typed(role)],
    ["CLUSTERS", ({ clusterSelector }) => clusterSelector || "all"],
    ["EXPIRES", ({ revokedAt, expiresAt }) => (revokedAt ? `revoked ${relative(revokedAt)}` : relative(expiresAt))],
    ["LAST-USED", ({ lastUsedAt }) => lastUsedAt && relative(lastUsedAt)],
  ],
  wide: [
    ["CREATED-BY", ({ createdBy }) => createdBy],
    ["AGE", ({ createdAt }) => age(createdAt)],
  ],
});
