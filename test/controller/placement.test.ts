import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { placeOver } from "../../src/controller/placement.ts";

const ids = Array.from({ length: 3000 }, (_, index) => index + 1);
const teams = fc.uniqueArray(fc.stringMatching(/^[0-9a-f]{12}$/), { minLength: 2, maxLength: 6 });

describe("placing clusters on workers", () => {
  it("moves only the clusters of a worker that leaves", () => {
    fc.assert(
      fc.property(teams, (workers) => {
        const [before, after] = [placeOver(workers), placeOver(workers.slice(1))];
        expect(ids.filter((id) => before(id) !== after(id))).toEqual(ids.filter((id) => before(id) === workers[0]));
      }),
      { seed: 3, numRuns: 30 },
    );
  });

  it("gives each worker about the same number", () => {
    fc.assert(
      fc.property(teams, (workers) => {
        const placed = ids.map(placeOver(workers));
        for (const worker of workers) {
          const share = (placed.filter((owner) => owner === worker).length * workers.length) / ids.length;
          expect(Math.abs(share - 1)).toBeLessThan(0.2);
        }
      }),
      { seed: 4, numRuns: 30 },
    );
  });
});
