import { setImmediate as nextTick } from "node:timers/promises";
import { admit, refundsOf } from "../core/budget/index.ts";
import { deferClaims } from "../core/incidents/claims.ts";
import type { Instant } from "../core/model/basics.ts";
import type { Admission, Claim } from "../core/model/budget.ts";
import type { FleetEvent } from "../core/model/event.ts";
import type { Census } from "../core/model/incident.ts";
import type { Changes } from "../core/model/record.ts";
import { loadBudgetAccounts, lockBudgets, recordAdmission, refundSpend } from "../store/budget-ledger.ts";
import { writeChanges } from "../store/changes.ts";
import { type Db, inTransaction } from "../store/database.ts";
import { appendEvents } from "../store/event-log.ts";
import { DAY_MS, ensureHistoryPartitions } from "../store/history-partitions.ts";
import { appendReports } from "../store/incidents/censuses.ts";
import { holdClusters, recordObservedAt } from "../store/leases.ts";
import { isUpToDate, loadRevisions, type Revisions } from "../store/revisions.ts";
import type { Backend } from "../services/context.ts";
import { loadIncidentWaits, reviewIncidents } from "../services/incidents/review.ts";
import type { Bursts } from "./bursts.ts";
import type { ClusterSession, Turn } from "./session.ts";

interface Judged extends Turn {
  claims: Claim[];
  census: Census | null;
  /** Drained at once, unless claims must be settled first. */
  changes: Changes | null;
}

export interface RecorderHost {
  /** The revisions that every session has been told of. */
  applied(): Revisions;
  onBehind(): void;
  onCommitted(session: ClusterSession): void;
}

// Keeps a transaction short, so that a repair is never far behind a fleet's first sync.
const BATCH_WEIGHT = 400;
/** A weight does not show what a policy's expressions cost. Clusters not judged within this time wait for a later batch. */
const LONGEST_JUDGING_MS = 100;
const LIGHT_WEIGHT = 4;
/** One batch is judged and encoded while Postgres works on the other. */
const LANES = 2;
/** A write waits for its answer, and in a burst its live read would grow too old behind thousands of clusters. */
const PRECEDENCE: ((session: ClusterSession) => boolean)[] = [
  (session) => session.isAsked,
  (session) => session.weight <= LIGHT_WEIGHT,
  () => true,
];

/** Judges the sessions that have news and commits the results, many clusters in one transaction. */
export class Recorder {
  private readonly backend: Backend;
  private readonly bursts: Bursts;
  private readonly host: RecorderHost;
  private readonly waiting = new Set<ClusterSession>();
  /** A session is in one batch at a time. */
  private readonly taken = new Set<ClusterSession>();
  private readonly lanes = new Set<Promise<void>>();
  private readonly batches = new Set<Promise<void>>();

  constructor(backend: Backend, bursts: Bursts, host: RecorderHost) {
    this.backend = backend;
    this.bursts = bursts;
    this.host = host;
  }

  request(session: ClusterSession): void {
    this.waiting.add(session);
    if (this.lanes.size >= LANES || this.taken.has(session)) return;
    const lane: Promise<void> = this.run(() => this.lanes.delete(lane));
    this.lanes.add(lane);
  }

  async idle(): Promise<void> {
    while (this.lanes.size > 0) await Promise.all(this.lanes);
  }

  /** Resolves when the batches under way have ended. */
  async batchesEnded(): Promise<void> {
    await Promise.all(this.batches);
  }

  private async run(onEnd: () => void): Promise<void> {
    for (;;) {
      await nextTick();
      const sessions = this.takeBatch();
      // In the same tick, or a request in between would count on a lane that is ending.
      if (sessions.length === 0) return onEnd();
      const ended = this.bursts.note(sessions.length);
      const batch = this.record(sessions);
      this.batches.add(batch);
      await batch;
      this.batches.delete(batch);
      ended();
      for (const session of sessions) this.taken.delete(session);
    }
  }

  private takeBatch(): ClusterSession[] {
    const batch: ClusterSession[] = [];
    let weight = 0;
    for (const isNext of PRECEDENCE) {
      for (const session of this.waiting) {
        // The oldest always comes, so that those with precedence cannot starve it.
        const fits = batch.length === 0 || (!session.failedLastTurn && isNext(session));
        if (!fits || this.taken.has(session)) continue;
        this.waiting.delete(session);
        this.taken.add(session);
        batch.push(session);
        weight += Math.max(session.weight, LIGHT_WEIGHT);
        if (weight >= BATCH_WEIGHT || session.failedLastTurn) return batch;
      }
    }
    return batch;
  }

