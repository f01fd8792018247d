import { randomUUID } from "node:crypto";
import { factsOf } from "../../core/alerts/facts.ts";
import { raise, resolve } from "../../core/alerts/raise.ts";
import type { FleetEvent } from "../../core/model/event.ts";
import { fleetEvent } from "../../store/event-log.ts";
import type { LoggedEvent } from "../../store/event-reads.ts";
import { createReader } from "../../store/reader.ts";
import { listReceivers, type Receiver } from "../../store/receivers/receivers.ts";
import type { Backend } from "../context.ts";
import { type Message, UNLOGGED } from "../receivers/formats/message.ts";
import { route } from "../receivers/route.ts";
import { FORMATS, send } from "../receivers/send.ts";
import { repeat } from "../repeat.ts";

type Dependencies = Pick<Backend, "database" | "probePostgres" | "cipher" | "settings" | "log" | "now" | "serviceUrl">;

/** What one receiver has been told, and what it is still owed. */
interface Outbox {
  receiver: Receiver;
  open: Map<string, LoggedEvent>;
  waiting: Message[];
  sentAt: number;
}

/** A receiver that stays down while Postgres comes and goes is owed only the latest messages. */
const MOST_WAITING = 10;
const HEALTHY_EVERY_MS = 15_000;
/** A restart or a failover of Postgres that is over within this many probes alerts nobody. */
const FAILURES_BEFORE_ALERT = 3;
const TROUBLED_EVERY_MS = 3000;

/** Probes Postgres with a write, and alerts receivers while that keeps failing. */
export function startPostgresMonitor(backend: Dependencies): { stop(): Promise<void> } {
  const { log } = backend;
  const postgresAlert = new PostgresAlert(backend);
  let failures = 0;
  async function checkPostgres(stopping: AbortSignal): Promise<void> {
    const diagnosis = await backend.probePostgres(failures === 0 ? HEALTHY_EVERY_MS / 2 : 0);
    failures = diagnosis ? failures + 1 : 0;
    if (diagnosis && failures === FAILURES_BEFORE_ALERT) log.error(diagnosis.message);
    if (diagnosis && failures < FAILURES_BEFORE_ALERT) return;
    if (diagnosis?.cause !== "unreachable") {
      await postgresAlert.readReceivers().catch((err: unknown) => log.debug({ err }, "receivers could not be read"));
    }
    await postgresAlert.update(diagnosis?.message ?? null, stopping);
  }

  const everyMs = (): number => (failures === 0 ? HEALTHY_EVERY_MS : TROUBLED_EVERY_MS);
  return repeat({ name: "probing Postgres", everyMs, log }, checkPostgres);
}

/**
 * Tells receivers that this worker cannot write to Postgres. The event log and the queue of deliveries are in
 * Postgres, so these messages go straight from memory, to the receivers that were last read.
 */
class PostgresAlert {
  private outboxes = new Map<string, Outbox>();
  private firing = false;

  constructor(private readonly backend: Dependencies) {}

  async readReceivers(): Promise<void> {
    const receivers = await listReceivers(createReader(this.backend.database));
    const outboxOf = (receiver: Receiver): Outbox =>
      Object.assign(this.outboxes.get(receiver.id) ?? { open: new Map(), waiting: [], sentAt: 0 }, { receiver });
    this.outboxes = new Map(receivers.map((receiver) => [receiver.id, outboxOf(receiver)]));
  }

  /** Raises or resolves the alert if need be, and tries once more to send whatever is owed. */
  async update(problem: string | null, stopping: AbortSignal): Promise<void> {
    if (this.firing !== (problem !== null)) this.enqueue(this.eventFor(problem));
    this.firing = problem !== null;
    const active = [...this.outboxes.values()].filter(({ receiver }) => !receiver.paused);
    await Promise.allSettled(active.map((outbox) => this.flush(outbox, stopping)));
  }

  private eventFor(problem: string | null): FleetEvent {
    const { workerName } = this.backend.settings;
    const key = `service/postgres/${workerName}`;
    return fleetEvent({
      type: problem === null ? "SERVICE_RESTORED" : "SERVICE_IMPAIRED",
      ...(problem === null ? resolve(key) : raise("DependencyDown", key)),
      occurredAt: this.backend.now(),
      message:
        problem === null
          ? `The worker on ${workerName} can write to Postgres again.`
          : `The worker on ${workerName} records and repairs nothing. ${problem}`,
      details: { dependency: "postgres" },
    });
  }

  private enqueue(event: FleetEvent): void {
    const told: LoggedEvent = { ...event, id: UNLOGGED, isAlert: true, cluster: null, facts: factsOf(event) };
    for (const outbox of this.outboxes.values()) {
      const messages = route(outbox.receiver, [told], outbox.open).map((each) => ({ ...each, id: randomUUID() }));
      outbox.waiting = [...outbox.waiting, ...messages].slice(-MOST_WAITING);
    }
  }

  private async flush(outbox: Outbox, stopping: AbortSignal): Promise<void> {
    const { receiver, open, waiting } = outbox;
    const { refreshMs } = FORMATS[receiver.kind];
    if (refreshMs !== null && waiting.length === 0 && this.backend.now() - outbox.sentAt > refreshMs) {
      for (const event of open.values()) waiting.push({ id: randomUUID(), event, raisedBy: null });
    }
    for (const message of waiting.slice()) {
      const outcome = await send(this.backend, receiver, [message], stopping);
      if (outcome.kind === "unavailable") return;
      if (outcome.kind === "rejected") {
        this.backend.log.warn({ receiver: receiver.name, problem: outcome.problem }, "a receiver refused an alert");
      }
      waiting.shift();
      outbox.sentAt = this.backend.now();
    }
  }
}
