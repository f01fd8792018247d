import { setImmediate } from "node:timers/promises";
import { batchesOf } from "../../core/lists.ts";
import type { Instant } from "../../core/model/basics.ts";
import { Replay, type ReplayedCluster } from "../../core/replay/replay.ts";
import { matchesSelector } from "../../core/selector.ts";
import { loadBudgetTerms } from "../../store/budget-ledger.ts";
import { type Db, openDatabase } from "../../store/database.ts";
import { readFailuresBefore } from "../../store/faults/records.ts";
import {
  type FactPage,
  type HistoryPosition,
  readBlindSpots,
  readFactPage,
  readFactsBefore,
} from "../../store/replay-history.ts";
import type { ReplayRequest, StoredReplay } from "../../store/replays.ts";
import { loadFleetRules, rulesFor } from "../../store/rules.ts";
import { loadClusterStatuses } from "../../store/cluster-statuses.ts";
import type { Backend } from "../context.ts";
import { concerns, suppositionOf } from "../previews/drafts.ts";
import { readAhead } from "../read-ahead.ts";
import type { ThreadTask } from "../threads/pool.ts";
import { Checkpoints, Stopped } from "./checkpoints.ts";

const ENTRIES_PER_PAGE = 2000;
const CLUSTERS_PER_SCENE = 20;
/** One connection reads the next page while the other saves a checkpoint. */
const CONNECTIONS = 2;

export interface ReplayTask {
  stored: StoredReplay;
  databaseUrl: string;
  /** The service's clock, which follows Postgres's. */
  startedAt: Instant;
}

export const REPLAY: ThreadTask<ReplayTask, boolean> = {
  module: import.meta.url,
  run: replayInThread,
  doing: "The replay",
};

/** Runs in a thread of its own, with its own connections. False if the replay was cancelled or taken over. */
export async function replayInThread({ stored, databaseUrl, startedAt }: ReplayTask): Promise<boolean> {
  const database = openDatabase(databaseUrl, { poolSize: CONNECTIONS });
  const offset = startedAt - performance.now();
  try {
    await replayHistory({ database, now: () => Math.floor(performance.now() + offset) }, stored);
    return true;
  } catch (error) {
    if (error instanceof Stopped) return false;
    throw error;
  } finally {
    await database.$disconnect();
  }
}

async function replayHistory(backend: Pick<Backend, "database" | "now">, stored: StoredReplay): Promise<void> {
  const { database } = backend;
  const { fromAt, toAt, replacementSeconds } = stored.request;
  const clusters = await clustersToReplay(database, stored.request);
  const clusterIds = clusters.map(({ id }) => id);
  const budgets = await loadBudgetTerms(database);
  const replay = new Replay({ clusters, drafts: suppositionOf(stored.request), budgets, replacementSeconds, fromAt });
  const checkpoints = new Checkpoints(backend, stored, clusters.length);
  try {
    for (const ids of batchesOf(clusterIds, CLUSTERS_PER_SCENE)) {
      replay.feed(await readFactsBefore(database, ids, fromAt));
      replay.judgeUntil(fromAt);
      await checkpoints.pass(replay, fromAt, 0);
    }
    for await (const page of factPages(database, clusterIds, stored.request)) {
      replay.feed(page.entries);
      await checkpoints.pass(replay, page.next?.at ?? toAt, page.count);
    }
    replay.finish(toAt);
    await checkpoints.finish(replay);
  } finally {
    await checkpoints.settled();
  }
}

async function clustersToReplay(db: Db, request: ReplayRequest): Promise<ReplayedCluster[]> {
  const drafts = suppositionOf(request);
  const fleetRules = await loadFleetRules(db);
  const clusters = (await loadClusterStatuses(db, request.scope, new Date(request.fromAt)))
    .map((cluster) => ({ ...cluster, rules: rulesFor(fleetRules, cluster) }))
    .filter(
      (each) =>
        matchesSelector(request.clusterSelector ?? undefined, each.labels) && concerns(drafts, each, each.rules),
    );
  const ids = clusters.map(({ id }) => id);
  const blindSpots = await readBlindSpots(db, ids, request);
  const failures = await readFailuresBefore(db, ids, request.fromAt);
  return clusters.map(({ id, name, rules }) => ({
    id,
    name,
    rules: { ...rules, mode: "ENFORCE", holds: [], trippedBudgets: [] },
    blindSpots: blindSpots.get(id) ?? [],
    failures: failures.get(id),
  }));
}

/** Postgres reads the next page while this one is judged. */
async function* factPages(db: Db, clusterIds: number[], { fromAt, toAt }: ReplayRequest): AsyncGenerator<FactPage> {
  const read = (after: HistoryPosition): Promise<FactPage> =>
    readAhead(readFactPage(db, { clusterIds, after, toAt, limit: ENTRIES_PER_PAGE }));
  let ahead: Promise<FactPage> | null = read({ at: fromAt, id: 0 });
  while (ahead !== null) {
    const page: FactPage = await ahead;
    ahead = page.next && read(page.next);
    // Lets the request leave before this thread is taken up.
    await setImmediate();
    yield page;
  }
}
