import type { Instant } from "../../core/model/basics.ts";
import type { Database } from "../../store/database.ts";
import { DAY_MS, listHistoryDays } from "../../store/history-partitions.ts";
import { timestampText } from "../../store/json.ts";
import { countEntries, type DigestPart, type EntryCount, replaceDigests } from "../../store/statistics/digests.ts";
import { readEntries } from "../../store/statistics/pasts.ts";
import { EVERY_MACHINE, listSampled } from "../../store/statistics/sample.ts";
import type { Backend } from "../context.ts";
import { RequestError } from "../errors.ts";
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
  let made = 0;
  for (const day of await listHistoryDays(database)) {
    stopping?.throwIfAborted();
    const due = (await countEntries(database, day)).filter(([, , isDigested]) => !isDigested);
    for (const counts of splitClusters(due, ([, entries]) => entries)) {
      try {
        await digest(database, day, counts, stopping);
        made += counts.length;
      } catch (error) {
        // One Machine with too many entries for a thread must not keep other clusters and days from their digests.
        if (!(error instanceof RequestError)) throw error;
        const clusterIds = counts.map(([id]) => id);
        log.warn({ err: error, day: timestampText(day), clusterIds }, "a day of history was not digested");
      }
    }
  }
  return made;
}

async function digest(database: Database, day: Instant, counts: EntryCount[], stopping?: AbortSignal): Promise<void> {
  const weights = new Map(counts.map(([clusterId, entries]) => [clusterId, entries]));
  const sample = { clusterIds: [...weights.keys()], from: day, to: day + DAY_MS - 1, ...EVERY_MACHINE };
  const parts: DigestPart[] = [];
  for (const machines of splitMachines(await listSampled(database, sample), weights)) {
    const entries = await readEntries(database, machines, sample);
    parts.push(...(await requestThreads.run(CALLER, DIGEST_BATCH, { day, entries }, stopping)));
  }
  await replaceDigests(database, day, counts, parts);
}
