// Guard's loop: review what has changed, record it, and only then pause, lift or take over.
import pLimit, { type LimitFunction } from "p-limit";
import { equal } from "../../core/equal.ts";
import { guardEvents } from "../../core/guard/events.ts";
import { isActive } from "../../core/guard/model.ts";
import { batchesOf } from "../../core/lists.ts";
import type { GuardLink } from "../../providers/guard/contract.ts";
import type { Backend } from "../../services/context.ts";
import { type Repeater, repeat } from "../../services/repeat.ts";
import { inTransaction } from "../../store/database.ts";
import { appendEvents } from "../../store/event-log.ts";
import { recordGuards } from "../../store/guard.ts";
import { STILL_READING, type ClusterSession } from "../session.ts";
import type { OpenSessions } from "../sessions.ts";
import { GuardedCluster, type GuardTurn } from "./guarded-cluster.ts";
import { LeaseKeeper } from "./lease-keeper.ts";

/** Time alone can call for a hand-back. A cluster with nothing new costs a few comparisons. */
const REVIEW_EVERY_MS = 1000;
/** Lets the news of many clusters share one transaction. */
const GATHER_MS = 25;
const RECORDED_AT_ONCE = 200;
/** For each management cluster. It leaves half of the client's slots to repairs and the Lease. */
const WRITING_AT_ONCE = 8;

type Dependencies = Pick<Backend, "database" | "broker" | "log" | "now" | "settings">;

interface GuardedRegistration {
  id: number;
  name: string;
  link: GuardLink;
  clusters: Map<ClusterSession, GuardedCluster>;
  lease: LeaseKeeper | null;
  retiring: boolean;
  writes: LimitFunction;
}

/** Keeps the checks of this worker's clusters paused where guard is on, and running everywhere else. */
export class GuardKeeper {
  private readonly registrations = new Map<GuardLink, GuardedRegistration>();
  private readonly reviews: Repeater;
  private gathering: NodeJS.Timeout | undefined;
  private rosterChanged = true;

  constructor(
    private readonly dependencies: Dependencies,
    private readonly workerId: string,
    private readonly sessions: Pick<OpenSessions, "byCluster" | "byRegistration" | "serviceProblem">,
  ) {
    this.reviews = repeat({ name: "guarding", everyMs: REVIEW_EVERY_MS, log: dependencies.log }, () => this.review());
  }

  /** To be called when sessions have been opened or closed, or their settings have changed. */
  followRoster(): void {
    this.rosterChanged = true;
    this.soon();
  }

  /** Whether a cluster that is being removed must first be handed back. */
  delaysRemoval(session: ClusterSession): boolean {
    const link = this.sessions.byRegistration.get(session.cluster.registrationId)?.connection.guard;
    const registration = link ? this.registrations.get(link) : undefined;
    if (this.rosterChanged || registration === undefined) return Boolean(link);
    const isLast = registration.lease !== null && !hasActive(registration);
    return isLast || registration.retiring || registration.clusters.get(session)?.delaysRemoval === true;
  }

  /** Pauses stay: a restart is no reason to run the checks, and the watchdog sees to a longer absence. */
  async stop(): Promise<void> {
    clearTimeout(this.gathering);
    await this.reviews.stop();
    await Promise.all([...this.registrations.values()].map((registration) => this.close(registration)));
  }

  private soon(): void {
    this.gathering ??= setTimeout(() => {
      this.gathering = undefined;
      void this.reviews.soon();
    }, GATHER_MS).unref();
  }

  private async review(): Promise<void> {
    if (this.rosterChanged) this.matchRoster();
    const now = this.dependencies.now();
    const turns: [GuardedRegistration, GuardTurn][] = [];
    for (const registration of this.registrations.values()) {
      this.keepLease(registration);
      const shared = registration.lease ? registration.lease.problem : "Its Lease has yet to be made.";
      for (const guarded of registration.clusters.values()) {
        guarded.recheckTemplates();
        const turn = guarded.review(shared, now);
        if (turn) turns.push([registration, turn]);
      }
    }
    for (const batch of batchesOf(turns, RECORDED_AT_ONCE)) {
      const committed = await this.commit(batch.map(([, turn]) => turn)).catch((error: unknown) => {
        this.dependencies.log.warn({ err: error }, "recording guards failed; they will be reviewed again");
        return new Set<number>();
      });
      for (const [registration, turn] of batch) {
        turn.guarded.endTurn(turn, committed.has(turn.cluster.id));
        if (committed.has(turn.cluster.id)) this.startWrites(registration, turn);
      }
    }
  }

