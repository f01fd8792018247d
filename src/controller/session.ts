import { randomUUID } from "node:crypto";
import { createEngine } from "../core/engine/index.ts";
import { equal } from "../core/equal.ts";
import { isNodeReady } from "../core/judge/match.ts";
import type { Instant } from "../core/model/basics.ts";
import type { ClusterEngine } from "../core/model/engine.ts";
import type { ViewChange } from "../core/model/facts.ts";
import type { MachineRecord, Remembered } from "../core/model/record.ts";
import type { Inquiry, InquiryAnswer, Instruction, WriteOrder, WriteResult } from "../core/model/remediation.ts";
import type { ClusterRules } from "../core/model/rules.ts";
import type { Signal } from "../core/model/signal.ts";
import type { ClusterFeed } from "../providers/contract.ts";
import type { RosterCluster } from "../store/watching/roster.ts";
import { ExpressionBacklog } from "./expression-backlog.ts";
import type { ReconcileQueue } from "./reconcile-queue.ts";
import type { RegistrationSession } from "./registration-session.ts";

/** Everything that can change what a cluster's engine thinks, apart from the time. */
export type Input =
  | { kind: "view"; change: ViewChange }
  | { kind: "rules"; rules: ClusterRules }
  | { kind: "signals"; signals: Signal[] }
  | { kind: "budgetsChanged" }
  | { kind: "instruction"; instruction: Instruction }
  | { kind: "writeResult"; order: WriteOrder; result: WriteResult }
  | { kind: "inquiryAnswer"; inquiry: Inquiry; answer: InquiryAnswer };

/** An engine between two turns, when it holds exactly what Postgres does. */
type CommittedEngine = Pick<ClusterEngine, "authorize" | "hasMarks">;

/** One session's part in one transaction. */
export interface Turn {
  session: ClusterSession;
  engine: ClusterEngine;
  begunAt: Instant;
  inbox: { at: Instant; input: Input }[];
  /** The new value of the cluster's `observedAt`, if it has one. */
  observed: { at: Instant | null } | null;
  /** Resolve the calls to `flush` that this turn covers. */
  waiters: ((engine: CommittedEngine | null) => void)[];
}

const LONGEST_TIMER_MS = 3_600_000;
const POLLS_MISSED_BEFORE_STALE = 3;
const RETRY_BROKEN_MS = 30_000;
const POLL_ALLOWANCE_MS = 15_000;
const RESULT_WAIT_MS = 50;
export const STILL_READING = "It is still being read.";
const POLLS_STOPPED = "Its polls have stopped running. Is Redis up?";

/**
 * One cluster under this worker's lease: its feed, its engine and its timer. Inputs queue here and reach the engine
 * only in its turn in `reconcile.ts`, so between turns the engine holds exactly what Postgres does.
 */
export class ClusterSession {
  readonly feed: ClusterFeed;
  /** Its last turn failed, so its next is recorded alone, where it cannot fail other clusters' turns too. */
  failedLastTurn = false;
  /** Roughly how many Machines its next turn will touch. */
  weight = 0;
  /** Why its engine cannot run. It stands until a turn succeeds, under this owner or the next. */
  problem: string | null;
  /** Why there is no view to repair on; null while there is. */
  blindness: string | null = STILL_READING;
  /** Its Cluster object is paused, and no check of its own would mark a Machine if it ran. */
  isQuietlyPaused = false;

  private readonly expressions = new ExpressionBacklog(() => this.queue.add(this));
  private engine: ClusterEngine | null = null;
  private inbox: Turn["inbox"] = [];
  private waiters: Turn["waiters"] = [];
  private readonly beingWritten = new Set<string>();
  private instructionIds = new Set<string>();
  private observed: Turn["observed"] = null;
  private hasView = false;
  private isPaused = false;
  /** As of its last whole view. */
  private machineCount = 0;
  private policies: ClusterRules["policies"] = [];
  private recordedUntil: Instant;
  private polledAt: Instant;
  private pollsStopped = false;
  /** The clock problem that the engine was last told of. */
  private clockProblem: string | null = null;
  private timer: NodeJS.Timeout | undefined;
  private stopped = false;
  private restoreNotBefore: Instant = 0;

