// The first half of the loop: observe, judge, decide, record. `execute.ts` makes the writes that are recorded here.
import { admit, refundsOf } from "../core/budget/index.ts";
import { deferClaims } from "../core/incidents/claims.ts";
import type { Instant } from "../core/model/basics.ts";
import type { Admission, BudgetTerms, Claim } from "../core/model/budget.ts";
import type { ClusterEngine } from "../core/model/engine.ts";
import type { FleetEvent } from "../core/model/event.ts";
import type { Census } from "../core/model/incident.ts";
import type { Changes } from "../core/model/record.ts";
import {
  loadBudgetAccounts,
  loadBudgetTerms,
  lockBudgets,
  recordAdmission,
  refundSpend,
} from "../store/budget-ledger.ts";
import { type ClusterChanges, writeChanges } from "../store/changes.ts";
import type { SqlDb } from "../store/database.ts";
import { inDirectTransaction } from "../store/direct.ts";
import { appendEvents } from "../store/event-log.ts";
import { DAY_MS, ensureHistoryPartitions } from "../store/history-partitions.ts";
import { appendReports } from "../store/incidents/censuses.ts";
import { lockLeasedClusters, recordObservedAt } from "../store/leases.ts";
import { isUpToDate, loadRevisions, type Revisions } from "../store/revisions.ts";
import type { Backend } from "../services/context.ts";
import { loadIncidentWaits, reviewIncidents } from "../services/incidents/review.ts";
import type { IncidentReviewer } from "../services/incidents/reviewer.ts";
import type { Bursts } from "./bursts.ts";
import type { ReconcileQueue } from "./reconcile-queue.ts";
import type { ClusterSession, Input, Turn } from "./session.ts";
import type { Supervisor } from "./supervisor.ts";
import type { WriteQueue } from "./write-queue.ts";

interface Judged extends Turn {
  claims: Claim[];
  census: Census | null;
  /** Drained at once, unless claims must be settled first. */
  changes: Changes | null;
}

interface Dependencies extends Pick<Backend, "database" | "broker" | "log" | "now"> {
  queue: ReconcileQueue;
  bursts: Bursts;
  supervisor: Pick<Supervisor, "appliedRevisions" | "syncSoon">;
  writes: Pick<WriteQueue, "dispatch">;
  incidents: Pick<IncidentReviewer, "reviewShortly">;
}

/** A weight does not show what a policy's expressions cost. Clusters not judged within this time wait for a later batch. */
const LONGEST_JUDGING_MS = 100;

/** Reconciles one batch of clusters after another, each in one transaction, until the queue is closed. */
export async function runReconciler(dependencies: Dependencies): Promise<void> {
  const { queue, bursts } = dependencies;
  for (let batch = await queue.take(); batch; batch = await queue.take()) {
    const endBurst = bursts.note(batch.length);
    await reconcile(dependencies, batch);
    endBurst();
    queue.done(batch);
  }
}

async function reconcile(dependencies: Dependencies, sessions: ClusterSession[]): Promise<void> {
  const { queue, writes, log } = dependencies;
  const now = dependencies.now();

  // Observe and judge, in memory.
  const judgeUntil = performance.now() + LONGEST_JUDGING_MS;
  const turns: Judged[] = [];
  for (const [index, session] of sessions.entries()) {
    const isLate = index > 0 && performance.now() > judgeUntil;
    const turn = isLate ? null : judge(dependencies, session, now);
    if (isLate) queue.add(session);
    if (turn) turns.push(turn);
  }

  // Decide and record, in one transaction.
  const toRecord = turns.filter((turn) => turn.changes || turn.census || turn.observed || turn.claims.length > 0);
  const uncommitted = new Set(toRecord);
  try {
    if (toRecord.length > 0) for (const turn of await commit(dependencies, toRecord, now)) uncommitted.delete(turn);
  } catch (error) {
    log.warn({ err: error, clusters: toRecord.length }, "recording failed; the clusters will be read again");
    // This cluster failed again in a batch of its own, and Postgres was up to restore it, so its data is at fault.
    for (const { session } of toRecord) if (session.failedLastTurn) session.noteFailure("record it", error);
  }

  // Only a write that is committed is queued.
  for (const turn of turns) {
    turn.session.endTurn(turn, !uncommitted.has(turn));
    if (!uncommitted.has(turn)) writes.dispatch(turn.session);
  }
}

/** Null if the session cannot take a turn now, or its engine throws. */
function judge({ log }: Dependencies, session: ClusterSession, now: Instant): Judged | null {
  let turn: Turn | null = null;
  try {
    turn = session.beginTurn();
    if (!turn) return null;
    const { engine, inbox } = turn;
    for (const { input, at } of inbox) observe(engine, input, at);
    const claims = engine.advance(now);
    return { ...turn, claims, census: engine.takeCensus(), changes: claims.length === 0 ? engine.drain() : null };
  } catch (error) {
    if (turn) session.endTurn(turn, false);
    session.noteFailure("judge it", error);
    log.error({ err: error, cluster: session.cluster.name }, "judging a cluster failed");
    return null;
  }
}

