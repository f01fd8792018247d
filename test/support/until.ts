import { setTimeout as sleep } from "node:timers/promises";

type Truthy<Value> = Exclude<Value, false | 0 | "" | null | undefined>;

/** Polls until `check` gives something truthy. A throw counts as "not yet", and the last one is shown on timeout. */
export async function until<Value>(
  what: string,
  check: () => Value | Promise<Value>,
  seconds = 60,
): Promise<Truthy<Value>> {
  const end = performance.now() + seconds * 1000;
  // Most checks are queries, which in a long wait would cost more CPU than the service under test.
  for (let pause = 10; ; pause = Math.min(pause * 1.6, 400)) {
    let cause: unknown;
    try {
      const value = await check();
      if (value) return value as Truthy<Value>;
    } catch (error) {
      cause = error;
    }
    if (performance.now() > end) throw new Error(`Not within ${seconds} s: ${what}`, { cause });
    await sleep(pause);
  }
}
