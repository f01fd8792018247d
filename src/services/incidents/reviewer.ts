import { direct, inDirectTransaction } from "../../store/direct.ts";
import { appendEvents } from "../../store/event-log.ts";
import { findReviewWork } from "../../store/incidents/incidents.ts";
import type { Backend } from "../context.ts";
import { type Repeater, repeat } from "../repeat.ts";
import { loadIncidentWaits, reviewIncidents } from "./review.ts";

/** Lets the censuses of many commits share one review. */
const GATHER_MS = 1000;
/** For the censuses of a removed cluster, or of a worker that died before it reviewed them. */
const IDLE_EVERY_MS = 10_000;

/** Reviews the fleet's incidents whenever a census waits. Every worker runs one, so none has to be chosen. */
export class IncidentReviewer {
  readonly #reviews: Repeater;
  /** When the latest review to succeed began. */
  #reviewedAt = -Infinity;
  #gathering: NodeJS.Timeout | undefined;

  constructor(private readonly dependencies: Pick<Backend, "database" | "broker" | "log" | "now">) {
    const options = { name: "looking for incidents", everyMs: IDLE_EVERY_MS, log: dependencies.log };
    this.#reviews = repeat(options, () => this.#review());
  }

  /** To be called when a census has been committed. */
  reviewShortly(): void {
    this.#gathering ??= setTimeout(() => void this.#reviews.soon(), GATHER_MS).unref();
  }

  /** Whether every committed census has been reviewed, and the cluster need not wait to see if a fault spreads. */
  async allowsRepairIn(clusterId: number): Promise<boolean> {
    const { database, now } = this.dependencies;
    const askedAt = performance.now();
    await this.#reviews.soon();
    return this.#reviewedAt >= askedAt && (await loadIncidentWaits(direct(database), [clusterId], now())).size === 0;
  }

  stop(): Promise<void> {
    return this.#reviews.stop();
  }

  async #review(): Promise<void> {
    const { database, broker, now } = this.dependencies;
    const begunAt = performance.now();
    clearTimeout(this.#gathering);
    this.#gathering = undefined;
    const { due, upcoming } = await findReviewWork(direct(database), now());
    // Looks again after a review too, which may fail, or start an incident.
    if (due || upcoming) this.reviewShortly();
    if (due) {
      const { events, changed } = await inDirectTransaction(database, async (tx) => {
        const review = await reviewIncidents(tx, now());
        await appendEvents(tx, review.events);
        return review;
      });
      if (changed) broker.wakeups.send("workers");
      if (events.length > 0) broker.wakeups.send("events");
    }
    this.#reviewedAt = begunAt;
  }
}
