import { equal } from "../../core/equal.ts";
import { type GuardRecord, isActive, mayHoldPauses, type Obstacle } from "../../core/guard/model.ts";
import { type GuardReview, reviewGuard } from "../../core/guard/review.ts";
import type { Instant } from "../../core/model/basics.ts";
import type { ClusterGuard, GuardView } from "../../providers/guard/contract.ts";
import { failureResult } from "../../providers/writes/failure.ts";
import type { RosterCluster } from "../../store/watching/roster.ts";
import type { ClusterSession } from "../session.ts";
import { POSTGRES_DOWN } from "./lease-keeper.ts";

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 10_000;
/** A conflict with the check's own controller is usual, and is not worth reporting. */
const QUIET_FAILURES = 3;
const TEMPLATES_EVERY_MS = 30_000;

export type GuardedSession = Pick<ClusterSession, "cluster" | "blindness" | "isQuietlyPaused" | "problem">;

export interface GuardTurn extends GuardReview {
  guarded: GuardedCluster;
  /** The settings that it was reviewed with. */
  cluster: RosterCluster;
  before: GuardRecord | null;
  toTakeOver: string[];
}

/** One cluster's guard under this worker's lease. It needs no engine, so a cluster that cannot be judged is handed back. */
export class GuardedCluster {
  /** What Postgres has. */
  record: GuardRecord | null;
  isWriting = false;
  private readonly unsubscribe: () => void;
  private readonly closing = new AbortController();
  private changed = true;
  private reviewedWith: unknown[] = [];
  private justPaused: string[] = [];
  private obstructedSince: number | null = null;
  private failures = 0;
  private failure: string | null = null;
  private retryAt = 0;
  private templates: { at: number; problem: string | null } = { at: -Infinity, problem: null };

  constructor(
    readonly session: GuardedSession,
    private readonly guard: ClusterGuard,
    private readonly handBackAfterMs: number,
    onChange: () => void,
  ) {
    this.record = session.cluster.guardRecord;
    this.unsubscribe = guard.subscribe(() => {
      this.changed = true;
      if (this.isInUse || guard.view()?.checks.some(({ pause, mistagged }) => pause === "ours" || mistagged))
        onChange();
    });
  }

  get isInUse(): boolean {
    return this.session.cluster.guard || (this.record?.state ?? "OFF") !== "OFF";
  }

  /** Whether removing the cluster now could leave a check paused. By force, only a hand-back that is working is waited for. */
  get delaysRemoval(): boolean {
    const holds = this.isWriting || mayHoldPauses(this.record);
    return holds && !(this.session.cluster.abandoned && (this.failure !== null || this.guard.view() === null));
  }

  close(): void {
    this.closing.abort();
    this.unsubscribe();
  }

  /** Null if there is nothing to record or write. `shared` is why none of the registration's clusters could be repaired. */
  review(shared: string | null, now: Instant): GuardTurn | null {
    const { cluster, blindness, isQuietlyPaused, problem } = this.session;
    const inputs = [cluster, blindness, isQuietlyPaused, problem, shared];
    const isSame = inputs.every((input, index) => input === this.reviewedWith[index]);
    const isTimed = this.obstructedSince !== null || this.failures > 0;
    if (this.isWriting || (isSame && !this.changed && !isTimed)) return null;
    [this.changed, this.reviewedWith] = [false, inputs];

    const view = this.guard.view();
    const review = reviewGuard(this.record, {
      settings: cluster,
      checks: view?.checks ?? null,
      justPaused: this.justPaused,
      obstacle: this.timed(
        isActive(cluster) ? this.obstacleTo(view, shared) : null,
        view !== null && shared !== POSTGRES_DOWN,
      ),
      quietlyPaused: isQuietlyPaused,
      failure: this.failures >= QUIET_FAILURES ? this.failure : null,
      now,
    });
    const takesOver = review.record.active && review.record.paused.length > 0 && review.toLift.length === 0;
    const writes = {
      toPause: review.toPause,
      toLift: review.toLift,
      toTakeOver: takesOver ? this.guard.leftovers() : [],
    };
    const hasWrites = Object.values(writes).some((names) => names.length > 0);
    if (!hasWrites && view !== null) [this.failures, this.failure] = [0, null];
    const isDue = hasWrites && performance.now() >= this.retryAt;
    const isRecorded = this.record === null ? review.record.state === "OFF" : equal(this.record, review.record);
    if (isRecorded && !isDue) return null;
    const due = isDue ? writes : { toPause: [], toLift: [], toTakeOver: [] };
    return { guarded: this, cluster, before: this.record, record: review.record, ...due };
  }

  endTurn({ record }: GuardTurn, committed: boolean): void {
    if (committed) [this.record, this.justPaused] = [record, []];
    else this.changed = true;
  }

  /** Makes the writes of a committed turn. Each is idempotent, and the next review finds any that is still needed. */
  async write({ cluster, toPause, toLift, toTakeOver }: GuardTurn): Promise<void> {
    const { guard } = this;
    const { signal } = this.closing;
    try {
      for (const name of toLift) await guard.lift(name, signal);
      if (toPause.length > 0 && !(await this.mayUseTemplates())) return;
      // The settings may have changed while the turn waited for others' writes.
      const mayWrite = (): boolean => isActive(this.session.cluster) && this.session.cluster.fence === cluster.fence;
      for (const name of toPause) if (mayWrite() && (await guard.pause(name, signal))) this.justPaused.push(name);
      for (const uid of toTakeOver) if (mayWrite()) await guard.takeOver(uid, signal);
      [this.failures, this.failure] = [0, null];
    } catch (error) {
      const result = failureResult(error);
      this.failure = result.kind === "failed" ? result.message : null;
      this.retryAt = performance.now() + Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.failures++);
    } finally {
      this.changed = true;
    }
  }

  /** A check can be given a template at any time, and a right can be taken away. */
  recheckTemplates(): void {
    if (!isActive(this.session.cluster) || performance.now() - this.templates.at < TEMPLATES_EVERY_MS) return;
    this.templates = { ...this.templates, at: performance.now() };
    // A management cluster that does not answer is noticed elsewhere.
    this.mayUseTemplates().catch(() => {});
  }

  private async mayUseTemplates(): Promise<boolean> {
    const problem = await this.guard.checkTemplates();
    if (problem !== this.templates.problem) this.changed = true;
    this.templates = { at: performance.now(), problem };
    return problem === null;
  }

  private obstacleTo(view: GuardView | null, shared: string | null): Obstacle | null {
    if (shared !== null) return { message: shared, shared: true };
    const { blindness, problem } = this.session;
    // Where its own controller is cut off too, that may be the very outage that the pause is for.
    const message = problem ?? this.templates.problem ?? (view?.controllerConnected === false ? null : blindness);
    return message === null ? null : { message, shared: view === null };
  }

  /**
   * Time counts only while we could hand back. Otherwise we would do so just as the management cluster or Postgres
   * returns, a moment before we can repair again.
   */
  private timed(obstacle: Obstacle | null, couldHandBack: boolean): (Obstacle & { overdue: boolean }) | null {
    this.obstructedSince = obstacle && couldHandBack ? (this.obstructedSince ?? performance.now()) : null;
    const lastedMs = performance.now() - (this.obstructedSince ?? Infinity);
    // A restart does not give an obstacle its time again.
    const handedBack = this.record?.state === "HANDED_BACK" && this.record.alert !== null;
    return obstacle && { ...obstacle, overdue: handedBack || lastedMs >= this.handBackAfterMs };
  }
}
