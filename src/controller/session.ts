import { randomUUID } from "node:crypto";
import { createEngine } from "../core/engine/index.ts";
import { equal } from "../core/equal.ts";
import type { Instant } from "../core/model/basics.ts";
import type { ClusterEngine } from "../core/model/engine.ts";
import type { ViewChange } from "../core/model/facts.ts";
import type { Remembered } from "../core/model/record.ts";
import type { Inquiry, Instruction } from "../core/model/remediation.ts";
import type { ClusterRules } from "../core/model/rules.ts";
import type { ClusterFeed, Connection } from "../providers/contract.ts";
import type { RosterCluster } from "../store/watching/roster.ts";
import { ExpressionBacklog } from "./expression-backlog.ts";

type EngineCall<T> = (engine: ClusterEngine, now: Instant) => T;

/** What the recorder takes from a session for one transaction. */
export interface Turn {
  session: ClusterSession;
  engine: ClusterEngine;
  /** The new value of the cluster's `observedAt`, if it has one. */
  observed: { at: Instant | null } | null;
  /** Ends the turn. After a failure the engine is ahead of Postgres, and is thrown away. */
  end(committed: boolean): void;
}

const LONGEST_TIMER_MS = 3_600_000;
const POLLS_MISSED_BEFORE_STALE = 3;
const RETRY_BROKEN_MS = 30_000;
const POLL_ALLOWANCE_MS = 15_000;
const POLLS_STOPPED = "Its polls have stopped running. Is Redis up?";

/**
 * One cluster under this worker's lease: its feed, its engine and its timer. Inputs queue here and reach the engine
 * only in the recorder's turn, so between turns the engine holds exactly what Postgres does.
 */
export class ClusterSession {
  cluster: RosterCluster;
  readonly feed: ClusterFeed;
  /** Its last turn failed, so its next is recorded alone, lest it fail its neighbours' too. */
  failedLastTurn = false;
  /** Roughly how many Machines its next turn will touch. */
  weight = 0;
  /** Why its engine cannot run. It stands until a turn succeeds, under this owner or the next. */
  problem: string | null;

  private readonly now: () => Instant;
  private readonly wantTurn: (session: ClusterSession) => void;
  private readonly expressions = new ExpressionBacklog(() => this.wantTurn(this));
  private engine: ClusterEngine | null = null;
  private inbox: { at: Instant; call: EngineCall<void> }[] = [];
  private questions: ((engine: ClusterEngine | null) => void)[] = [];
  private instructionIds = new Set<string>();
  private observed: Turn["observed"] = null;
  private hasView = false;
  /** As of its last whole view. */
  private machineCount = 0;
  private policies: ClusterRules["policies"] = [];
  private recordedUntil: Instant;
  private polledAt: Instant;
  private starved = false;
  private readonly findClockProblem: () => string | null;
  /** The one that the engine was last told of. */
  private clockProblem: string | null = null;
  private timer: NodeJS.Timeout | undefined;
  private stopped = false;
  private restoreNotBefore: Instant = 0;

  constructor(
    cluster: RosterCluster,
    connection: Connection,
    host: { now: () => Instant; clockProblem: () => string | null; wantTurn: (session: ClusterSession) => void },
  ) {
    this.cluster = cluster;
    this.problem = cluster.problem;
    this.now = host.now;
    this.findClockProblem = host.clockProblem;
    this.wantTurn = host.wantTurn;
    this.polledAt = host.now();
    this.recordedUntil = Math.min(cluster.observedAt ?? Infinity, host.now());
    this.feed = connection.follow(cluster, cluster.method, (change) => this.receive(change));
  }

  get isAsked(): boolean {
    return this.questions.length > 0;
  }

  get needsRestoring(): boolean {
    return this.engine === null && !this.stopped && this.now() >= this.restoreNotBefore;
  }

  /** A first failure is tried again at once, since it may have come of one input. */
  noteFailure(task: string, error: unknown): void {
    this.discardEngine();
    if (this.problem !== null) this.restoreNotBefore = this.now() + RETRY_BROKEN_MS;
    const cause = error instanceof Error ? error.message : String(error);
    this.problem = `Its worker cannot ${task}, so nothing in it is judged or repaired: ${cause}`;
  }

  /** Builds the engine from Postgres. The time since the last commit is recorded as a gap. */
  restore(remembered: Remembered, rules: ClusterRules): void {
    if (this.stopped) return;
    const { id, name } = this.cluster;
    this.policies = rules.policies;
    this.expressions.setRules(rules);
    this.engine = createEngine({ clusterId: id, clusterName: name, rules, remembered, newId: randomUUID });
    if (remembered.cluster?.view.kind === "fresh") {
      const sinceAt = this.recordedUntil;
      this.tell((engine, now) => engine.see({ kind: "lost", reason: "No worker was recording it.", sinceAt }, now));
    }
    this.starved = false;
    this.clockProblem = null;
    this.feed.repeat();
  }

  tell(call: EngineCall<void>): void {
    if (!this.engine) return;
    this.inbox.push({ at: this.now(), call });
    this.weight++;
    // Until the feed has spoken, a turn would only turn every verdict UNKNOWN and back.
    if (this.hasView) this.wantTurn(this);
  }

  setRules(rules: ClusterRules): void {
    // Holds and budgets bear on few Machines, but other policies have them all judged again.
    if (!equal(this.policies, rules.policies)) this.weight += this.machineCount;
    this.policies = rules.policies;
    this.expressions.setRules(rules);
    this.tell((engine, now) => engine.setRules(rules, now));
  }

