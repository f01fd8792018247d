import { setImmediate as nextTick } from "node:timers/promises";
import { expect, test } from "vitest";
import { ReconcileQueue } from "../../src/controller/reconcile-queue.ts";
import type { Untyped } from "../support/client.ts";

const session = (name: string, weight = 1, more = {}): Untyped => ({ name, weight, ...more });

test("after the oldest, a cluster with a write waiting goes first, and then small changes", async () => {
  const queue = new ReconcileQueue();
  queue.add(session("oldest", 20));
  queue.add(session("large", 20));
  for (let index = 0; index < 500; index++) queue.add(session("small"));
  queue.add(session("writing", 20, { isAwaited: true }));
  queue.close();

  const order: string[] = [];
  for (let batch = await queue.take(); batch; batch = await queue.take()) {
    order.push(...batch.map(({ name }: Untyped) => name));
    queue.done(batch);
  }

  expect(order.slice(0, 3)).toEqual(["oldest", "writing", "small"]);
  expect(order).toHaveLength(503);
});

test("a session is not handed out again until its batch is done", async () => {
  const queue = new ReconcileQueue();
  const [one, other] = [session("one"), session("other")];
  const taking = queue.take();
  await nextTick();
  queue.add(one);
  const first = await taking;
  queue.add(one);
  queue.add(other);

  expect(await queue.take()).toEqual([other]);
  queue.done(first!);
  expect(await queue.take()).toEqual([one]);
});

test("batchesDone waits for the batches under way, and not for later ones", async () => {
  const queue = new ReconcileQueue();
  queue.add(session("early"));
  const early = await queue.take();
  let ended = false;
  const waiting = queue.batchesDone().then(() => (ended = true));
  queue.add(session("late"));
  await queue.take();
  expect(ended).toBe(false);

  queue.done(early!);
  expect(await waiting).toBe(true);
});
