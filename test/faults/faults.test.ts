import { expect, onTestFailed, test } from "vitest";
import { pgbouncer } from "../support/pgbouncer.ts";
import type { Episode } from "./aiming.ts";
import { buildCopy } from "./build.ts";
import { check } from "./checks.ts";
import { silenceManagement, throttleWrites, troubleManagement } from "./connection-faults.ts";
import * as episodes from "./episodes.ts";
import { costlyCaller, endlessLists, hugeMessages } from "./heavy-inputs.ts";
import { saveJournal, underFire } from "./run.ts";
import * as stores from "./store-faults.ts";
import { startWorld, type World } from "./world.ts";

// By default each quick episode is played once. FAULT_MINUTES=30 FAULT_SEED=7 plays all at random for that long.
const SEED = Number(process.env.FAULT_SEED ?? 1);
const MINUTES = Number(process.env.FAULT_MINUTES ?? 0);
const TAKEOVER_SECONDS = 20;

const { killWorkers, ...others } = episodes;
const { demoteRedis, failOverRedis, cutPgBouncer, ...quickOfStores } = stores;

const QUICK = { ...others, ...quickOfStores, troubleManagement, throttleWrites, hugeMessages };
const SHORT_RUN = { ...QUICK, killAll: killWorkers("before", "during", "after") };
const LONG_RUN = {
  ...QUICK,
  killBefore: killWorkers("before"),
  killDuring: killWorkers("during"),
  killAfter: killWorkers("after"),
  // Each of these takes much time or much CPU.
  freezeManagement: silenceManagement("freeze"),
  hangManagement: silenceManagement("hang"),
  demoteRedis,
  failOverRedis,
  ...(pgbouncer && { cutPgBouncer }),
  costlyCaller,
  endlessLists,
};

function* plan({ random }: World): Generator<[string, Episode]> {
  const end = performance.now() + MINUTES * 60_000;
  do yield* random.shuffled(Object.entries<Episode>(MINUTES ? LONG_RUN : SHORT_RUN));
  while (performance.now() < end);
}

test(`nothing is lost, repeated or wrongly repaired, whatever dies (seed ${SEED})`, {
  timeout: (MINUTES + 10) * 60_000,
}, async () => {
  const world = await startWorld(await buildCopy(), SEED);
  onTestFailed(() => console.error(`The run's journal is in ${saveJournal(world)}`));
  await underFire(world, plan(world));
  const { violations, ...totals } = await check(world);
  const slowestTakeoverSeconds = Math.max(...world.takeoverSeconds);
  console.info({ ...totals, slowestTakeoverSeconds });

  expect(violations).toEqual([]);
  // A run in which little happened proves little.
  expect(totals.repairs).toBeGreaterThan(30);
  expect(totals.unrepaired).toEqual([]);
  expect(totals.budgetTripped).toBe(true);
  expect(world.takeoverSeconds).not.toEqual([]);
  // A long run has the machine to itself. A short one shares it with other tests, so it must not be timed.
  expect(slowestTakeoverSeconds).toBeLessThan(MINUTES ? TAKEOVER_SECONDS : Infinity);
});
