import { z } from "zod";
import {
  countIncidents,
  type IncidentFilter,
  type IncidentMemberView,
  type IncidentView,
  type MemberSortKey,
  readIncidents,
  readMembers,
} from "../../store/incidents/reads.ts";
import { type ReadContext, readerOf, requireRole } from "../caller.ts";
import { type Page, type PageArguments, readPage, timeKey } from "../paging.ts";

/** A caller sees those in which one of its clusters has a share, and of each only that share. */
export function pageIncidents(
  context: ReadContext,
  filter: IncidentFilter,
  page: PageArguments,
): Promise<Page<IncidentView>> {
  const scope = requireRole(context.caller, "VIEWER");
  const read = readerOf(context);
  return readPage(page, {
    key: timeKey,
    keyOf: ({ startedAt, endedAt, id }) => [(filter.active === false ? endedAt : null) ?? startedAt, id],
    read: (before, limit) => readIncidents(read, scope, filter, { before, limit }),
    count: () => countIncidents(read, scope, filter),
  });
}

export async function findIncident(context: ReadContext, id: string): Promise<IncidentView | null> {
  return (await pageIncidents(context, { id }, {})).nodes[0] ?? null;
}

export function pageMembers(
  context: ReadContext,
  incident: IncidentView,
  page: PageArguments,
): Promise<Page<IncidentMemberView>> {
  const scope = requireRole(context.caller, "VIEWER");
  return readPage<IncidentMemberView, MemberSortKey>(page, {
    key: z.tuple([z.string(), z.int32()]),
    keyOf: ({ clusterName, clusterId }) => [clusterName, clusterId],
    read: (after, limit) => readMembers(readerOf(context), scope, incident.id, after, limit),
    count: () => Promise.resolve(incident.clusterCount),
  });
}
