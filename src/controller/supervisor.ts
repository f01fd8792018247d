import { equal } from "../core/equal.ts";
import { groupBy } from "../core/lists.ts";
import { inTransaction } from "../store/database.ts";
import { direct } from "../store/direct.ts";
import { forgetWorkers, LEASE_SECONDS, type LeaseRenewal, renewLeases, type PreWriteCheck } from "../store/leases.ts";
import { bumpRevision, isUpToDate, type Revisions } from "../store/revisions.ts";
import { loadFleetRules } from "../store/rules.ts";
import { loadChangedSignals } from "../store/signals/records.ts";
import { finishRegistrationRemovals } from "../store/watching/removal.ts";
import { loadRoster, loadWaitingInstructions, type Roster } from "../store/watching/roster.ts";
import { type Repeater, repeat } from "../services/repeat.ts";
import { releaseBudgetsThatFit } from "./budget-release.ts";
import { GuardKeeper } from "./guard/index.ts";
import { claimShare, planRebalance, releaseShare } from "./ownership.ts";
import { startPollScheduler } from "./polls.ts";
import type { ReconcileQueue } from "./reconcile-queue.ts";
import type { SessionDependencies } from "./registration-session.ts";
import { finishClusterRemoval } from "./removal.ts";
import { OpenSessions } from "./sessions.ts";

const RENEW_EVERY_MS = 2000;
const REMOVED_AT_ONCE = 50;

/** Keeps this worker's leases, and keeps its sessions in step with Postgres. */
export class Supervisor {
  readonly sessions: OpenSessions;
  readonly polls: Pick<Repeater, "soon" | "stop">;
  private readonly guards: GuardKeeper;
  private readonly syncs: Repeater;
  private readonly housekeeping: Repeater;
  private readonly overdueRenewals: Repeater;
  private roster: Roster = { registrations: [], clusters: [] };
  private applied: Revisions = { clusters: -1, rules: -1, budgets: -1, incidents: -1, signals: -1 };
  /** The workers over which the fleet was last fully placed. */
  private placedOver: string[] | null = null;
  private renewedAt: number | null = null;
  /** When the latest sync to pass on every waiting instruction began. */
  private instructedAt = -Infinity;
  private claimNotBefore = 0;
  private workers: string[] = [];

  constructor(
    private readonly dependencies: SessionDependencies,
    private readonly workerId: string,
    queue: ReconcileQueue,
  ) {
    const { log, broker } = dependencies;
    const everyMs = RENEW_EVERY_MS;
    this.syncs = repeat({ name: "renewing leases", everyMs, wakeOn: [broker.wakeups, "workers"], log }, () =>
      this.sync(),
    );
    this.housekeeping = repeat({ name: "tending the fleet", everyMs, log }, () => this.keepHouse());
    this.overdueRenewals = repeat({ name: "keeping leases", everyMs: everyMs / 2, log }, () => this.renewIfOverdue());
    this.sessions = new OpenSessions(dependencies, queue, this.syncs);
    this.guards = new GuardKeeper(dependencies, workerId, this.sessions);
    this.polls = startPollScheduler(dependencies, workerId, this.sessions);
  }

  /** The revisions of the rules that every session has been given. */
  get appliedRevisions(): Revisions {
    return this.applied;
  }

  syncSoon(): Promise<void> {
    return this.syncs.soon();
  }

  /** Whether the sessions have been given all that Postgres held when `check` was read. Catches up if not. */
  async catchUp(check: PreWriteCheck): Promise<boolean> {
    const askedAt = performance.now();
    const hasAll = (): boolean =>
      isUpToDate(this.applied, check.revisions) && this.applied.signals >= check.revisions.signals;
    if (check.hasInstructions || !hasAll()) await this.syncs.soon();
    // A sync that fails is not reported here, and may have left a cancellation unread.
    if (check.hasInstructions && this.instructedAt < askedAt) return false;
    return hasAll();
  }

  /** Ends all input to the sessions. What they have already received can still be reconciled. */
  async stop(): Promise<void> {
    await Promise.all([this.syncs.stop(), this.housekeeping.stop(), this.overdueRenewals.stop(), this.guards.stop()]);
    for (const session of this.sessions.byCluster.values()) session.feed.stop();
  }

  /** Hands every lease back, so that another worker takes over at once. */
  async releaseLeases(): Promise<void> {
    this.sessions.setRoster({ registrations: [], clusters: [] }, false);
    const { release } = await planRebalance(this.dependencies.database, this.workerId, []);
    await releaseShare(this.dependencies, this.workerId, release);
    await forgetWorkers(this.dependencies.database, this.workerId);
    this.dependencies.broker.wakeups.send("workers");
  }

