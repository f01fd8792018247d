import { z } from "zod";
import {
  type AttentionFilter,
  type AttentionSortKey,
  type AttentionView,
  countAttention,
  readAttention,
  readAttentionItem,
} from "../../store/alerts/attention.ts";
import { BY_URGENCY } from "../../store/alerts/firing.ts";
import { type ReadContext, readerOf, requireRole } from "../caller.ts";
import { type Page, type PageArguments, readPage } from "../paging.ts";

/** As with events, an item about no single cluster is only for callers who see the whole fleet. */
export function pageAttention(
  context: ReadContext,
  filter: AttentionFilter,
  page: PageArguments,
): Promise<Page<AttentionView>> {
  const scope = requireRole(context.caller, "VIEWER");
  const read = readerOf(context);
  const now = context.now();
  return readPage<AttentionView, AttentionSortKey>(page, {
    key: z.tuple([z.int().min(0).max(BY_URGENCY.length), z.int().min(0)]),
    keyOf: ({ urgency, id }) => [urgency, id],
    read: (after, limit) => readAttention(read, scope, filter, { now, after, limit }),
    count: () => countAttention(read, scope, filter, now),
  });
}

export function findAttentionItem(context: ReadContext, id: number): Promise<AttentionView | null> {
  return readAttentionItem(readerOf(context), requireRole(context.caller, "VIEWER"), id, context.now());
}
