// These run in a thread of the pool, and so do no I/O.
import type { Instant } from "../../core/model/basics.ts";
import type { ConditionMatch } from "../../core/statistics/spells.ts";
import { type SpellSum, SpellTally } from "../../core/statistics/tally.ts";
import type { DigestPart } from "../../store/statistics/digests.ts";
import { digestsOf, type Entries, momentsIn, type Pasts } from "../../store/statistics/pasts.ts";
import type { ThreadTask } from "../threads/pool.ts";

interface TallyBatch {
  pasts: Pasts;
  matches: readonly ConditionMatch[];
  discover: boolean;
}

interface DigestBatch {
  day: Instant;
  entries: Entries;
}

export const TALLY_BATCH: ThreadTask<TallyBatch, SpellSum[]> = {
  module: import.meta.url,
  run: tallyBatch,
  doing: "Counting spells",
};

export const DIGEST_BATCH: ThreadTask<DigestBatch, DigestPart[]> = {
  module: import.meta.url,
  run: digestBatch,
  doing: "Digesting history",
};

export function tallyBatch({ pasts, matches, discover }: TallyBatch): SpellSum[] {
  const tally = new SpellTally(matches, { from: pasts.from, discover });
  for (const moments of momentsIn(pasts)) tally.add(moments);
  return tally.sums();
}

export function digestBatch({ day, entries }: DigestBatch): DigestPart[] {
  return digestsOf(day, entries);
}