  private async commit(turns: GuardTurn[]): Promise<Set<number>> {
    const { database, broker, now } = this.dependencies;
    const { committed, events } = await inTransaction(database, async (tx) => {
      const commits = turns.map(({ cluster, before, record }) => ({
        cluster,
        record: equal(before, record) ? null : record,
      }));
      const ids = await recordGuards(tx, commits);
      const news = turns.flatMap(({ cluster, before, record }) =>
        ids.has(cluster.id) ? guardEvents(cluster, before, record, now()) : [],
      );
      await appendEvents(tx, news);
      return { committed: ids, events: news };
    });
    if (events.length > 0) broker.wakeups.send("events");
    return committed;
  }

  private startWrites({ writes }: GuardedRegistration, turn: GuardTurn): void {
    const { guarded, toPause, toLift, toTakeOver } = turn;
    if (toPause.length + toLift.length + toTakeOver.length === 0) return;
    guarded.isWriting = true;
    void writes(() => guarded.write(turn)).finally(() => {
      guarded.isWriting = false;
      this.soon();
    });
  }

  private keepLease(registration: GuardedRegistration): void {
    const { id, name, link, lease, clusters, retiring } = registration;
    if (retiring || hasActive(registration) === (lease !== null)) return;
    if (lease === null) {
      const workerProblem = (): string | null => {
        const sessions = [...clusters.keys()];
        // A process that crashes each time that it starts must not pass for one that repairs.
        if (sessions.every(({ blindness }) => blindness === STILL_READING)) return STILL_READING;
        const clock = this.sessions.byRegistration.get(id)?.clockProblem() ?? null;
        return this.sessions.serviceProblem ?? clock;
      };
      const own = { workerId: this.workerId, registration: { id, name }, link, workerProblem };
      registration.lease = new LeaseKeeper({ ...this.dependencies, ...own, changed: () => this.soon() });
      return;
    }
    [registration.lease, registration.retiring] = [null, true];
    void lease
      .retire()
      .catch((error: unknown) =>
        this.dependencies.log.warn({ err: error, registration: name }, "deleting the Lease failed"),
      )
      .finally(() => (registration.retiring = false));
  }

  private matchRoster(): void {
    this.rosterChanged = false;
    const { byCluster, byRegistration } = this.sessions;
    for (const [link, registration] of this.registrations) {
      if (byRegistration.get(registration.id)?.connection.guard !== link) void this.close(registration);
      for (const [session, guarded] of registration.clusters) {
        if (byCluster.get(session.cluster.id) === session) continue;
        guarded.close();
        registration.clusters.delete(session);
      }
    }
    const handBackAfterMs = this.dependencies.settings.handBackAfterSeconds * 1000;
    for (const session of byCluster.values()) {
      const opened = byRegistration.get(session.cluster.registrationId);
      const link = opened?.connection.guard;
      if (!opened || !link) continue;
      const { id, name } = opened.registration;
      const registration = this.registrations.get(link) ?? {
        id,
        name,
        link,
        clusters: new Map<ClusterSession, GuardedCluster>(),
        lease: null,
        retiring: false,
        writes: pLimit(WRITING_AT_ONCE),
      };
      this.registrations.set(link, registration);
      if (registration.clusters.has(session)) continue;
      const guarded = new GuardedCluster(session, link.cluster(session.cluster), handBackAfterMs, () => this.soon());
      registration.clusters.set(session, guarded);
    }
  }

  private async close({ link, clusters, lease }: GuardedRegistration): Promise<void> {
    this.registrations.delete(link);
    for (const guarded of clusters.values()) guarded.close();
    await lease?.stop();
  }
}

function hasActive({ clusters }: GuardedRegistration): boolean {
  for (const { cluster } of clusters.keys()) if (isActive(cluster)) return true;
  return false;
}
