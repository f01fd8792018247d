// Runs in a thread of the pool, and so does no I/O.
import type { Instant } from "../../core/model/basics.ts";
import type { Observation } from "../../core/model/facts.ts";
import type { ClusterRules } from "../../core/model/rules.ts";
import { judgeBothWays, type Sides } from "../../core/preview/shadow.ts";
import { findHarm } from "../../core/rollout/harm.ts";
import type { Measure, Undecided } from "../../core/rollout/model.ts";
import { parseRemembered } from "../../store/remembered.ts";
import type { SoakReading } from "../../store/soak-evidence.ts";
import type { ThreadTask } from "../threads/pool.ts";

interface MeasureBatch {
  clusters: {
    id: number;
    records: string;
    rules: ClusterRules;
    sides: Sides;
    undecided: Undecided[];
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
  for (const { id, records, rules, sides, moments, undecided } of clusters) {
    const remembered = parseRemembered(records);
    const facts = remembered.cluster?.view.kind === "fresh" ? remembered.cluster.facts : null;
    if (facts === null) continue;
    const present = judgeBothWays({ kind: "stored", remembered }, rules, sides, now);
    const past = moments.flatMap(({ at, machine, node }) => {
      const observations: Observation[] = [{ machine, node: node ?? { kind: "awaited" } }];
      const compared = judgeBothWays({ kind: "observed", facts, observations }, rules, sides, at);
      return compared.map((comparison) => ({ at, comparison }));
    });
    measured.set(id, findHarm({ machines: remembered.machines, present, past, undecided }, now));
  }
  return measured;
}
