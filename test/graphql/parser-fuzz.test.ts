import { InvalidArgumentError } from "commander";
import fc from "fast-check";
import { expect, it } from "vitest";
import { clusterIdOf, globalId, machineKeyOf, remediationIdOf } from "../../graphql/ids.ts";
import { parseCount, parseMoment, parsePast, parseSeconds, parseVersion } from "../../src/cli/options.ts";
import { expansionOf, substitute } from "../../src/manifests/variables.ts";
import { RequestError } from "../../src/services/errors.ts";
import { positionOf } from "../../src/services/events/cursor.ts";

const SEEDED = { seed: 1, numRuns: 1500 };
const soup = (pieces: string) =>
  fc.array(fc.constantFrom(...pieces.split(" "), " ", "\0"), { maxLength: 7 }).map((parts) => parts.join(""));

/** Null if the parser refuses the text with an error of the expected kind. Any other error fails the test. */
function parsed<Value>(parse: (text: string) => Value, text: string, Refusal: new (...rest: never[]) => Error) {
  try {
    return parse(text);
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}

it("an id or a cursor is refused, or gives keys that Postgres can take", () => {
  const key = soup('0 1 - / : . e 2147483648 9007199254740993 x " [ ] , ["event",');
  fc.assert(
    fc.property(key, (text) => {
      const machine = parsed(machineKeyOf, globalId("Machine", text), RequestError);
      const cluster = parsed(clusterIdOf, globalId("Cluster", text), RequestError);
      const position = parsed(positionOf, Buffer.from(text).toString("base64url"), RequestError);
      for (const serial of [machine?.clusterId ?? 0, cluster ?? 0]) expect(serial | 0).toBe(serial);
      expect(machine?.uid ?? "").not.toContain("\0");
      expect(Number.isSafeInteger(position ?? 0)).toBe(true);
      expect(parsed(remediationIdOf, globalId("Remediation", text), RequestError)).toBeNull();
    }),
    SEEDED,
  );
});

it("a duration, a count or a time on the command line is refused, or is a real one", () => {
  fc.assert(
    fc.property(soup("0 1 99999999999 . - + e s m h d v T : Z 2026-01-31 2026-13-01 12:00"), (text) => {
      for (const parse of [parseSeconds, parseCount, parseVersion]) {
        expect(Number.isFinite(parsed(parse, text, InvalidArgumentError) ?? 0)).toBe(true);
      }
      for (const parse of [parseMoment, parsePast]) {
        expect(Date.parse(parsed(parse, text, InvalidArgumentError) ?? "2026")).not.toBeNaN();
      }
    }),
    SEEDED,
  );
});

it("variables never add more to a text than was counted beforehand", () => {
  const variables = { A: "x".repeat(1000) };
  fc.assert(
    fc.property(soup("${A} ${A ${ $ A } := :- = ${A:= ${B:= \n"), (text) => {
      const added = substitute(text, variables).replaceAll(/[^x]/g, "").length;
      expect(added).toBeLessThanOrEqual(expansionOf(text, variables));
    }),
    SEEDED,
  );
});
