// Runs in a thread of the pool, and so does no I/O.
import type { Instant } from "../../core/model/basics.ts";
import type { Observation } from "../../core/model/facts.ts";
import type { ClusterRules } from "../../core/model/rules.ts";
import { condemns } from "../../core/preview/effect.ts";
import { compare, type PolicyVersions } from "../../core/preview/shadow.ts";
import type { Measure } from "../../core/rollout/model.ts";
import { parseRemembered } from "../../store/remembered.ts";
import type { SoakReading } from "../../store/soak-evidence.ts";
import type { ThreadTask } from "../threads/pool.ts";

interface MeasureBatch {
  clusters: {
    id: number;
    records: string;
    rules: ClusterRules;
    sides: { before: PolicyVersions; after: PolicyVersions };
    moments: SoakReading[];
  }[];
  now: Instant;
}

/** By cluster. One whose view is not fresh has no entry. */
type Measured = Map<number, Omit<Measure, "repairs">>;

export const MEASURE_BATCH: ThreadTask<MeasureBatch, Measured> = {
  module: import.meta.url,
  run: measureBatch,
  doing: "Judging a rollout's clusters",
};

export function measureBatch({ clusters, now }: MeasureBatch): Measured {
  const measured: Measured = new Map();
  for (const { id, records, rules, sides, moments } of clusters) {
    const remembered = parseRemembered(records);
    const facts = remembered.cluster?.view.kind === "fresh" ? remembered.cluster.facts : null;
    if (facts === null) continue;
    const changes = [
      ...compare({ kind: "stored", remembered }, rules, sides, now),
      ...moments.flatMap(({ at, machine, node }) => {
        const observations: Observation[] = [{ machine, node: node ?? { kind: "awaited" } }];
        return compare({ kind: "observed", facts, observations }, rules, sides, at);
      }),
    ];
    const condemned = changes.filter(({ effect }) => condemns(effect)).map(({ uid, name }) => ({ uid, name }));
    measured.set(id, { machineCount: remembered.machines.length, condemned });
  }
  return measured;
}
