import { z } from "zod";
import { type StoredInstruction, readInstruction } from "../../store/instructions.ts";
import {
  countRemediations,
  type RemediationFilter,
  type RemediationSortKey,
  type RemediationView,
  readRemediations,
} from "../../store/remediation-reads.ts";
import { readerOf, requireRole, type ServiceContext } from "../caller.ts";
import { instantKey, type Page, type PageArguments, readPage } from "../paging.ts";

export function pageRemediations(
  context: ServiceContext,
  filter: RemediationFilter,
  page: PageArguments,
): Promise<Page<RemediationView>> {
  const scope = requireRole(context.caller, "VIEWER");
  const read = readerOf(context);
  return readPage<RemediationView, RemediationSortKey>(page, {
    key: z.tuple([instantKey, z.guid()]),
    keyOf: ({ proposedAt, id }) => [proposedAt, id],
    read: (before, limit) => readRemediations(read, scope, filter, before, limit),
    count: () => countRemediations(read, scope, filter),
  });
}

export function remediationsById(context: ServiceContext, ids: string[]): Promise<RemediationView[]> {
  return readRemediations(readerOf(context), requireRole(context.caller, "VIEWER"), { ids }, null, ids.length);
}

export function findInstruction(context: ServiceContext, id: string): Promise<StoredInstruction | null> {
  return readInstruction(readerOf(context), requireRole(context.caller, "VIEWER"), id);
}
