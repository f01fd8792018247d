import type { Instant } from "../model/basics.ts";
import type { Census, FactorKey, Incident } from "../model/incident.ts";
import type { Hold } from "../model/verdict.ts";
import { FEWEST_CLUSTERS, findCauses, isSuspect, type Suspect } from "./causes.ts";
import { FACTOR_TRAITS, factorOf } from "./factors.ts";
import { ALL_NODES, addTally, emptyTally, type Tally, talliesOf } from "./tally.ts";

/** How long a fault must have stopped spreading before it is taken for one cluster's own. */
const QUIET_MS = 3000;
/** In a large fleet some cluster has always just failed. */
export const LONGEST_WAIT_MS = 10_000;

/** A cluster's census as the fleet's tallies include it. */
export interface CountedCensus extends Census {
  /** When it last came to have at least half of some factor's Nodes failed. */
  failingSinceAt: Instant | null;
}

export interface FleetTally extends Tally {
  /** When a cluster last joined `failingClusters`. */
  spreadAt: Instant;
}

export interface OpenIncident extends Incident {
  announced: boolean;
}

export interface IncidentChanges {
  started: OpenIncident[];
  announced: OpenIncident[];
  ended: OpenIncident[];
}

/**
 * Finds incidents in the censuses of a fleet's clusters, at a cost that follows the clusters that change. A replay keeps
 * one for its whole run. The service builds one for each review, from no more than that review needs: the censuses that
 * are replaced, and the tallies that they touch, that are suspect or that have an incident.
 */
export class IncidentDetector {
  readonly #suspects = new Set<FactorKey>();

  constructor(
    readonly censuses = new Map<number, CountedCensus>(),
    readonly tallies = new Map<FactorKey, FleetTally>(),
    public open: OpenIncident[] = [],
  ) {
    for (const [key, tally] of tallies) if (key !== ALL_NODES && isSuspect(tally)) this.#suspects.add(key);
  }

  get hasSuspects(): boolean {
    return this.#suspects.size > 0 || this.open.length > 0;
  }

  get nextAnnouncementAt(): Instant | null {
    const due = this.open.flatMap(({ announced, announceAt }) => (announced ? [] : announceAt));
    return due.length === 0 ? null : Math.min(...due);
  }

  /** Takes a cluster's census in place of its last. Null: the cluster is gone. */
  count(clusterId: number, census: Census | null, now: Instant): void {
    const before = this.censuses.get(clusterId);
    const after = census && { ...census, cohorts: census.cohorts ?? before?.cohorts ?? null };
    const old = before ? talliesOf(before) : new Map<FactorKey, Tally>();
    let failingSinceAt = before?.failingSinceAt ?? null;
    for (const [key, part] of after ? talliesOf(after) : []) {
      const tally = this.#add(key, part, 1);
      if (part.failingClusters > (old.get(key)?.failingClusters ?? 0)) [failingSinceAt, tally.spreadAt] = [now, now];
    }
    for (const [key, part] of old) this.#add(key, part, -1);
    if (after) this.censuses.set(clusterId, { ...after, failingSinceAt });
    else this.censuses.delete(clusterId);
  }

  review(now: Instant, newId: () => string): IncidentChanges {
    const before = new Map(this.open.map((incident) => [incident.factor, incident]));
    const suspects = [...new Set([...before.keys(), ...this.#suspects])].map((key): Suspect => {
      const known = before.get(key);
      const incident = known === undefined ? "none" : known.announced ? "announced" : "unannounced";
      return { key, tally: this.tallyOf(key), incident };
    });
    const causes = findCauses(suspects, this.tallyOf(ALL_NODES));
    const ended = this.open.filter(({ factor }) => !causes.includes(factor));
    const started = causes
      .filter((factor) => !before.has(factor))
      .map((factor) => {
        const announceAt = now + FACTOR_TRAITS[factorOf(factor).kind].alertDelayMs;
        return { id: newId(), factor, startedAt: now, announceAt, announced: false };
      });
    const open = [...this.open.filter((incident) => !ended.includes(incident)), ...started];
    const announced = open.filter((incident) => !incident.announced && incident.announceAt <= now);
    this.open = open.map((incident) => (announced.includes(incident) ? { ...incident, announced: true } : incident));
    return { started, announced, ended };
  }

  tallyOf(key: FactorKey): Tally {
    return this.tallies.get(key) ?? emptyTally();
  }

  /**
   * The first cluster to report an incident looks like one with a fault of its own, and a short timeout would have its
   * Machines repaired before the others are heard. So a cluster waits while what it has just seen may be spreading.
   */
  waitFor(clusterId: number, now: Instant): Hold | null {
    const census = this.censuses.get(clusterId);
    if (!census?.failingSinceAt || now >= census.failingSinceAt + LONGEST_WAIT_MS) return null;
    let quietAt = -Infinity;
    for (const [key, own] of talliesOf(census)) {
      const tally = this.tallies.get(key);
      if (key !== ALL_NODES && own.failingClusters > 0 && tally && tally.clusters >= FEWEST_CLUSTERS)
        quietAt = Math.max(quietAt, tally.spreadAt + QUIET_MS);
    }
    if (now >= quietAt) return null;
    return {
      code: "INCIDENT",
      message:
        "Half or more of the cluster's Nodes of one zone, image or version have just failed. Other clusters may follow.",
      untilAt: Math.min(quietAt, census.failingSinceAt + LONGEST_WAIT_MS),
      endsWhen: "Other clusters have had a few seconds to report the same.",
    };
  }

  #add(key: FactorKey, part: Tally, sign: 1 | -1): FleetTally {
    const tally = this.tallies.get(key) ?? { ...emptyTally(), spreadAt: 0 };
    addTally(tally, part, sign);
    if (tally.clusters + tally.unseenClusters === 0) this.tallies.delete(key);
    else this.tallies.set(key, tally);
    if (key !== ALL_NODES && isSuspect(tally)) this.#suspects.add(key);
    else this.#suspects.delete(key);
    return tally;
  }
}
