import { expect, onTestFailed, test } from "vitest";
import { buildCopy } from "./build.ts";
import { check } from "./checks.ts";
import { silenceManagement, troubleManagement } from "./connection-faults.ts";
import * as episodes from "./episodes.ts";
import { saveJournal, underFire } from "./run.ts";
import { startWorld, type World } from "./world.ts";

// By default each episode is played once. FAULT_MINUTES=30 FAULT_SEED=7 plays them at random for that long.
const SEED = Number(process.env.FAULT_SEED ?? 1);
const MINUTES = Number(process.env.FAULT_MINUTES ?? 0);
const TAKEOVER_SECONDS = 20;

const { killWorkers, ...others } = episodes;

function* plan({ random }: World): Generator<[string, episodes.Episode]> {
  const kills: Record<string, episodes.Episode> = MINUTES
    ? { killBefore: killWorkers("before"), killDuring: killWorkers("during"), killAfter: killWorkers("after") }
    : { killAll: killWorkers("before", "during", "after") };
  // Each stalls the whole fleet for half a minute.
  const slow: Record<string, episodes.Episode> = MINUTES
    ? { freezeManagement: silenceManagement("freeze"), hangManagement: silenceManagement("hang") }
    : {};
  const end = performance.now() + MINUTES * 60_000;
  do yield* random.shuffled(Object.entries<episodes.Episode>({ ...kills, ...others, ...slow, troubleManagement }));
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
  expect(totals.budgetTripped).toBe(true);
  expect(world.takeoverSeconds).not.toEqual([]);
  // A long run has the machine to itself. A short one shares it with other tests, so it must not be timed.
  expect(slowestTakeoverSeconds).toBeLessThan(MINUTES ? TAKEOVER_SECONDS : Infinity);
});
