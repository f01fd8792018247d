import { z } from "zod";
import { type AuditEntry, type AuditFilter, countAudit, readAudit } from "../../store/audit.ts";
import { type ReadContext, readerOf, requireRole } from "../caller.ts";
import { type Page, type PageArguments, readPage } from "../paging.ts";

export function pageAudit(context: ReadContext, filter: AuditFilter, page: PageArguments): Promise<Page<AuditEntry>> {
  const scope = requireRole(context.caller, "VIEWER");
  const read = readerOf(context);
  return readPage<AuditEntry, number>(page, {
    key: z.int(),
    keyOf: ({ id }) => id,
    read: (before, limit) => readAudit(read, scope, filter, { before, limit }),
    count: () => countAudit(read, scope, filter),
  });
}
