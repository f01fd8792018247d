import fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { matchesSelector } from "../../src/core/selector.ts";
import { type Database, inTransaction, openDatabase, Prisma } from "../../src/store/database.ts";
import { appendEvents, fleetEvent } from "../../src/store/event-log.ts";
import { jsonText } from "../../src/store/json.ts";
import { selectorSql } from "../../src/store/selector.ts";
import { onCleanup } from "../support/cleanup.ts";
import { createDatabase } from "../support/postgres.ts";

let database: Database;
beforeAll(async () => {
  database = openDatabase((await createDatabase()).url);
  onCleanup(() => database.$disconnect());
});

describe("a selector in SQL", () => {
  it("matches what the selector in memory does", async () => {
    const word = fc.constantFrom("a", "b", "", "it's", "constructor");
    const labels = fc.dictionary(word, word, { maxKeys: 3 });
    const requirement = fc.record({
      key: word,
      operator: fc.constantFrom("In", "NotIn", "Exists", "DoesNotExist"),
      values: fc.array(word, { maxLength: 2 }),
    });
    const selectors = fc.record(
      { matchLabels: labels, matchExpressions: fc.array(requirement, { maxLength: 2 }) },
      { requiredKeys: [] },
    );
    await fc.assert(
      fc.asyncProperty(labels, selectors, async (given, selector) => {
        const rows = await database.$queryRaw`
          SELECT ${selectorSql(Prisma.sql`labels`, selector)} AS matches
          FROM (SELECT ${jsonText(given)}::jsonb AS labels) given`;
        expect(rows).toEqual([{ matches: matchesSelector(selector, given) }]);
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe("JSON for the database", () => {
  it("keeps all text but NUL and lone surrogates, which it replaces", async () => {
    const pieces = fc.constantFrom("\\", "u0000", "\0", "\ud83d", "\ude00", "ud83d", '"', "\n", "\u0001", "é");
    await fc.assert(
      fc.asyncProperty(fc.array(pieces, { maxLength: 8 }), async (parts) => {
        const text = parts.join("");
        const rows = await database.$queryRaw`SELECT ${jsonText(text)}::jsonb #>> '{}' AS text`;
        expect(rows).toEqual([{ text: Buffer.from(text).toString().replaceAll("\0", "\ufffd") }]);
      }),
      { seed: 2, numRuns: 300 },
    );
  });
});

describe("the event log", () => {
  it("shows a reader no gap while writers race and some roll back", async () => {
    const event = fleetEvent({ type: "CLUSTER_CHANGED", message: "changed", occurredAt: Date.now() });
    const writes = Promise.allSettled(
      Array.from({ length: 40 }, (_, index) =>
        inTransaction(database, async (tx) => {
          await appendEvents(tx, [event, event]);
          await tx.$executeRaw`SELECT pg_sleep(${(index % 3) / 200}::float8)`;
          if (index % 4 === 0) throw new Error("rolled back");
        }),
      ),
    );
    const seen: number[] = [];
    for (let ended = false; !ended; ) {
      ended = await Promise.race([writes.then(() => true), new Promise<boolean>((done) => setTimeout(done, 2, false))]);
      const rows = await database.event.findMany({ where: { id: { gt: seen.at(-1) ?? 0 } }, orderBy: { id: "asc" } });
      seen.push(...rows.map((row) => Number(row.id)));
    }
    expect(seen).toEqual(Array.from({ length: 60 }, (_, index) => index + 1));
  });
});
