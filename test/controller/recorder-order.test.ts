import { expect, test } from "vitest";
import { Bursts } from "../../src/controller/bursts.ts";
import { Recorder } from "../../src/controller/recorder.ts";
import type { Untyped } from "../support/client.ts";

test("after the oldest, a cluster with a write waiting goes first, and then small changes", async () => {
  const recorder = new Recorder({ now: Date.now } as Untyped, new Bursts(), {} as Untyped);
  const order: string[] = [];
  function request(name: string, weight: number, isAsked = false) {
    recorder.request({ weight, isAsked, takeTurn: () => void order.push(name) } as Untyped);
  }
  request("oldest", 20);
  request("large", 20);
  for (let index = 0; index < 500; index++) request("small", 1);
  request("writing", 20, true);

  await recorder.idle();

  expect(order.slice(0, 3)).toEqual(["oldest", "writing", "small"]);
  expect(order).toHaveLength(503);
});
