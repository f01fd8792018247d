import fc from "fast-check";
import { expect, test } from "vitest";
import { packMoments, unpackMoments } from "../../src/store/statistics/packed-moments.ts";

const DAY = Date.UTC(2026, 5, 20);
const at = fc.integer({ min: DAY, max: DAY + 86_399_999 });
const type = fc.oneof(fc.constantFrom("Ready", "Deadlock"), fc.string());
const transition = fc.option(fc.oneof(at, fc.constantFrom(0, DAY)));
const record = (fields) => fc.record({ at, ...fields }, { noNullPrototype: true });
const moment = fc.oneof(
  record({
    kind: fc.constant("conditions"),
    on: fc.constantFrom("NODE", "MACHINE"),
    readings: fc.array(fc.tuple(type, fc.constantFrom("True", "False", "Unknown"), transition), { maxLength: 4 }),
  }),
  record({ kind: fc.constantFrom("nodeGone", "removed", "handedOver") }),
  record({ kind: fc.constant("condemned"), types: fc.array(type, { maxLength: 2 }) }),
);

test("any moments come out of a digest as they went in", () => {
  const property = fc.property(fc.array(fc.array(moment)), (pasts) => {
    const { terms, packed } = JSON.parse(JSON.stringify(packMoments(DAY, pasts)));
    expect(packed.map((each) => unpackMoments(DAY, terms, each))).toEqual(pasts);
  });
  fc.assert(property, { seed: 22, numRuns: 200 });
});