function observe(engine: ClusterEngine, input: Input, at: Instant): void {
  switch (input.kind) {
    case "view":
      return engine.see(input.change, at);
    case "rules":
      return engine.setRules(input.rules, at);
    case "signals":
      return engine.seeSignals(input.signals, at);
    case "budgetsChanged":
      return engine.budgetsChanged();
    case "instruction":
      return engine.instruct(input.instruction, at);
    case "writeResult":
      return engine.reportWrite(input.order, input.result, at);
    case "inquiryAnswer":
      return engine.reportInquiry(input.inquiry, input.answer, at);
    default:
      return input satisfies never;
  }
}

/** Returns the turns that were committed: all but those whose lease has gone to another worker. */
async function commit(dependencies: Dependencies, turns: Judged[], now: Instant): Promise<Judged[]> {
  const { database, broker, supervisor, incidents } = dependencies;
  const judgedWith = supervisor.appliedRevisions;
  // Entries are dated when their input arrived, which may have been before midnight.
  await ensureHistoryPartitions(database, [now - DAY_MS, now]);
  const { held, events, review } = await inDirectTransaction(database, async (tx) => {
    // The fence: only clusters whose lease is still ours go on.
    const leases = turns.map((turn) => turn.session.cluster);
    const current = await lockLeasedClusters(tx, leases);
    const stillOurs = turns.filter((turn) => current.has(turn.session.cluster.id));
    const claiming = stillOurs.filter((turn) => turn.claims.length > 0);
    await appendReports(
      tx,
      stillOurs.flatMap(({ session, census }) => (census ? { clusterId: session.cluster.id, census } : [])),
    );
    // All workers share the locks that claims need, so whatever can be done without them goes first.
    await writeChanges(tx, changesOf(stillOurs));
    const terms = claiming.length > 0 ? await loadBudgetTerms(tx) : null;
    // No repair starts before every census that other clusters have committed is reviewed for incidents.
    const reviewed = terms && (await reviewIncidents(tx, now));
    const admission = terms && (await decide(tx, claiming, { judgedWith, terms }, now));
    if (claiming.length > 0 && !admission) void supervisor.syncSoon();
    for (const turn of claiming) {
      const answers = admission?.answers.filter(({ clusterId }) => clusterId === turn.session.cluster.id);
      turn.engine.settle(answers ?? [], now);
      turn.changes = turn.engine.drain();
    }
    await writeChanges(tx, changesOf(claiming));
    const fleetEvents = [...(reviewed?.events ?? []), ...(admission?.events ?? [])];
    return { held: stillOurs, events: await record(tx, stillOurs, fleetEvents), review: reviewed };
  });
  if (held.some(({ census }) => census)) incidents.reviewShortly();
  if (events.length > 0) broker.wakeups.send("events");
  if (review?.changed || events.some((event) => event.type === "BUDGET_TRIPPED")) broker.wakeups.send("workers");
  return held;
}

/**
 * Answers each claim to a repair from the fleet's incidents and budgets. Null if a hold, mode, policy, budget or incident
 * has changed since the claims were made: the engines make them again once they have the new rules.
 */
async function decide(
  tx: SqlDb,
  turns: Judged[],
  { judgedWith, terms }: { judgedWith: Revisions; terms: BudgetTerms[] },
  now: Instant,
): Promise<Admission | null> {
  await lockBudgets(tx);
  if (!isUpToDate(judgedWith, await loadRevisions(tx))) return null;
  const clusterIds = turns.map(({ session }) => session.cluster.id);
  const waits = await loadIncidentWaits(tx, clusterIds, now);
  const claims = turns.flatMap((turn) => turn.claims);
  const { waiting, ready } = deferClaims(claims, (clusterId) => waits.get(clusterId) ?? null);
  const admission = admit(await loadBudgetAccounts(tx, now, terms), ready, now);
  await recordAdmission(tx, admission, now);
  return { ...admission, answers: [...admission.answers, ...waiting] };
}

function changesOf(turns: Judged[]): ClusterChanges[] {
  return turns.flatMap(({ session, changes }) => (changes ? [{ clusterId: session.cluster.id, changes }] : []));
}

/** What follows from the changes: refunds, the age of each view, and events. */
async function record(tx: SqlDb, turns: Judged[], fleetEvents: FleetEvent[]): Promise<FleetEvent[]> {
  const batch = changesOf(turns);
  for (const { clusterId, changes } of batch)
    for (const spentAt of refundsOf(changes.remediations)) await refundSpend(tx, clusterId, spentAt);
  const contacts = turns.flatMap(({ session, observed }) => (observed ? { id: session.cluster.id, ...observed } : []));
  await recordObservedAt(tx, contacts);
  const events = [...batch.flatMap(({ changes }) => changes.events), ...fleetEvents];
  await appendEvents(tx, events);
  return events;
}
