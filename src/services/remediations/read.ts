import { type StoredInstruction, readInstruction } from "../../store/instructions.ts";
import {
  countRemediations,
  isOfClosed,
  type RemediationFilter,
  type RemediationView,
  readRemediations,
} from "../../store/remediation-reads.ts";
import { type ReadContext, readerOf, requireRole } from "../caller.ts";
import { type Page, type PageArguments, readPage, timeKey } from "../paging.ts";

export function pageRemediations(
  context: ReadContext,
  filter: RemediationFilter,
  page: PageArguments,
): Promise<Page<RemediationView>> {
  const scope = requireRole(context.caller, "VIEWER");
  const read = readerOf(context);
  return readPage(page, {
    key: timeKey,
    keyOf: ({ proposedAt, closedAt, id }) => [(isOfClosed(filter) ? closedAt : null) ?? proposedAt, id],
    read: (before, limit) => readRemediations(read, scope, filter, { before, limit }),
    count: () => countRemediations(read, scope, filter),
  });
}

export function remediationsById(context: ReadContext, ids: string[]): Promise<RemediationView[]> {
  return readRemediations(readerOf(context), requireRole(context.caller, "VIEWER"), { ids });
}

export function findInstruction(context: ReadContext, id: string): Promise<StoredInstruction | null> {
  return readInstruction(readerOf(context), requireRole(context.caller, "VIEWER"), id);
}
