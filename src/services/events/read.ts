import {
  countEvents,
  type EventFilter,
  type LoggedEvent,
  readEventRange,
  readLogBounds,
} from "../../store/event-reads.ts";
import { type ReadContext, readerOf, requireRole } from "../caller.ts";
import { type Page, type PageArguments, readPage } from "../paging.ts";
import { eventCursor, eventKey, requireResumable } from "./cursor.ts";

export function pageEvents(
  context: ReadContext,
  filter: EventFilter,
  order: "OLDEST_FIRST" | "NEWEST_FIRST",
  page: PageArguments,
): Promise<Page<LoggedEvent>> {
  const scope = requireRole(context.caller, "VIEWER");
  const read = readerOf(context);
  return readPage<LoggedEvent, ["event", number]>(page, {
    key: eventKey,
    keyOf: ({ id }) => ["event", id],
    async read(key, limit) {
      const position = key?.[1];
      if (order === "NEWEST_FIRST") {
        const through = position === undefined ? undefined : position - 1;
        return readEventRange(read, { after: 0, through, newestFirst: true, limit, scope, filter });
      }
      const events = await readEventRange(read, { after: position ?? 0, limit, scope, filter });
      if (position !== undefined) requireResumable(position, await readLogBounds(context.database));
      return events;
    },
    count: () => countEvents(read, scope, filter),
  });
}

export async function headCursor(context: ReadContext): Promise<string> {
  requireRole(context.caller, "VIEWER");
  return eventCursor((await readLogBounds(context.database)).head);
}
