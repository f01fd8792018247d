import type { Instant } from "../../core/model/basics.ts";
import type { Database } from "../../store/database.ts";
import { DAY_MS, listHistoryDays } from "../../store/history-partitions.ts";
import { timestampText } from "../../store/json.ts";
import { countEntries, type DigestPart, type EntryCount, replaceDigests } from "../../store/statistics/digests.ts";
import { readEntries } from "../../store/statistics/pasts.ts";
import { EVERY_MACHINE, listSampled } from "../../store/statistics/sample.ts";
import type { Backend } from "../context.ts";
import { isTransient } from "../errors.ts";
import { requestThreads } from "../threads/pool.ts";
import { DIGEST_BATCH } from "./batch-tasks.ts";
import { splitClusters, splitMachines } from "./batches.ts";

/** It takes turns with callers, and no token's name can have a space. */
const CALLER = "fleetmedic digests";

/** Makes each digest that is missing or out of date, in short steps that may be interrupted. Returns how many. */
export async function digestHistory(
  { database, log }: Pick<Backend, "database" | "log">,
  stopping?: AbortSignal,
): Promise<number> {
  /** A damaged entry, or a Machine with too many for a thread, costs only its own cluster's digest of that day. */
  async function attempt(day: Instant, counts: EntryCount[]): Promise<number> {
    stopping?.throwIfAborted();
    try {
      await digest(database, day, counts, stopping);
      return counts.length;
    } catch (error) {
      if (stopping?.aborted || isTransient(error)) throw error;
      if (counts.length === 1) {
        log.warn(
          { err: error, day: timestampText(day), clusterId: counts[0]?.[0] },
          "a day of history was not digested",
        );
        return 0;
      }
      const half = counts.length >>> 1;
      return (await attempt(day, counts.slice(0, half))) + (await attempt(day, counts.slice(half)));
    }
  }
  let made = 0;
  for (const day of await listHistoryDays(database)) {
    stopping?.throwIfAborted();
    const due = (await countEntries(database, day)).filter(([, , isDigested]) => !isDigested);
    for (const counts of splitClusters(due, ([, entries]) => entries)) made += await attempt(day, counts);
  }
  return made;
}

async function digest(database: Database, day: Instant, counts: EntryCount[], stopping?: AbortSignal): Promise<void> {
  const clusterIds = counts.map(([id]) => id);
  const batch = { clusterIds, weight: counts.reduce((sum, [, entries]) => sum + entries, 0), digested: [] };
  const sample = { clusterIds, from: day, to: day + DAY_MS - 1, ...EVERY_MACHINE };
  const parts: DigestPart[] = [];
  for (const machines of await splitMachines(database, batch, await listSampled(database, sample), sample)) {
    const entries = await readEntries(database, machines, sample);
    parts.push(...(await requestThreads.run(CALLER, DIGEST_BATCH, { day, entries }, stopping)));
  }
  await replaceDigests(database, day, counts, parts);
}
