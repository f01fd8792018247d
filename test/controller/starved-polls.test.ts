import { expect, test } from "vitest";
import { LONG_NOT_READY, NOT_READY, startFleet } from "../support/fleet.ts";
import { startPrivateRedis } from "../support/redis.ts";

test("a polled cluster is unknown until its polls run again, even if taking a mark back has read it", async () => {
  const redis = await startPrivateRedis();
  const { sim, api, untilWritten } = await startFleet({
    registration: { method: "POLL", pollIntervalSeconds: 1 },
    service: { env: { REDIS_URL: redis.url } },
  });
  sim.setCondition("one", "one-m0", LONG_NOT_READY);
  await untilWritten("marked", "one-m0");
  await redis.kill();
  await api.untilCount({ states: ["UNKNOWN"] }, 5);

  sim.setCondition("one", "one-m1", NOT_READY);
  await api.change("holdPlace", { fleet: true, reason: "Redis is down", durationSeconds: 600 });
  await untilWritten("withdrawn", "one-m0");
  await api.untilRepair("one-m0", "WITHDRAWN");
  await api.untilCount({ states: ["UNKNOWN"] }, 5);

  await redis.start();
  await api.untilState("one-m1", "SUSPECT");
  expect(await api.count({ states: ["UNKNOWN"] })).toBe(0);
});
