import fc from "fast-check";
import { expect, it } from "vitest";
import { batchesByWeight } from "../../../src/core/lists.ts";
import type { Moment } from "../../../src/core/statistics/spells.ts";
import { SpellTally } from "../../../src/core/statistics/tally.ts";

const NOT_READY = { on: "NODE", type: "Ready", status: "False", statusNot: null } as const;
const status = fc.constantFrom("True", "False");
const moment = fc.oneof(
  { weight: 6, arbitrary: fc.tuple(status, status) },
  { weight: 1, arbitrary: fc.constantFrom({ kind: "repair", types: ["Ready"] }, { kind: "nodeGone" }) },
);
const past = fc.array(moment, { maxLength: 12 }).map((moments) =>
  moments.map((each, index): Moment => {
    const at = index * index * 1000;
    if (!Array.isArray(each)) return { ...each, at } as Moment;
    const [ready, deadlock] = each;
    return {
      kind: "conditions",
      on: "NODE",
      at,
      readings: [
        ["Ready", ready, null],
        ["Deadlock", deadlock, null],
      ],
    };
  }),
);

function tallyOf(pasts: Moment[][]) {
  const tally = new SpellTally([NOT_READY], { from: 1000, discover: true });
  for (const moments of pasts) tally.add(moments);
  return tally;
}

it("gives the same statistics however the Machines are split into batches", () => {
  const property = fc.property(fc.array(past, { maxLength: 10 }), fc.integer({ min: 1, max: 30 }), (pasts, size) => {
    const merged = tallyOf([]);
    for (const batch of batchesByWeight(pasts, size, ({ length }) => length)) merged.merge(tallyOf(batch).sums());
    expect(merged.statistics()).toEqual(tallyOf(pasts).statistics());
  });
  fc.assert(property, { seed: 22, numRuns: 200 });
});
