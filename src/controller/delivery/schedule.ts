import type { Instant } from "../../core/model/basics.ts";
import { forgetRemoved } from "../../store/native-deliveries.ts";
import { registrationsToDeliverTo } from "../../store/native-leases.ts";
import { loadRevisions } from "../../store/revisions.ts";
import type { Backend } from "../../services/context.ts";
import { deliverTo, type PassResult } from "./run.ts";

/** After a settled pass, only drift can be news. */
const PAUSE_MS: Record<PassResult, number> = { settled: 15_000, failing: 3000, unfinished: 500 };
const CONCURRENT_PASSES = 8;

/** Passes over each management cluster when the rules or clusters change, and at intervals. A hung one delays no other. */
export class DeliverySchedule {
  /** Whether the last look found nowhere to deliver to. */
  idle = false;
  readonly #last = new Map<number, { revisions: string; dueAt: Instant }>();
  readonly #running = new Map<number, Promise<void>>();
  readonly #stopping = new AbortController();
  #tidiedAt = "";

  constructor(private readonly backend: Backend) {}

  async startDuePasses(): Promise<void> {
    const { database, now } = this.backend;
    const ids = await registrationsToDeliverTo(database);
    this.idle = ids.length === 0;
    if (this.idle) return;
    const { rules, clusters } = await loadRevisions(database);
    const revisions = `${rules} ${clusters}`;
    if (this.#tidiedAt !== revisions) await forgetRemoved(database);
    this.#tidiedAt = revisions;
    const dueAt = (id: number): Instant => this.#last.get(id)?.dueAt ?? 0;
    const due = ids.filter(
      (id) => !this.#running.has(id) && (this.#last.get(id)?.revisions !== revisions || dueAt(id) <= now()),
    );
    for (const id of due.sort((a, b) => dueAt(a) - dueAt(b)).slice(0, CONCURRENT_PASSES - this.#running.size)) {
      this.#running.set(id, this.#pass(id, revisions));
    }
  }

  async stop(): Promise<void> {
    this.#stopping.abort();
    await Promise.all(this.#running.values());
  }

  async #pass(id: number, revisions: string): Promise<void> {
    const result = await deliverTo(this.backend, id, this.#stopping.signal).catch((error: unknown): PassResult => {
      this.backend.log.warn({ err: error, registrationId: id }, "native delivery failed and will be retried");
      return "failing";
    });
    this.#last.set(id, { revisions, dueAt: this.backend.now() + PAUSE_MS[result] });
    this.#running.delete(id);
  }
}
