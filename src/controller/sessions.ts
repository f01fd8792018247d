import { equal } from "../core/equal.ts";
import { groupBy } from "../core/lists.ts";
import type { ClusterRules } from "../core/model/rules.ts";
import type { Hold, HoldCode } from "../core/model/verdict.ts";
import { inTransaction } from "../store/database.ts";
import { lockLeasedClusters } from "../store/leases.ts";
import { loadRememberedLazily } from "../store/remembered.ts";
import { type FleetRules, rulesFor } from "../store/rules.ts";
import { type ClusterSignal, loadClusterSignals } from "../store/signals/records.ts";
import { recordClusterProblem } from "../store/watching/problems.ts";
import type { Roster, RosterCluster } from "../store/watching/roster.ts";
import type { Repeater } from "../services/repeat.ts";
import type { ReconcileQueue } from "./reconcile-queue.ts";
import { RegistrationSession, type SessionDependencies } from "./registration-session.ts";
import { ClusterSession } from "./session.ts";

// Paces a start-up or a take-over: leases are renewed and repairs go on between batches.
const STARTED_AT_ONCE = 100;

/** The sessions that a worker has open, kept in step with its roster and the fleet's rules. */
export class OpenSessions {
  readonly byRegistration = new Map<number, RegistrationSession>();
  readonly byCluster = new Map<number, ClusterSession>();
  private readonly serviceHolds = new Map<HoldCode, Hold>();
  private unopened: RosterCluster[] = [];
  private rules: FleetRules = { active: [], pins: new Map(), holds: [], trippedBudgets: [] };

  constructor(
    private readonly dependencies: SessionDependencies,
    private readonly queue: ReconcileQueue,
    private readonly sync: Pick<Repeater, "soon">,
  ) {}

  get hasTrippedBudgets(): boolean {
    return this.rules.trippedBudgets.length > 0;
  }

  /** What keeps this worker from repairing at all; null if nothing does. */
  get serviceProblem(): string | null {
    return [...this.serviceHolds.values()][0]?.message ?? null;
  }

  /** `hasCompany`: other workers are running. */
  setRoster(roster: Roster, hasCompany: boolean): void {
    const registrations = new Map(roster.registrations.map((registration) => [registration.id, registration]));
    const clusters = new Map(roster.clusters.map((cluster) => [cluster.id, cluster]));
    const outdated = [...this.byRegistration].filter(([id, opened]) => {
      const registration = registrations.get(id);
      return !registration || !opened.serves(registration);
    });
    const closing = new Set(outdated.map(([id]) => id));
    for (const [id, session] of this.byCluster) {
      const [was, is] = [session.cluster, clusters.get(id)];
      if (!is || is.fence !== was.fence || is.method !== was.method || closing.has(is.registrationId)) this.close([id]);
      else this.update(session, is);
    }
    for (const [id, opened] of outdated) {
      opened.connection.close();
      this.byRegistration.delete(id);
    }
    for (const registration of roster.registrations) {
      const opened = this.byRegistration.get(registration.id);
      if (opened) opened.update(registration);
      else
        this.byRegistration.set(registration.id, new RegistrationSession(this.dependencies, registration, this.sync));
    }
    const shares = groupBy(roster.clusters, ({ registrationId }) => registrationId);
    for (const [id, opened] of this.byRegistration) opened.setShare(shares.get(id) ?? [], hasCompany);
    this.unopened = roster.clusters.filter(({ id }) => !this.byCluster.has(id));
  }

  setRules(rules: FleetRules, budgetsChanged: boolean): void {
    const before = this.rules;
    this.rules = rules;
    for (const session of this.byCluster.values()) {
      const next = this.rulesOf(session.cluster);
      if (!equal(this.rulesOf(session.cluster, before), next)) session.setRules(next);
      if (budgetsChanged) session.enqueue({ kind: "budgetsChanged" });
    }
  }

