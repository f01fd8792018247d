import { expect, it } from "vitest";
import { createLogger } from "../../src/config/logger.ts";
import { openBroker } from "../../src/queue/broker.ts";
import { onCleanup } from "../support/cleanup.ts";
import { CREDENTIALS, PASSWORD, startReplicated, startSentinel } from "../support/redis-topologies.ts";
import { until } from "../support/until.ts";

it("a probe says that the primary is demoted while its Sentinel still names it, and no longer", async () => {
  const { primary, replica } = await startReplicated();
  const sentinel = await startSentinel(primary);
  await sentinel.ask("sentinel", "set", "main", "down-after-milliseconds", 3_600_000);
  const parameters = `master=main&sentinel_password=${encodeURIComponent(PASSWORD)}`;
  const url = `redis+sentinel://${CREDENTIALS}${sentinel.address}?${parameters}`;
  const broker = openBroker(url, "test", createLogger("silent"));
  const consumer = broker.consume("work", () => Promise.resolve(), { concurrency: 2 });
  onCleanup(async () => [await consumer.stop(), await broker.close()]);
  const probe = () => broker.probe(consumer, new AbortController().signal);
  await until("a probe comes back", async () => (await probe()) === null);

  await primary.ask("replicaof", "127.0.0.1", replica.port);
  await expect(broker.queue("work").add("refused", "refused")).rejects.toThrow("READONLY");
  expect([await probe(), broker.diagnosis()]).toMatchObject([{ cause: "read_only" }, { cause: "read_only" }]);

  await primary.ask("replicaof", "no", "one");
  await until("a probe comes back again", async () => (await probe()) === null);
  expect(broker.diagnosis()).toBeNull();
});
