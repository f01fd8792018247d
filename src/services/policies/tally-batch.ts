// Runs in a thread of the pool, and so does no I/O.
import type { Instant } from "../../core/model/basics.ts";
import type { ConditionMatch } from "../../core/statistics/spells.ts";
import { type SpellSum, SpellTally } from "../../core/statistics/tally.ts";
import { momentsIn, type Pasts } from "../../store/statistics.ts";
import type { ThreadTask } from "../threads/pool.ts";

interface TallyBatch {
  pasts: Pasts;
  matches: readonly ConditionMatch[];
  from: Instant;
  discover: boolean;
}

export const TALLY_BATCH: ThreadTask<TallyBatch, SpellSum[]> = {
  module: import.meta.url,
  run: tallyBatch,
  doing: "Counting spells",
};

export function tallyBatch({ pasts, matches, from, discover }: TallyBatch): SpellSum[] {
  const tally = new SpellTally(matches, { from, discover });
  for (const moments of momentsIn(pasts)) tally.add(moments);
  return tally.sums();
}
