import { countSignals, readSignals, type SignalFilter, type SignalView } from "../../store/signals/reads.ts";
import { type ReadContext, readerOf, requireRole } from "../caller.ts";
import { type Page, type PageArguments, readPage, timeKey } from "../paging.ts";

export function pageSignals(
  context: ReadContext,
  filter: SignalFilter,
  page: PageArguments,
): Promise<Page<SignalView>> {
  const search = { scope: requireRole(context.caller, "VIEWER"), filter, now: context.now() };
  const read = readerOf(context);
  return readPage(page, {
    key: timeKey,
    keyOf: ({ sinceAt, id }) => [sinceAt, id],
    read: (before, limit) => readSignals(read, search, { before, limit }),
    count: () => countSignals(read, search),
  });
}
