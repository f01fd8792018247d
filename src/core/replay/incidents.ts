import { IncidentDetector } from "../incidents/detector.ts";
import { factorOf } from "../incidents/factors.ts";
import type { Instant } from "../model/basics.ts";
import type { Census } from "../model/incident.ts";
import type { ReplayedIncident } from "./model.ts";

/** The incidents of one simulated fleet, found as the live service finds them. */
export class ReplayedIncidents {
  readonly detector = new IncidentDetector();
  /** By id, those that lasted long enough to raise an alert, oldest first. */
  readonly #found = new Map<string, ReplayedIncident>();
  #hasNews = false;
  #made = 0;

  get found(): ReplayedIncident[] {
    return Array.from(this.#found.values(), (incident) => ({ ...incident }));
  }

  count(clusterId: number, census: Census | null, now: Instant): void {
    if (census === null) return;
    this.detector.count(clusterId, census, now);
    this.#hasNews = true;
  }

  /** Returns whether one began or ended. */
  review(now: Instant): boolean {
    const { detector } = this;
    if (!this.#hasNews && (detector.nextAnnouncementAt ?? Infinity) > now) return false;
    this.#hasNews = false;
    if (!detector.hasSuspects) return false;
    const { started, announced, ended } = detector.review(now, () => `incident-${++this.#made}`);
    for (const { id, factor, startedAt } of announced)
      this.#found.set(id, { factor: factorOf(factor), startedAt, endedAt: null, mostFailedNodes: 0 });
    for (const { id, factor } of detector.open) {
      const found = this.#found.get(id);
      if (found) found.mostFailedNodes = Math.max(found.mostFailedNodes, detector.tallyOf(factor).failed);
    }
    for (const found of ended.flatMap(({ id }) => this.#found.get(id) ?? [])) found.endedAt = now;
    return started.length + ended.length > 0;
  }
}
