import { setImmediate } from "node:timers/promises";
import { batchesOf } from "../../core/lists.ts";
import { Replay, type ReplayedCluster } from "../../core/replay/replay.ts";
import { matchesSelector } from "../../core/selector.ts";
import { loadBudgetAccounts } from "../../store/budget-ledger.ts";
import { type Db, inTransaction } from "../../store/database.ts";
import {
  type FactPage,
  type HistoryPosition,
  readBlindSpots,
  readFactPage,
  readFactsBefore,
} from "../../store/replay-history.ts";
import { claimReplay, endAttempt, type ReplayRequest, type StoredReplay } from "../../store/replays.ts";
import { loadFleetRules, rulesFor } from "../../store/rules.ts";
import { loadPastStandings } from "../../store/standings.ts";
import type { Backend } from "../context.ts";
import { concerns, suppositionOf } from "../previews/drafts.ts";
import { readAhead } from "../read-ahead.ts";
import { Checkpoints, Stopped } from "./checkpoints.ts";

const ENTRIES_PER_PAGE = 2000;
const CLUSTERS_PER_SCENE = 20;
const MAX_ATTEMPTS = 5;

/** Runs one replay to its end. A shutdown or a fault puts it back in the queue, to be run again from the start. */
export async function runReplay(backend: Backend, id: string, signal: AbortSignal): Promise<void> {
  const { database, now } = backend;
  const stored = await inTransaction(database, (tx) => claimReplay(tx, id));
  if (stored === null) return;
  const giveUp = {
    state: "FAILED",
    problem: `It was interrupted ${MAX_ATTEMPTS} times. The service's log says why.`,
  } as const;
  try {
    if (stored.attempt <= MAX_ATTEMPTS) await replayHistory(backend, stored, signal);
    await endAttempt(database, stored, stored.attempt <= MAX_ATTEMPTS ? { state: "COMPLETED" } : giveUp, now());
  } catch (error) {
    if (!(error instanceof Stopped)) backend.log.warn({ err: error, replayId: id }, "a replay was interrupted");
    await endAttempt(database, stored, { state: "QUEUED" }, now());
  }
  backend.broker.wakeups.send("rollouts");
}

async function replayHistory(backend: Backend, stored: StoredReplay, signal: AbortSignal): Promise<void> {
  const { database, now } = backend;
  const { fromAt, toAt, drafts, replacementSeconds } = stored.request;
  const clusters = await clustersToReplay(database, stored.request);
  const clusterIds = clusters.map(({ id }) => id);
  const budgets = await loadBudgetAccounts(database, now());
  const replay = new Replay({ clusters, drafts: suppositionOf(drafts), budgets, replacementSeconds, fromAt });
  const checkpoints = new Checkpoints(backend, stored, clusters.length, signal);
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
  const drafts = suppositionOf(request.drafts);
  const fleetRules = await loadFleetRules(db);
  const clusters = (await loadPastStandings(db, request.scope, new Date(request.fromAt)))
    .map((cluster) => ({ ...cluster, rules: rulesFor(fleetRules, cluster) }))
    .filter(
      (each) =>
        matchesSelector(request.clusterSelector ?? undefined, each.labels) && concerns(drafts, each, each.rules),
    );
  const blindSpots = await readBlindSpots(
    db,
    clusters.map(({ id }) => id),
    request,
  );
  return clusters.map(({ id, name, rules }) => ({
    id,
    name,
    rules: { ...rules, mode: "ENFORCE", holds: [], trippedBudgets: [] },
    blindSpots: blindSpots.get(id) ?? [],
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
