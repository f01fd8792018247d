import { inTransaction } from "../../store/database.ts";
import { appendEvents } from "../../store/event-log.ts";
import { needsReview } from "../../store/incidents/incidents.ts";
import type { Backend } from "../context.ts";
import { type Repeater, repeat } from "../repeat.ts";
import { loadIncidentWaits, reviewIncidents } from "./review.ts";

const EVERY_MS = 1000;

/** Reviews the fleet's incidents whenever a census waits. Every worker runs one, so none has to be chosen. */
export class IncidentReviewer {
  readonly #reviews: Repeater;
  /** When the latest review to succeed began. */
  #reviewedAt = -Infinity;

  constructor(private readonly dependencies: Pick<Backend, "database" | "broker" | "log" | "now">) {
    const options = { name: "looking for incidents", everyMs: EVERY_MS, log: dependencies.log };
    this.#reviews = repeat(options, () => this.#review());
  }

  /** Whether every committed census has been reviewed, and the cluster need not wait to see if a fault spreads. */
  async allowsRepairIn(clusterId: number): Promise<boolean> {
    const { database, now } = this.dependencies;
    const askedAt = performance.now();
    await this.#reviews.soon();
    return this.#reviewedAt >= askedAt && (await loadIncidentWaits(database, [clusterId], now())).size === 0;
  }

  stop(): Promise<void> {
    return this.#reviews.stop();
  }

  async #review(): Promise<void> {
    const { database, broker, now } = this.dependencies;
    const begunAt = performance.now();
    if (await needsReview(database, now())) {
      const { events, changed } = await inTransaction(database, async (tx) => {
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
