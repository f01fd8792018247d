import { randomBytes } from "node:crypto";
import { equal } from "../core/equal.ts";
import { groupBy } from "../core/lists.ts";
import { inTransaction } from "../store/database.ts";
import { forgetWorkers, LEASE_SECONDS, type Pulse, renewLeases, type Clearance } from "../store/leases.ts";
import { bumpRevision, isUpToDate, type Revisions } from "../store/revisions.ts";
import { loadFleetRules } from "../store/rules.ts";
import { finishRegistrationRemovals } from "../store/watching/removal.ts";
import { loadRoster, loadWaitingInstructions, type Roster } from "../store/watching/roster.ts";
import type { Backend } from "../services/context.ts";
import { IncidentReviewer } from "../services/incidents/reviewer.ts";
import { type Repeater, repeat } from "../services/repeat.ts";
import { releaseBudgetsThatFit } from "./budget-release.ts";
import { Bursts } from "./bursts.ts";
import { claimShare, planRebalance, releaseShare } from "./ownership.ts";
import { Recorder } from "./recorder.ts";
import { finishClusterRemoval } from "./removal.ts";
import type { ClusterSession } from "./session.ts";
import { OpenSessions } from "./sessions.ts";

export interface SupervisorHooks {
  onCommitted(session: ClusterSession): void;
  onSessionsChanged(): void;
  onWorkerGone(workerId: string): void;
}

const RENEW_EVERY_MS = 2000;
const FORGET_EVERY_MS = 15_000;
const REMOVED_AT_ONCE = 50;

/** Keeps this worker's leases, and keeps its sessions in step with Postgres. */
export class Supervisor {
  readonly workerId: string;
  readonly sessions: OpenSessions;
  readonly incidents: IncidentReviewer;
  readonly bursts = new Bursts();
  private readonly backend: Backend;
  private readonly hooks: SupervisorHooks;
  private readonly recorder: Recorder;
  private readonly rounds: Repeater;
  private readonly chores: Repeater;
  private readonly lifeline: Repeater;
  private readonly stopListening: () => void;
  private roster: Roster = { registrations: [], clusters: [] };
  private applied: Revisions = { clusters: -1, rules: -1, budgets: -1, incidents: -1 };
  /** The workers over which the fleet was last fully placed. */
  private placedOver: string[] | null = null;
  private renewedAt: number | null = null;
  /** When the latest round to pass on every waiting instruction began. */
  private instructedAt = -Infinity;
  private claimNotBefore = 0;
  private forgetNotBefore = 0;
  private workers: string[] = [];

  constructor(backend: Backend, workerId: string, hooks: SupervisorHooks) {
    this.backend = backend;
    this.workerId = workerId;
    this.hooks = hooks;
    const soon = (): void => void this.rounds.soon();
    this.recorder = new Recorder(backend, this.bursts, {
      applied: () => this.applied,
      onBehind: soon,
      onCommitted: (session) => hooks.onCommitted(session),
    });
    this.sessions = new OpenSessions(backend, this.recorder, soon);
    this.incidents = new IncidentReviewer(backend);
    const { log } = backend;
    this.rounds = repeat({ name: "renewing leases", everyMs: RENEW_EVERY_MS, log }, () => this.round());
    this.chores = repeat({ name: "tending the fleet", everyMs: RENEW_EVERY_MS, log }, () => this.doChores());
    this.lifeline = repeat({ name: "keeping leases", everyMs: RENEW_EVERY_MS / 2, log }, () => this.renewIfOverdue());
    this.stopListening = backend.broker.wakeups.on("workers", soon);
  }

  /** Whether the sessions have been told all that Postgres held when `clearance` was read. Catches up if not. */
  async catchUp(clearance: Clearance): Promise<boolean> {
    const askedAt = performance.now();
    if (clearance.hasInstructions || !isUpToDate(this.applied, clearance.revisions)) await this.rounds.soon();
    // A round that fails is not reported here, and may have left a cancellation unread.
    if (clearance.hasInstructions && this.instructedAt < askedAt) return false;
    return isUpToDate(this.applied, clearance.revisions);
  }

  /** Hands every lease back, so that another worker takes over at once. */
  async stop(): Promise<void> {
    this.stopListening();
    await Promise.all([this.rounds.stop(), this.chores.stop(), this.lifeline.stop(), this.incidents.stop()]);
    for (const session of this.sessions.byCluster.values()) session.feed.stop();
    await this.recorder.idle();
    this.sessions.setRoster({ registrations: [], clusters: [] });
    const { release } = await planRebalance(this.backend, this.workerId, []);
    await releaseShare(this.backend, this.workerId, release);
    await forgetWorkers(this.backend.database, this.workerId);
    this.backend.broker.wakeups.send("workers");
  }

