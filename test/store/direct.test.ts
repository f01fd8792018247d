import { expect, test } from "vitest";
import { openDatabase } from "../../src/store/database.ts";
import { direct, inDirectTransaction } from "../../src/store/direct.ts";
import { bumpRevision, loadRevisions } from "../../src/store/revisions.ts";
import { onCleanup } from "../support/cleanup.ts";
import { pgbouncer, startPgBouncer } from "../support/pgbouncer.ts";
import { createDatabase } from "../support/postgres.ts";

function open(url: string, poolSize = 1) {
  const database = openDatabase(url, { poolSize });
  onCleanup(() => database.$disconnect());
  return database;
}

const preparedIn = (database) => database.$queryRaw`SELECT count(*) AS count FROM pg_prepared_statements`;

test("a direct statement is prepared once, and answers as through Prisma", async () => {
  const database = open((await createDatabase()).url);
  const ask = (db) => db.$queryRaw`
    SELECT ${"a'b"}::text AS text, ${[1, 2]}::int[] AS list, 9007199254740993::bigint AS big, ${null}::text AS none,
      '{"a": [1]}'::jsonb AS json, ${new Date(1e12)}::timestamptz AS at, 0.1::float8 AS float`;
  for (let run = 0; run < 2; run++) expect(await ask(direct(database))).toEqual(await ask(database));
  expect(await preparedIn(database)).toEqual([{ count: 1n }]);
});

test("a transaction that fails stores nothing, and leaves the pool usable", async () => {
  const database = open((await createDatabase()).url);
  const { rules } = await loadRevisions(database);
  for (const fail of [(tx) => tx.$executeRaw`SELECT 1 / 0`, () => Promise.reject(new Error("division by zero"))]) {
    const failing = inDirectTransaction(database, (tx) => bumpRevision(tx, "rules").then(() => fail(tx)));
    await expect(failing).rejects.toThrow("division by zero");
  }
  await inDirectTransaction(database, (tx) => bumpRevision(tx, "rules"));
  expect((await loadRevisions(direct(database))).rules).toBe(rules + 1);
});

test.runIf(pgbouncer)("behind a pooler, where clients share a session, nothing is prepared", async () => {
  const settings = { pool_mode: "transaction", default_pool_size: "1" };
  const database = open(await startPgBouncer((await createDatabase()).url, settings), 3);
  await Promise.all([1, 2, 3].map(() => inDirectTransaction(database, (tx) => bumpRevision(tx, "rules"))));
  expect(await preparedIn(database)).toEqual([{ count: 0n }]);
});