  private async record(sessions: ClusterSession[]): Promise<void> {
    const now = this.backend.now();
    const judgeUntil = performance.now() + LONGEST_JUDGING_MS;
    const turns: Judged[] = [];
    for (const [index, session] of sessions.entries()) {
      const isLate = index > 0 && performance.now() > judgeUntil;
      const turn = isLate ? null : this.judge(session, now);
      if (isLate) this.waiting.add(session);
      if (turn) turns.push(turn);
    }
    const toWrite = turns.filter((turn) => turn.changes || turn.census || turn.observed || turn.claims.length > 0);
    const uncommitted = new Set(toWrite);
    try {
      if (toWrite.length > 0) for (const turn of await this.commit(toWrite, now)) uncommitted.delete(turn);
    } catch (error) {
      this.backend.log.warn(
        { err: error, clusters: toWrite.length },
        "recording failed; the clusters will be read again",
      );
      // It was alone, and Postgres has answered in between to restore it, so the fault is its own.
      for (const { session } of toWrite) if (session.failedLastTurn) session.noteFailure("record it", error);
    }
    for (const turn of turns) {
      turn.end(!uncommitted.has(turn));
      if (!uncommitted.has(turn)) this.host.onCommitted(turn.session);
    }
  }

  private judge(session: ClusterSession, now: Instant): Judged | null {
    let turn: Turn | null = null;
    try {
      turn = session.takeTurn();
      if (!turn) return null;
      const claims = turn.engine.advance(now);
      return {
        ...turn,
        claims,
        census: turn.engine.takeCensus(),
        changes: claims.length === 0 ? turn.engine.drain() : null,
      };
    } catch (error) {
      turn?.end(false);
      session.noteFailure("judge it", error);
      this.backend.log.error({ err: error, cluster: session.cluster.name }, "judging a cluster failed");
      return null;
    }
  }

  /** Returns the turns that were committed: all but those whose lease has gone to another worker. */
  private async commit(turns: Judged[], now: Instant): Promise<Judged[]> {
    const { database, broker } = this.backend;
    const judgedWith = this.host.applied();
    // Entries are dated when their input arrived, which may have been before midnight.
    await ensureHistoryPartitions(database, [now - DAY_MS, now]);
    const { held, events, review } = await inTransaction(database, async (tx) => {
      const current = await holdClusters(
        tx,
        turns.map((turn) => turn.session.cluster),
      );
      const stillOurs = turns.filter((turn) => current.has(turn.session.cluster.id));
      const claiming = stillOurs.filter((turn) => turn.claims.length > 0);
      await appendReports(
        tx,
        stillOurs.flatMap(({ session, census }) => (census ? { clusterId: session.cluster.id, census } : [])),
      );
      // No repair starts before all that is known of other clusters has been weighed.
      const reviewed = claiming.length > 0 ? await reviewIncidents(tx, now) : null;
      const admission = claiming.length > 0 ? await this.answer(tx, claiming, judgedWith, now) : null;
      for (const turn of claiming) {
        const answers = admission?.answers.filter(({ clusterId }) => clusterId === turn.session.cluster.id);
        turn.engine.settle(answers ?? [], now);
        turn.changes = turn.engine.drain();
      }
      const fleetEvents = [...(reviewed?.events ?? []), ...(admission?.events ?? [])];
      return { held: stillOurs, events: await writeTurns(tx, stillOurs, fleetEvents), review: reviewed };
    });
    if (events.length > 0) broker.wakeups.send("events");
    if (review?.changed || events.some((event) => event.type === "BUDGET_TRIPPED")) broker.wakeups.send("workers");
    return held;
  }

  /** Null if a hold, mode, policy or incident has changed since the claims were made. The engines then make them again. */
  private async answer(tx: Db, turns: Judged[], judgedWith: Revisions, now: Instant): Promise<Admission | null> {
    await lockBudgets(tx);
    if (!isUpToDate(judgedWith, await loadRevisions(tx))) {
      this.host.onBehind();
      return null;
    }
    const waits = await loadIncidentWaits(
      tx,
      turns.map(({ session }) => session.cluster.id),
      now,
    );
    const { waiting, ready } = deferClaims(
      turns.flatMap((turn) => turn.claims),
      (clusterId) => waits.get(clusterId) ?? null,
    );
    const admission = admit(await loadBudgetAccounts(tx, now), ready, now);
    await recordAdmission(tx, admission, now);
    return { ...admission, answers: [...admission.answers, ...waiting] };
  }
}

async function writeTurns(tx: Db, turns: Judged[], fleetEvents: FleetEvent[]): Promise<FleetEvent[]> {
  const batch = turns.flatMap(({ session, changes }) => (changes ? [{ clusterId: session.cluster.id, changes }] : []));
  await writeChanges(tx, batch);
  for (const { clusterId, changes } of batch)
    for (const spentAt of refundsOf(changes.remediations)) await refundSpend(tx, clusterId, spentAt);
  await recordObservedAt(
    tx,
    turns.flatMap(({ session, observed }) => (observed ? [{ id: session.cluster.id, at: observed.at }] : [])),
  );
  const events = [...batch.flatMap(({ changes }) => changes.events), ...fleetEvents];
  await appendEvents(tx, events);
  return events;
}