  constructor(
    public cluster: RosterCluster,
    private readonly registration: Pick<RegistrationSession, "connection" | "clockProblem">,
    private readonly queue: Pick<ReconcileQueue, "add">,
    private readonly now: () => Instant,
  ) {
    this.problem = cluster.problem;
    this.polledAt = now();
    this.recordedUntil = Math.min(cluster.observedAt ?? Infinity, now());
    this.feed = registration.connection.follow(cluster, cluster.method, (change) => this.receive(change));
  }

  get isAwaited(): boolean {
    return this.waiters.length > 0;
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
  restore(remembered: Remembered, rules: ClusterRules, signals: Signal[]): void {
    if (this.stopped) return;
    const { id, name } = this.cluster;
    this.policies = rules.policies;
    this.expressions.setRules(rules);
    this.engine = createEngine({ clusterId: id, clusterName: name, rules, remembered, newId: randomUUID });
    if (remembered.cluster?.view.kind === "fresh") {
      const sinceAt = this.recordedUntil;
      this.enqueue({ kind: "view", change: { kind: "lost", reason: "No worker was recording it.", sinceAt } });
    }
    this.enqueue({ kind: "signals", signals });
    this.pollsStopped = false;
    this.clockProblem = null;
    this.feed.repeat();
  }

  enqueue(input: Input): void {
    if (!this.engine) return;
    this.inbox.push({ at: this.now(), input });
    this.weight++;
    // Until the feed has reported a view, a turn would only turn every verdict UNKNOWN and back.
    if (!this.hasView) return;
    if (!this.mayBeOwnWrite(input)) this.queue.add(this);
    else setTimeout(() => this.inbox.length > 0 && this.queue.add(this), RESULT_WAIT_MS).unref();
  }

  /** A write shows in the view just before its result comes. That change waits a moment, so that one commit has both. */
  async whileWriting(machineUid: string, write: () => Promise<WriteResult>): Promise<WriteResult> {
    this.beingWritten.add(machineUid);
    try {
      return await write();
    } finally {
      this.beingWritten.delete(machineUid);
    }
  }

  setRules(rules: ClusterRules): void {
    // Holds and budgets bear on few Machines, but other policies have them all judged again.
    if (!equal(this.policies, rules.policies)) this.weight += this.machineCount;
    this.policies = rules.policies;
    this.expressions.setRules(rules);
    this.enqueue({ kind: "rules", rules });
  }

  /**
   * Resolves once every input so far is judged and committed; with null if that fails. Read the engine before the next
   * `await`, since another turn may begin on the next tick.
   */
  flush(): Promise<CommittedEngine | null> {
    if (!this.engine || !this.hasView) return Promise.resolve(null);
    this.queue.add(this);
    return new Promise((resolve) => this.waiters.push(resolve));
  }

  /** Enqueues each waiting instruction once. */
  instruct(waiting: readonly Instruction[]): void {
    if (!this.engine || !this.hasView) return;
    for (const instruction of waiting) {
      if (!this.instructionIds.has(instruction.id)) this.enqueue({ kind: "instruction", instruction });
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
    if (this.pollsStopped) {
      this.pollsStopped = false;
      this.feed.repeat();
    }
    this.noteContact();
    if (this.engine && this.hasView) this.queue.add(this);
  }

  /** Called every few seconds. The view is no longer to be trusted if polls stop coming from Redis, or the clock is off. */
  checkFreshness(): void {
    this.checkClock();
    const limit = POLLS_MISSED_BEFORE_STALE * this.cluster.pollIntervalSeconds * 1000 + POLL_ALLOWANCE_MS;
    if (this.cluster.method !== "POLL" || this.pollsStopped || this.now() - this.polledAt < limit) return;
    this.pollsStopped = true;
    this.see({ kind: "lost", reason: POLLS_STOPPED, sinceAt: this.polledAt });
  }

  /** Every timeout rests on the clock, so the view counts as lost for as long as that is implausible. */
  private checkClock(): void {
    const problem = this.registration.clockProblem();
    if (problem === this.clockProblem || !this.engine) return;
    this.clockProblem = problem;
    if (problem !== null) return this.see({ kind: "lost", reason: problem, sinceAt: this.now(), cause: "clock" });
    if (this.pollsStopped) this.see({ kind: "lost", reason: POLLS_STOPPED, sinceAt: this.polledAt });
    else this.feed.repeat();
  }

  /** Hands over the inbox. Null if there is no engine, or its expressions are still running. */
  beginTurn(): Turn | null {
    this.checkClock();
    const { engine, inbox, waiters, observed } = this;
    if (!engine || !this.hasRunExpressions(engine)) return null;
    [this.inbox, this.waiters, this.observed, this.weight] = [[], [], null, 0];
    return { session: this, engine, begunAt: this.now(), inbox, observed, waiters };
  }

  /** An engine whose turn was not committed is ahead of Postgres, and is thrown away. */
  endTurn({ begunAt, inbox, waiters }: Turn, committed: boolean): void {
    this.failedLastTurn = !committed;
    this.recordedUntil = committed ? begunAt : (inbox[0]?.at ?? begunAt);
    if (committed) this.problem = null;
    else this.discardEngine();
    if (this.engine) this.isQuietlyPaused = this.isPaused && [...this.engine.machines()].every(isUntroubled);
    for (const resolve of waiters) resolve(this.engine);
    this.armTimer();
  }

  stop(): void {
    this.stopped = true;
    this.feed.stop();
    this.discardEngine();
  }

  private mayBeOwnWrite(input: Input): boolean {
    if (input.kind !== "view" || input.change.kind !== "machine") return false;
    return this.beingWritten.has(input.change.observation.machine.uid);
  }

  private hasRunExpressions(engine: ClusterEngine): boolean {
    return this.expressions.isDone(() => Array.from(engine.machines(), ({ observation }) => observation));
  }

  private receive(change: ViewChange): void {
    // A read for an undo can bring news, but with no polls to follow it the view would pass as current for good.
    if (this.pollsStopped) return;
    if (this.clockProblem === null) this.checkClock();
    if (this.clockProblem !== null) return;
    if (change.kind === "synced") this.noteContact();
    this.see(change.kind === "lost" ? { ...change, sinceAt: this.onOurClock(change.sinceAt) } : change);
  }

  private see(change: ViewChange): void {
    if (!this.engine) return;
    if (change.kind === "synced" || change.kind === "cluster") this.isPaused = change.facts.paused;
    if (change.kind === "synced" || change.kind === "lost")
      this.blindness = change.kind === "lost" ? change.reason : null;
    if (change.kind === "synced") this.machineCount = change.observations.length;
    if (change.kind === "synced" || change.kind === "lost") {
      this.hasView = true;
      this.weight += this.machineCount;
    }
    this.expressions.see(change);
    this.enqueue({ kind: "view", change });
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
      else this.queue.add(this);
    };
    this.timer = setTimeout(wake, Math.min(Math.max(dueAt - this.now(), 1), LONGEST_TIMER_MS));
  }

  private discardEngine(): void {
    clearTimeout(this.timer);
    for (const resolve of this.waiters) resolve(null);
    [this.engine, this.inbox, this.waiters, this.hasView, this.weight] = [null, [], [], false, 0];
    this.instructionIds.clear();
    this.expressions.clear();
  }
}

function isUntroubled({ verdict, observation: { machine, node } }: MachineRecord): boolean {
  const hasFindings = verdict.checks.some(({ findings }) => findings.length > 0);
  return machine.deletingSince !== null || (!hasFindings && verdict.state !== "UNKNOWN" && isNodeReady(node));
}