  private async sync(): Promise<void> {
    const begunAt = performance.now();
    const renewal = await this.renew();
    const { revisions } = renewal;
    const budgetsChanged = revisions.budgets !== this.applied.budgets;
    if (budgetsChanged || revisions.rules !== this.applied.rules || revisions.incidents !== this.applied.incidents) {
      this.sessions.setRules(await loadFleetRules(this.dependencies.database), budgetsChanged);
    }
    const rosterChanged = revisions.clusters !== this.applied.clusters || !equal(renewal.workers, this.placedOver);
    if (rosterChanged) await this.rebalance(renewal.workers);
    if (revisions.signals !== this.applied.signals && this.sessions.byCluster.size > 0) {
      const { database } = this.dependencies;
      this.sessions.passOnSignals(await loadChangedSignals(database, this.workerId, this.applied.signals));
    }
    this.applied = revisions;

    const openBefore = this.sessions.byCluster.size;
    if (await this.sessions.startSome()) void this.syncs.soon();
    if (rosterChanged || openBefore !== this.sessions.byCluster.size) {
      void this.polls.soon();
      this.guards.followRoster();
    }
    if (renewal.hasInstructions) await this.passOnInstructions();
    this.instructedAt = begunAt;
    for (const opened of this.sessions.byRegistration.values()) {
      if (opened.registration.ownerId === this.workerId) await opened.recordDiscovery();
    }
    await this.sessions.recordProblems();
    if (rosterChanged) void this.housekeeping.soon();
  }

  private async renew(): Promise<LeaseRenewal> {
    const { database, broker, settings } = this.dependencies;
    const renewal = await renewLeases(direct(database), { id: this.workerId, hostname: settings.workerName });
    const now = performance.now();
    // After an outage of Postgres every worker looks dead to the first one back. Give them time to show.
    if (this.renewedAt !== null && now - this.renewedAt > (LEASE_SECONDS * 1000) / 2) {
      this.claimNotBefore = now + 2 * RENEW_EVERY_MS;
    }
    // Those who must hand clusters over should not wait for their next sync to learn of a newcomer.
    if (this.renewedAt === null) broker.wakeups.send("workers");
    this.renewedAt = now;
    return renewal;
  }

  /** A sync may wait long on a lock or a large restore, and the leases must not run out meanwhile. */
  private async renewIfOverdue(): Promise<void> {
    if (this.renewedAt !== null && performance.now() - this.renewedAt > 1.5 * RENEW_EVERY_MS) await this.renew();
  }

  private async rebalance(workers: string[]): Promise<void> {
    const { dependencies, workerId } = this;
    this.placedOver = null;
    const { claim, release } = await planRebalance(dependencies.database, workerId, workers);
    this.sessions.close(release.clusters);
    await releaseShare(dependencies, workerId, release);
    const waitForOthers = performance.now() < this.claimNotBefore && this.workers.some((id) => !workers.includes(id));
    const claimed = !waitForOthers && (await claimShare(dependencies, workerId, claim));
    this.roster = await loadRoster(dependencies.database, workerId);
    this.sessions.setRoster(this.roster, workers.length > 1);
    if (claimed) [this.placedOver, this.workers] = [workers, workers];
  }

  private async passOnInstructions(): Promise<void> {
    const rows = await loadWaitingInstructions(this.dependencies.database);
    for (const [clusterId, waiting] of groupBy(rows, (row) => row.clusterId)) {
      this.sessions.byCluster.get(clusterId)?.instruct(waiting.map(({ instruction }) => instruction));
    }
  }

  // Apart from the syncs, as these may wait on locks and must not hold up the renewal of leases.
  private async keepHouse(): Promise<void> {
    for (const session of this.sessions.byCluster.values()) session.checkFreshness();
    if (this.sessions.hasTrippedBudgets) await releaseBudgetsThatFit(this.dependencies);
    await this.finishRemovals();
  }

  private async finishRemovals(): Promise<void> {
    let finished = 0;
    for (const cluster of this.roster.clusters.filter(({ removing }) => removing)) {
      const session = this.sessions.byCluster.get(cluster.id);
      if (session && this.guards.delaysRemoval(session)) continue;
      if (!cluster.abandoned && (await session?.flush())?.hasMarks() !== false) continue;
      this.sessions.close([cluster.id]);
      // One whose records are damaged must not hold up the rest.
      await finishClusterRemoval(this.dependencies, cluster).catch((error: unknown) =>
        this.dependencies.log.warn({ err: error, cluster: cluster.name }, "removing a cluster failed"),
      );
      if (++finished === REMOVED_AT_ONCE) break;
    }
    if (!this.roster.registrations.some(({ removing }) => removing)) return;
    await inTransaction(this.dependencies.database, async (tx) => {
      if ((await finishRegistrationRemovals(tx, this.workerId)) > 0) await bumpRevision(tx, "clusters");
    });
  }
}
