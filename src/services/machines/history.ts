import { z } from "zod";
import type { Instant } from "../../core/model/basics.ts";
import type { ClusterView } from "../../store/cluster-reads.ts";
import {
  countHistory,
  type HistoryFilter,
  readHistory,
  readStateBefore,
  type StoredEntry,
} from "../../store/history-reads.ts";
import { readRemediations } from "../../store/remediation-reads.ts";
import type { Filter } from "../../store/sql.ts";
import { type ReadContext, readerOf, requireRole } from "../caller.ts";
import { RequestError } from "../errors.ts";
import { instantKey, type Page, type PageArguments, readPage } from "../paging.ts";
import type { MachineView } from "./read.ts";
import { type Track, tracksOf, type Window } from "./timeline.ts";

// These take a cluster or Machine that the caller has been shown, so its scope is settled.

export interface Timeline extends Window {
  truncated: boolean;
  tracks: Track[];
}

const DEFAULT_SPAN_MS = 24 * 3600 * 1000;
const MAX_ENTRIES = 2000;

/** With a null uid, the cluster's own entries. */
export function pageHistory(
  context: ReadContext,
  cluster: ClusterView,
  uid: string | null,
  filter: HistoryFilter,
  page: PageArguments,
): Promise<Page<StoredEntry>> {
  requireRole(context.caller, "VIEWER");
  const read = readerOf(context);
  const subject = { clusterId: cluster.id, uid };
  return readPage(page, {
    key: z.tuple([instantKey, z.int()]),
    keyOf: ({ at, id }) => [at, id],
    read: (before, limit) => readHistory(read, subject, filter, { before, limit }),
    count: () => countHistory(read, subject, filter),
  });
}

export async function readTimeline(
  context: ReadContext,
  machine: MachineView,
  asked: Filter<Window>,
): Promise<Timeline> {
  const scope = requireRole(context.caller, "VIEWER");
  const read = readerOf(context);
  const { clusterId, uid } = machine;
  const lastAt = machine.goneAt ?? context.now();
  const untilAt = asked.untilAt ?? Math.max(lastAt, asked.sinceAt ?? 0);
  const askedSinceAt = asked.sinceAt ?? untilAt - DEFAULT_SPAN_MS;
  if (askedSinceAt > untilAt) throw new RequestError("BAD_USER_INPUT", '"sinceAt" must not be after "untilAt".');

  const subjects = [
    { clusterId, uid },
    { clusterId, uid: null },
  ];
  const within = { sinceAt: askedSinceAt, untilAt };
  const latest = await Promise.all(
    subjects.map((subject) => readHistory(read, subject, within, { limit: MAX_ENTRIES + 1 })),
  );
  const sinceAt: Instant = Math.max(
    askedSinceAt,
    ...latest.flatMap((entries) => entries.slice(MAX_ENTRIES).map(({ at }) => at + 1)),
  );
  const overlapping = { clusterId, machineUid: uid, untilAt, openSinceAt: sinceAt };
  const [repairs, ...opening] = await Promise.all([
    readRemediations(read, scope, overlapping, { limit: MAX_ENTRIES }),
    ...subjects.map((subject) => readStateBefore(read, subject, sinceAt)),
  ]);
  const entries = [
    ...opening.flat(),
    ...latest
      .flat()
      .filter(({ at }) => at >= sinceAt)
      .toReversed(),
  ];
  const tracks = tracksOf(entries, repairs.toReversed(), { sinceAt, untilAt: Math.min(untilAt, lastAt) });
  return { sinceAt, untilAt, truncated: sinceAt > askedSinceAt, tracks };
}
