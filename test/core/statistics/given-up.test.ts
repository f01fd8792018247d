import { expect, it } from "vitest";
import { spellsOf } from "../../../src/core/statistics/spells.ts";

const NOT_READY = { on: "NODE", type: "Ready", status: "False", statusNot: null } as const;
const ready = (status) => ({ kind: "conditions", on: "NODE", readings: [["Ready", status, null]] });
const repair = (givenUp) => ({ kind: "repair", types: ["Ready"], givenUp });
const REMOVED = { kind: "removed" };

it.each([
  ["ongoing", "was given up", [repair(true)]],
  ["ongoing", "is under way", [repair(false)]],
  ["interrupted", "was given up before the Node came back", [repair(true), ready("True")]],
  ["interrupted", "was given up before the Machine went", [repair(true), REMOVED]],
  ["repaired", "brought the Node back", [repair(false), ready("True")]],
  ["repaired", "worked at the second try", [repair(true), repair(false), REMOVED]],
])("a spell is %s if its repair %s", (outcome, _, rest) => {
  const moments = [ready("False"), { kind: "condemned", types: ["Ready"] }, ...rest];
  const spells = spellsOf(
    moments.map((moment, at) => ({ ...moment, at })),
    NOT_READY,
  );
  expect(spells).toMatchObject([{ outcome }]);
});