  /** Answered once everything told so far is judged and committed; null if that fails. */
  ask<T>(call: EngineCall<T>): Promise<T | null> {
    if (!this.engine || !this.hasView) return Promise.resolve(null);
    return new Promise<T | null>((resolve) => {
      this.questions.push((engine) => resolve(engine ? call(engine, this.now()) : null));
      this.wantTurn(this);
    });
  }

  /** Tells the engine of those that it has not been told of yet. */
  instruct(waiting: readonly Instruction[]): void {
    if (!this.engine || !this.hasView) return;
    for (const instruction of waiting) {
      if (!this.instructionIds.has(instruction.id)) this.tell((engine, now) => engine.instruct(instruction, now));
    }
    this.instructionIds = new Set(waiting.map(({ id }) => id));
  }

  dueWrites(): ReturnType<ClusterEngine["dueWrites"]> {
    return this.engine && this.hasView ? this.engine.dueWrites(this.now()) : [];
  }

  inquiries(): Inquiry[] {
    return this.engine && this.hasView ? this.engine.inquiries() : [];
  }

  async poll(): Promise<void> {
    await this.feed.poll();
    this.polledAt = this.now();
    if (this.starved) {
      this.starved = false;
      this.feed.repeat();
    }
    this.noteContact();
    if (this.engine && this.hasView) this.wantTurn(this);
  }

  /** Called every few seconds. The view is no longer to be trusted if polls stop coming from Redis, or the clock is off. */
  checkPolls(): void {
    this.checkClock();
    const limit = POLLS_MISSED_BEFORE_STALE * this.cluster.pollIntervalSeconds * 1000 + POLL_ALLOWANCE_MS;
    if (this.cluster.method !== "POLL" || this.starved || this.now() - this.polledAt < limit) return;
    this.starved = true;
    this.see({ kind: "lost", reason: POLLS_STOPPED, sinceAt: this.polledAt });
  }

  /** Every timeout rests on the clock, so the view counts as lost for as long as that is implausible. */
  private checkClock(): void {
    const problem = this.findClockProblem();
    if (problem === this.clockProblem || !this.engine) return;
    this.clockProblem = problem;
    if (problem !== null) return this.see({ kind: "lost", reason: problem, sinceAt: this.now(), cause: "clock" });
    if (this.starved) this.see({ kind: "lost", reason: POLLS_STOPPED, sinceAt: this.polledAt });
    else this.feed.repeat();
  }

  /** Feeds the engine what has queued. Null if there is no engine or it must wait; throws if the engine does. */
  takeTurn(): Turn | null {
    this.checkClock();
    const { engine, inbox, questions, observed } = this;
    if (!engine || !this.hasRunExpressions(engine)) return null;
    [this.inbox, this.questions, this.observed, this.weight] = [[], [], null, 0];
    const begunAt = this.now();
    const end = (committed: boolean): void => {
      this.failedLastTurn = !committed;
      this.recordedUntil = committed ? begunAt : (inbox[0]?.at ?? begunAt);
      if (committed) this.problem = null;
      else this.discardEngine();
      for (const answer of questions) answer(this.engine);
      this.armTimer();
    };
    try {
      for (const { at, call } of inbox) call(engine, at);
    } catch (error) {
      end(false);
      throw error;
    }
    return { session: this, engine, observed, end };
  }

  stop(): void {
    this.stopped = true;
    this.feed.stop();
    this.discardEngine();
  }

  private hasRunExpressions(engine: ClusterEngine): boolean {
    return this.expressions.isDone(() => Array.from(engine.machines(), ({ observation }) => observation));
  }

  private receive(change: ViewChange): void {
    // A read for an undo can bring news, but with no polls to follow it the view would pass as current for good.
    if (this.starved) return;
    if (this.clockProblem === null) this.checkClock();
    if (this.clockProblem !== null) return;
    if (change.kind === "synced") this.noteContact();
    this.see(change.kind === "lost" ? { ...change, sinceAt: this.onOurClock(change.sinceAt) } : change);
  }

  private see(change: ViewChange): void {
    if (!this.engine) return;
    if (change.kind === "synced") this.machineCount = change.observations.length;
    if (change.kind === "synced" || change.kind === "lost") {
      this.hasView = true;
      this.weight += this.machineCount;
    }
    this.expressions.see(change);
    this.tell((engine, now) => engine.see(change, now));
  }

  private noteContact(): void {
    const contactAt = this.feed.lastContactAt();
    if (this.cluster.method === "WATCH") this.observed = { at: null };
    else if (contactAt !== null) this.observed = { at: this.onOurClock(contactAt) };
  }

  private onOurClock(systemTime: Instant): Instant {
    return this.now() - Math.max(0, Date.now() - systemTime);
  }

  private armTimer(): void {
    clearTimeout(this.timer);
    const dueAt = this.engine?.nextDueAt() ?? null;
    if (dueAt === null) return;
    const wake = (): void => {
      if (this.now() < dueAt) this.armTimer();
      // A polled view may be a whole interval old, too old to condemn a Machine on.
      else if (this.cluster.method === "POLL") void this.poll();
      else this.wantTurn(this);
    };
    this.timer = setTimeout(wake, Math.min(Math.max(dueAt - this.now(), 1), LONGEST_TIMER_MS));
  }

  private discardEngine(): void {
    clearTimeout(this.timer);
    for (const answer of this.questions) answer(null);
    [this.engine, this.inbox, this.questions, this.hasView, this.weight] = [null, [], [], false, 0];
    this.instructionIds.clear();
    this.expressions.clear();
  }
}
