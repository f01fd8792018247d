import { z } from "zod";
import type { LogBounds } from "../../store/event-reads.ts";
import { RequestError } from "../errors.ts";
import { decodeCursor, encodeCursor } from "../paging.ts";

export const eventKey = z.tuple([z.literal("event"), z.int().min(0)]);

export function eventCursor(id: number): string {
  return encodeCursor(["event", id]);
}

export function positionOf(cursor: string): number {
  return decodeCursor(cursor, eventKey)[1];
}

/** Refuses a position from which events would be missed in silence. */
export function requireResumable(position: number, { head, expiredThrough }: LogBounds): void {
  const details = { oldestCursor: eventCursor(expiredThrough) };
  if (position < expiredThrough) {
    const message =
      "This cursor has expired: events after it are older than the retention period and were dropped. " +
      "Read the present state again, then resume from oldestCursor or start without a cursor.";
    throw new RequestError("CURSOR_EXPIRED", message, details);
  }
  if (position > head) {
    const message =
      "This cursor is past the end of the event log: it comes from another installation, or the database was " +
      "restored from a backup. Read the present state again, then start without a cursor.";
    throw new RequestError("CURSOR_EXPIRED", message, details);
  }
}
