import { setTimeout as sleep } from "node:timers/promises";
import { equal } from "../../core/equal.ts";
import { reviewWatchdog, type WatchdogSighting } from "../../core/guard/events.ts";
import { messageOf } from "../../kube/errors.ts";
import type { GuardLink } from "../../providers/guard/contract.ts";
import { RENEW_EVERY_MS } from "../../providers/guard/leases.ts";
import type { Backend } from "../../services/context.ts";
import { type Repeater, repeat } from "../../services/repeat.ts";
import { inTransaction } from "../../store/database.ts";
import { appendEvents } from "../../store/event-log.ts";
import {
  forgetGuard,
  type GuardedRegistration,
  listAbandonedGuards,
  readGuardedRegistration,
  recordWatchdog,
} from "../../store/guard.ts";
import { probeWrite } from "../../store/write-probe.ts";

const UPKEEP_EVERY_MS = 10_000;
/** What the last upkeep proved counts for this long. */
const PROOF_LASTS_MS = 20_000;
/** No check is paused unless the Lease was renewed within this time. */
const RENEWAL_LASTS_MS = 8000;
const ALERT_AFTER_MS = 15_000;
const LONGEST_RETIREMENT_MS = 5000;
export const POSTGRES_DOWN = "Postgres takes no writes.";
const NOT_YET = "Its Lease in the management cluster has yet to be renewed.";

export interface LeaseKeeperDependencies extends Pick<Backend, "database" | "broker" | "log" | "now"> {
  workerId: string;
  registration: { id: number; name: string };
  link: GuardLink;
  /** Why this worker could repair none of the registration's clusters; null if it could. */
  workerProblem(): string | null;
  /** Called when `problem` may have changed. */
  changed(): void;
}

/**
 * Renews one registration's Lease for as long as we could really repair its clusters, and follows its watchdog. Each
 * worker with a guarded cluster there runs one. An operator's hold is a decision, so it stops nothing here.
 */
export class LeaseKeeper {
  private readonly upkeep: Repeater;
  private readonly renewals: Repeater;
  private proof: { at: number; problem: string | null } | null = null;
  private renewedAt = -Infinity;
  private failure: string | null = NOT_YET;
  private failingSince = performance.now();
  /** Whether this worker has raised the alert about the Lease, or has yet to say that all is well. */
  private owesReport = true;

  constructor(private readonly dependencies: LeaseKeeperDependencies) {
    const log = dependencies.log.child({ registration: dependencies.registration.name });
    this.renewals = repeat({ name: "renewing the guard's Lease", everyMs: RENEW_EVERY_MS, log }, (stopping) =>
      this.renew(stopping),
    );
    this.upkeep = repeat({ name: "tending the guard", everyMs: UPKEEP_EVERY_MS, log }, (stopping) =>
      this.tend(stopping),
    );
  }

  /** Why the watchdog may be about to lift our pauses; null while the Lease is renewed. */
  get problem(): string | null {
    return performance.now() - this.renewedAt < RENEWAL_LASTS_MS ? null : (this.failure ?? NOT_YET);
  }

  /** An access review cannot be aborted, and nothing that follows it writes once `stopping` has. */
  stop(): Promise<void> {
    void this.upkeep.stop();
    return this.renewals.stop();
  }

  /** For when this worker guards no cluster here any longer. If no other does, the Lease goes and its alerts end. */
  async retire(): Promise<void> {
    const { database, link, registration, workerId } = this.dependencies;
    await Promise.race([
      Promise.all([this.upkeep.stop(), this.renewals.stop()]),
      sleep(LONGEST_RETIREMENT_MS, null, { ref: false }),
    ]);
    const stored = await readGuardedRegistration(database, registration.id, workerId);
    if (stored.inUse) return;
    await this.report(stored, null);
    await link.deleteLease(AbortSignal.timeout(LONGEST_RETIREMENT_MS));
  }

  private async renew(stopping: AbortSignal): Promise<void> {
    const begunAt = performance.now();
    const failure =
      this.obstacle() ??
      (await this.dependencies.link.renewLease(stopping).then(
        () => null,
        (error: unknown) => `Its Lease in the management cluster cannot be renewed: ${messageOf(error)}.`,
      ));
    if (failure === null) this.renewedAt = begunAt;
    else if (this.failure === null) this.failingSince = begunAt;
    if (failure !== this.failure) this.dependencies.changed();
    this.failure = failure;
  }

  private obstacle(): string | null {
    if (this.proof === null) return NOT_YET;
    if (performance.now() - this.proof.at > PROOF_LASTS_MS) return POSTGRES_DOWN;
    return this.proof.problem ?? this.dependencies.workerProblem();
  }

  private async tend(stopping: AbortSignal): Promise<void> {
    const { database, link, registration, workerId } = this.dependencies;
    const at = performance.now();
    let stored: GuardedRegistration;
    try {
      await probeWrite(database);
      stored = await readGuardedRegistration(database, registration.id, workerId);
    } catch (error) {
      this.proof = { at, problem: POSTGRES_DOWN };
      throw error;
    }
    // A management cluster that does not answer shows in the renewal itself.
    const [denial, report] = await Promise.all([
      link.checkRights().catch(() => null),
      link.readWatchdog(stopping).catch(() => null),
    ]);
    if (stopping.aborted) return;
    const stranded = stored.stranded && `No worker can repair the cluster ${stored.stranded}, or hand it back.`;
    this.proof = { at, problem: denial ?? stranded };
    if (this.failure !== null) void this.renewals.soon();
    await this.report(stored, report);
    await this.liftAbandoned(stopping);
  }

  private async report(stored: GuardedRegistration, report: WatchdogSighting["report"]): Promise<void> {
    const { database, broker, registration, now } = this.dependencies;
    const overdue = this.failure !== null && performance.now() - this.failingSince > ALERT_AFTER_MS;
    // A worker that is well must not keep ending the alert of one that is not.
    const allWell = this.failure === null && this.owesReport;
    const leaseProblem = overdue ? this.failure : allWell ? null : undefined;
    const { record, events } = reviewWatchdog(
      registration,
      stored.watchdog,
      { ...stored, report, leaseProblem },
      now(),
    );
    const recorded =
      equal(record, stored.watchdog) ||
      (await inTransaction(database, async (tx) => {
        const isFirst = await recordWatchdog(tx, registration.id, stored.watchdog, record);
        if (isFirst) await appendEvents(tx, events);
        return isFirst;
      }));
    if (recorded && leaseProblem !== undefined) this.owesReport = leaseProblem !== null;
    if (events.length > 0) broker.wakeups.send("events");
  }

  /** The watchdog would never lift these pauses, since the Lease that they name is still renewed for other clusters. */
  private async liftAbandoned(stopping: AbortSignal): Promise<void> {
    const { database, link, registration } = this.dependencies;
    for (const cluster of await listAbandonedGuards(database, registration.id)) {
      const guard = link.cluster(cluster);
      const checks = guard.view()?.checks;
      if (checks === undefined) continue;
      for (const { name, pause } of checks) if (pause === "ours") await guard.lift(name, stopping);
      await forgetGuard(database, cluster.id);
    }
  }
}
