import { threadId } from "node:worker_threads";
import { expect, it } from "vitest";
import { type ThreadLimits, ThreadPool } from "../../../src/services/threads/pool.ts";
import { until } from "../../support/until.ts";
import { block, hoard, MODULE, spin, whichThread } from "./tasks.ts";

function poolWith(limits: Partial<ThreadLimits> = {}) {
  const pool = new ThreadPool({
    threads: 2,
    seconds: 100,
    memoryMib: 64,
    tasksPerCaller: 3,
    idleSeconds: 0.2,
    ...limits,
  });
  const run = (caller: string, task: (input: never) => unknown, input?: unknown, stopping?: AbortSignal) =>
    pool.run(caller, { module: MODULE, run: task, doing: "The task" }, input as never, stopping);
  return { pool, run };
}

function gate() {
  const flags = new Int32Array(new SharedArrayBuffer(8));
  const open = () => [Atomics.store(flags, 1, 1), Atomics.notify(flags, 1)];
  return { flags, open, entered: () => Atomics.load(flags, 0) };
}

it("has a thread only while it has work", async () => {
  const { pool, run } = poolWith();
  expect(pool.threadCount).toBe(0);
  expect(await run("a", whichThread)).not.toBe(threadId);
  await until("the thread ends", () => pool.threadCount === 0);
});

it("leaves a thread for others however much one caller asks, and refuses that caller more", async () => {
  const { run } = poolWith();
  const { flags, open, entered } = gate();
  const greedy = [1, 2, 3].map(() => run("greedy", block, flags));
  await expect(run("greedy", whichThread)).rejects.toMatchObject({ code: "RATE_LIMITED" });
  await until("its first task runs", entered);
  await run("modest", whichThread);
  expect(entered()).toBe(1);
  open();
  await Promise.all(greedy);
  await expect(run("greedy", whichThread)).resolves.toBeGreaterThan(0);
});

it("serves callers in turn", async () => {
  const { run } = poolWith({ threads: 1 });
  const order: string[] = [];
  await Promise.all(["a", "a", "a", "b", "b"].map((caller) => run(caller, whichThread).then(() => order.push(caller))));
  expect(order.join("")).toBe("ababa");
});

it("stops a task that runs too long", async () => {
  await expect(poolWith({ seconds: 1 }).run("a", spin)).rejects.toMatchObject({
    code: "LIMIT_EXCEEDED",
    message: "The task took over 1 s, and was stopped.",
  });
});

it("stops a task that takes too much memory, or is no longer wanted, and runs the next", async () => {
  const { run } = poolWith({ threads: 1 });
  const stopping = new AbortController();
  const { flags, entered } = gate();
  const outcomes = Promise.allSettled([
    run("a", hoard),
    run("b", block, flags, stopping.signal),
    run("c", whichThread),
  ]);
  await until("the second task runs", entered);
  stopping.abort();
  expect(await outcomes).toMatchObject([
    { reason: { code: "LIMIT_EXCEEDED", details: { limit: "memory" } } },
    { reason: { name: "AbortError" } },
    { status: "fulfilled" },
  ]);
});
