import { expect, it } from "vitest";
import type { LabelSelector } from "../../src/core/model/basics.ts";
import { matchesSelector } from "../../src/core/selector.ts";
import { SeededRandom } from "../../src/demo/seeded-random.ts";
import { confines } from "../../src/services/scope.ts";
import { openDatabase, Prisma } from "../../src/store/database.ts";
import { storedSelectorConfined, storedSelectorMatches } from "../../src/store/stored-selector.ts";
import { onCleanup } from "../support/cleanup.ts";
import { createDatabase } from "../support/postgres.ts";

it("matches and confines a stored selector as the core does one in memory", async () => {
  const database = openDatabase((await createDatabase()).url, { poolSize: 2 });
  onCleanup(() => database.$disconnect());
  const random = new SeededRandom("selectors");
  const some = <T>(items: T[], chance: number) => items.filter(() => random.chance(chance));
  const labels = (chance: number) =>
    Object.fromEntries(some(["a", "b"], chance).map((key) => [key, random.pick(["x", "y", ""])]));
  const selector = (): LabelSelector => ({
    ...(random.chance(0.7) && { matchLabels: labels(0.3) }),
    matchExpressions: some(["a", "a", "b"], 0.3).map((key) => {
      const operator = random.pick(["In", "NotIn", "Exists", "DoesNotExist"] as const);
      return { key, operator, ...(operator.endsWith("In") && { values: ["x", ...some(["y", ""], 0.5)] }) };
    }),
  });
  const cases = Array.from({ length: 60 }, () => ({ selector: selector(), labels: labels(0.7) }));
  for (let round = 0; round < 25; round++) {
    const scope = { kind: "selected" as const, selectors: some([1, 2], 0.7).map(selector) };
    const stored = Prisma.sql`(item -> 'selector')`;
    const answers = await database.$queryRaw`
      SELECT ${storedSelectorMatches(stored, Prisma.sql`(item -> 'labels')`)} AS matches, ${storedSelectorConfined(scope, stored)} AS confined
      FROM jsonb_array_elements(${JSON.stringify(cases)}::jsonb) item`;
    expect(answers).toEqual(
      cases.map((each) => ({
        matches: matchesSelector(each.selector, each.labels),
        confined: confines(scope, each.selector),
      })),
    );
  }
});