  private async round(): Promise<void> {
    const begunAt = performance.now();
    const pulse = await this.renew();
    const { revisions } = pulse;
    const budgetsChanged = revisions.budgets !== this.applied.budgets;
    if (budgetsChanged || revisions.rules !== this.applied.rules || revisions.incidents !== this.applied.incidents) {
      this.sessions.setRules(await loadFleetRules(this.backend.database), budgetsChanged);
    }
    const rosterChanged = revisions.clusters !== this.applied.clusters || !equal(pulse.workers, this.placedOver);
    if (rosterChanged) await this.rebalance(pulse.workers);
    this.applied = revisions;

    const opened = this.sessions.byCluster.size;
    if (await this.sessions.startSome()) void this.rounds.soon();
    if (rosterChanged || opened !== this.sessions.byCluster.size) this.hooks.onSessionsChanged();
    if (pulse.hasInstructions) await this.passOnInstructions();
    this.instructedAt = begunAt;
    for (const link of this.sessions.links.values()) {
      if (link.registration.ownerId === this.workerId) await link.recordDiscovery();
    }
    await this.sessions.recordProblems();
    if (rosterChanged) void this.chores.soon();
  }

  private async renew(): Promise<Pulse> {
    const pulse = await renewLeases(this.backend.database, {
      id: this.workerId,
      hostname: this.backend.settings.workerName,
    });
    const now = performance.now();
    // After an outage of Postgres every worker looks dead to the first one back. Give them time to show.
    if (this.renewedAt !== null && now - this.renewedAt > (LEASE_SECONDS * 1000) / 2) {
      this.claimNotBefore = now + 2 * RENEW_EVERY_MS;
    }
    // Those who must hand clusters over should not wait for their next round to learn of a newcomer.
    if (this.renewedAt === null) this.backend.broker.wakeups.send("workers");
    this.renewedAt = now;
    return pulse;
  }

  /** A round may wait long on a lock or a large restore, and the leases must not run out meanwhile. */
  private async renewIfOverdue(): Promise<void> {
    if (this.renewedAt !== null && performance.now() - this.renewedAt > 1.5 * RENEW_EVERY_MS) await this.renew();
  }

  private async rebalance(workers: string[]): Promise<void> {
    const { backend, workerId } = this;
    this.placedOver = null;
    const { claim, release } = await planRebalance(backend, workerId, workers);
    this.sessions.close(release.clusters);
    await releaseShare(backend, workerId, release);
    const waitForOthers = performance.now() < this.claimNotBefore && this.workers.some((id) => !workers.includes(id));
    const claimed = !waitForOthers && (await claimShare(backend, workerId, claim));
    this.roster = await loadRoster(backend.database, workerId);
    this.sessions.setRoster(this.roster);
    if (claimed) [this.placedOver, this.workers] = [workers, workers];
  }

  private async passOnInstructions(): Promise<void> {
    for (const [clusterId, waiting] of groupBy(
      await loadWaitingInstructions(this.backend.database),
      (row) => row.clusterId,
    )) {
      this.sessions.byCluster.get(clusterId)?.instruct(waiting.map(({ instruction }) => instruction));
    }
  }

  // Apart from the rounds, as these may wait on locks and must not hold up the renewal of leases.
  private async doChores(): Promise<void> {
    for (const session of this.sessions.byCluster.values()) session.checkPolls();
    if (this.sessions.hasTrippedBudgets) await releaseBudgetsThatFit(this.backend);
    await this.finishRemovals();
    if (performance.now() < this.forgetNotBefore) return;
    this.forgetNotBefore = performance.now() + FORGET_EVERY_MS;
    for (const id of await forgetWorkers(this.backend.database, null)) this.hooks.onWorkerGone(id);
  }

  private async finishRemovals(): Promise<void> {
    let finished = 0;
    for (const cluster of this.roster.clusters.filter(({ removing }) => removing)) {
      const session = this.sessions.byCluster.get(cluster.id);
      if (!cluster.abandoned && (await session?.ask((engine) => engine.hasMarks())) !== false) continue;
      this.sessions.close([cluster.id]);
      // One whose records are damaged must not hold up the rest.
      await finishClusterRemoval(this.backend, cluster).catch((error: unknown) =>
        this.backend.log.warn({ err: error, cluster: cluster.name }, "removing a cluster failed"),
      );
      if (++finished === REMOVED_AT_ONCE) break;
    }
    if (!this.roster.registrations.some(({ removing }) => removing)) return;
    await inTransaction(this.backend.database, async (tx) => {
      if ((await finishRegistrationRemovals(tx, this.workerId)) > 0) await bumpRevision(tx, "clusters");
    });
  }
}

/** New for each run, so that a restarted process never inherits leases whose work it has forgotten. */
export function newWorkerId(): string {
  return randomBytes(6).toString("hex");
}