  /** A session with no engine drops them, and reads all of its cluster's when it gets one. */
  passOnSignals(changed: ClusterSignal[]): void {
    for (const [clusterId, signals] of groupBy(changed, (signal) => signal.clusterId)) {
      if (clusterId !== null) this.byCluster.get(clusterId)?.enqueue({ kind: "signals", signals });
    }
  }

  /** Holds every repair of this worker for a cause in Fleetmedic itself. Null lifts the hold that has this code. */
  setServiceHold(code: HoldCode, cause: Pick<Hold, "message" | "endsWhen"> | null): void {
    const hold = cause && { code, untilAt: null, ...cause };
    if (equal(this.serviceHolds.get(code) ?? null, hold)) return;
    if (hold) this.serviceHolds.set(code, hold);
    else this.serviceHolds.delete(code);
    for (const session of this.byCluster.values()) session.setRules(this.rulesOf(session.cluster));
  }

  /** Opens the next few clusters, and rebuilds engines that were thrown away. Returns whether more are waiting. */
  async startSome(): Promise<boolean> {
    for (const cluster of this.unopened.splice(0, STARTED_AT_ONCE)) this.open(cluster);
    const waiting = [...this.byCluster.values()].filter((session) => session.needsRestoring);
    const batch = waiting.slice(0, STARTED_AT_ONCE);
    if (batch.length > 0) await this.restore(batch);
    return this.unopened.length > 0 || waiting.length > batch.length;
  }

  /** An engine that cannot run cannot record that its verdicts are old, so that is recorded for it. */
  async recordProblems(): Promise<void> {
    for (const session of this.byCluster.values()) {
      const { cluster, problem } = session;
      if (problem === cluster.problem) continue;
      await recordClusterProblem(this.dependencies.database, cluster, problem);
      session.cluster = { ...session.cluster, problem };
    }
  }

  close(clusterIds: Iterable<number>): void {
    for (const id of clusterIds) {
      this.byCluster.get(id)?.stop();
      this.byCluster.delete(id);
    }
  }

  private async restore(batch: ClusterSession[]): Promise<void> {
    const { database, log } = this.dependencies;
    // An earlier engine's last commit may still be on its way. One built without it could start a repair twice.
    await this.queue.batchesDone();
    const leases = batch.map((session) => session.cluster);
    const stored = await inTransaction(database, async (tx) =>
      loadRememberedLazily(tx, [...(await lockLeasedClusters(tx, leases))]),
    );
    const loaded = await loadClusterSignals(database, [...stored.keys()], this.dependencies.now());
    const signals = groupBy(loaded, ({ clusterId }) => clusterId);
    for (const session of batch) {
      const unpack = stored.get(session.cluster.id);
      try {
        if (unpack) session.restore(unpack(), this.rulesOf(session.cluster), signals.get(session.cluster.id) ?? []);
      } catch (error) {
        log.error({ err: error, cluster: session.cluster.name }, "a cluster's records cannot be restored");
        session.noteFailure("restore its records", error);
      }
    }
  }

  private update(session: ClusterSession, cluster: RosterCluster): void {
    const was = session.cluster;
    session.cluster = cluster;
    if (was.mode === cluster.mode && was.removing === cluster.removing && equal(was.labels, cluster.labels)) return;
    session.setRules(this.rulesOf(cluster));
  }

  private open(cluster: RosterCluster): void {
    const opened = this.byRegistration.get(cluster.registrationId);
    if (!opened || cluster.abandoned) return;
    this.byCluster.set(cluster.id, new ClusterSession(cluster, opened, this.queue, this.dependencies.now));
  }

  private rulesOf(cluster: RosterCluster, fleet = this.rules): ClusterRules {
    const rules = rulesFor(fleet, cluster.removing ? { ...cluster, mode: "OBSERVE" } : cluster);
    return this.serviceHolds.size === 0 ? rules : { ...rules, serviceHolds: [...this.serviceHolds.values()] };
  }
}
