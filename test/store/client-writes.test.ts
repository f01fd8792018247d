import { randomUUID } from "node:crypto";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { listBudgets, saveBudget } from "../../src/store/budgets.ts";
import { type Database, databaseTime, inTransaction, openDatabase } from "../../src/store/database.ts";
import { claimKey, keepResult } from "../../src/store/idempotency.ts";
import { insertInstruction } from "../../src/store/instructions.ts";
import { onCleanup } from "../support/cleanup.ts";
import { createDatabase } from "../support/postgres.ts";

let database: Database;
beforeAll(async () => {
  database = openDatabase((await createDatabase()).url);
  onCleanup(() => database.$disconnect());
});

test("rows are stamped by Postgres's clock, however wrong this process's is", async () => {
  const before = await databaseTime(database);
  vi.useFakeTimers({ toFake: ["Date"], now: Date.parse("2001-01-01") });
  onTestFinished(() => void vi.useRealTimers());
  const id = randomUUID();
  await insertInstruction(database, 1, { id });
  await claimKey(database, { actor: "clock", key: "k", requestHash: "h" });

  const instruction = await database.instruction.findUniqueOrThrow({ where: { id } });
  const key = await database.idempotencyKey.findFirstOrThrow({ where: { actor: "clock" } });
  expect(instruction.createdAt.getTime()).toBeGreaterThanOrEqual(before);
  expect(key.createdAt.getTime()).toBeGreaterThanOrEqual(before);
});

test.each([[null], [false], ["text"], [{ $type: "DateTime", value: "x" }]])(
  "of requests that race with one key, one runs and the rest get its result %j",
  async (result) => {
    const request = { actor: "race", key: randomUUID(), requestHash: "h" };
    const attempt = () =>
      inTransaction(database, async (tx) => {
        const earlier = await claimKey(tx, request);
        if (!earlier) await keepResult(tx, request, result);
        return earlier;
      });
    const repeats = (await Promise.all([attempt(), attempt(), attempt()])).filter((earlier) => earlier !== null);
    expect(repeats.map((earlier) => earlier.result)).toEqual([result, result]);
  },
);

test("a budget without a spec is built in, and each save raises its version", async () => {
  const saved = async () => (await listBudgets(database)).find(({ name }) => name === "b");
  await saveBudget(database, "b", { limit: 1, windowSeconds: 60 });
  expect(await saved()).toMatchObject({ version: 1, builtIn: false });
  await saveBudget(database, "b", null);
  expect(await saved()).toMatchObject({ version: 2, builtIn: true });
});
