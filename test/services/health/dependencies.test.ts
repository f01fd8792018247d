import { rmSync, symlinkSync } from "node:fs";
import { afterEach, describe, expect, it } from "vitest";
import { createLogger } from "../../../src/config/logger.ts";
import { createPostgresProbe } from "../../../src/services/health/postgres-probe.ts";
import { openDatabase } from "../../../src/store/database.ts";
import { probeWrite } from "../../../src/store/write-probe.ts";
import { CREATE, startInbox } from "../receivers/support.ts";
import { onCleanup, runCleanups } from "../../support/cleanup.ts";
import { LONG_NOT_READY, startFleet } from "../../support/fleet.ts";
import { createDatabase, startPrivatePostgres } from "../../support/postgres.ts";
import { CREDENTIALS, startCluster, startNode } from "../../support/redis-topologies.ts";
import { startService, type TestService } from "../../support/service.ts";
import { until } from "../../support/until.ts";
import { cli, pointAt } from "../../cli/support.ts";
import { createToken } from "../../graphql/seed.ts";

afterEach(runCleanups);

const page = async ({ url }: TestService, path: string) => (await fetch(url + path)).text();
const untilPage = (service: TestService, path: string, text: string) =>
  until(`${path} has ${text}`, async () => (await page(service, path)).includes(text));

async function addReceiver(service: TestService) {
  const inbox = await startInbox();
  const filter = { severities: ["CRITICAL"] };
  await service.mutate(CREATE, { input: { name: "on-call", kind: "WEBHOOK", url: inbox.url, filter } });
  return { inbox, untilTold: (count: number) => until(`${count} alerts`, () => inbox.accepted()[count - 1]) };
}

it("repairs a Machine through a Redis cluster", async () => {
  const { two } = await startCluster("primary");
  const env = { REDIS_URL: `redis+cluster://${CREDENTIALS}${two.address}` };
  const { sim, service, untilWritten } = await startFleet({
    service: { env },
    registration: { method: "POLL", pollIntervalSeconds: 5 },
  });
  sim.setCondition("one", "one-m0", LONG_NOT_READY);
  await untilWritten("marked", "one-m0");
  expect(await page(service, "/readyz")).toBe("ok\n");
});

it("says everywhere that Redis is full, and repairs once it has room", async () => {
  const redis = await startNode();
  const env = { REDIS_URL: redis.url, FLEETMEDIC_LOG_LEVEL: "silent" };
  const { sim, service, api, repairs, untilWritten } = await startFleet({ service: { env } });
  const apiOnly = await startService({ role: "api", env, databaseUrl: service.databaseUrl });
  const { untilTold, inbox } = await addReceiver(service);
  await untilPage(service, "/metrics", "fleetmedic_overdue_repairs 0");
  await redis.ask("config", "set", "maxmemory", 1);
  sim.setCondition("one", "one-m0", LONG_NOT_READY);

  const full = expect.stringContaining("Redis is full");
  expect((await api.untilHeld("one-m0", "QUEUE_UNAVAILABLE")).decision.holds).toMatchObject([{ message: full }]);
  expect(await untilTold(1)).toMatchObject({ type: "SERVICE_IMPAIRED", message: full });
  expect([await page(service, "/readyz"), await page(apiOnly, "/readyz")]).toEqual([full, "ok\n"]);
  await untilPage(service, "/metrics", 'fleetmedic_dependency_problem{dependency="redis",cause="full"} 1');
  await untilPage(apiOnly, "/metrics", "fleetmedic_overdue_repairs 1");
  pointAt(apiOnly);
  expect(await cli`doctor`).toMatchObject({ code: 1, stdout: full });
  expect(repairs("marked")).toEqual([]);

  await redis.ask("config", "set", "maxmemory", 0);
  await untilWritten("marked", "one-m0");
  await untilTold(2);
  expect(inbox.accepted().map(({ alert }) => alert)).toEqual(
    ["FIRING", "RESOLVED"].map((status) => ({ key: "service/redis", status })),
  );
  expect(await page(service, "/readyz")).toBe("ok\n");
  expect(await api.events({ types: ["REMEDIATION_STARTED"] })).toHaveLength(1);
});

describe("Postgres", () => {
  it("that is read-only is not ready, and receivers hear of it and of its end", async () => {
    const postgres = await startPrivatePostgres();
    const env = { FLEETMEDIC_LOG_LEVEL: "silent" };
    const apiOnly = await startService({ role: "api", databaseUrl: postgres.url, env });
    const { untilTold } = await addReceiver(apiOnly);
    const scene = { service: { databaseUrl: postgres.url, env }, registration: { mode: "APPROVE" } };
    const { service: worker, sim, api } = await startFleet(scene);
    sim.setCondition("one", "one-m0", LONG_NOT_READY);
    await api.untilHeld("one-m0", "AWAITING_APPROVAL");
    const setReadOnly = async (value: string) => {
      await postgres.query(`ALTER SYSTEM SET default_transaction_read_only = ${value}`);
      await postgres.query("SELECT pg_reload_conf()");
    };
    await untilPage(worker, "/readyz", "ok");
    const token = await createToken(apiOnly, "on-call", "VIEWER");
    await setReadOnly("on");

    const readOnly = expect.stringContaining("Postgres is read-only");
    await untilPage(apiOnly, "/readyz", "Postgres is read-only");
    expect(await page(apiOnly, "/readyz/reads")).toBe("ok\n");
    expect(await apiOnly.query("{ viewer { name } }", {}, token)).toEqual({ viewer: { name: "token:on-call" } });
    await untilPage(worker, "/metrics", 'fleetmedic_dependency_problem{dependency="postgres",cause="read_only"} 1');
    pointAt(apiOnly);
    expect(await cli`doctor`).toMatchObject({ code: 1, stdout: readOnly });
    expect((await api.untilHeld("one-m0", "STALE_DATA")).decision.holds[0].message).toEqual(readOnly);
    expect((await api.machine("one-m1")).decision.holds).toEqual([]);
    expect(await untilTold(1)).toMatchObject({ type: "SERVICE_IMPAIRED", cursor: null, message: readOnly });

    await setReadOnly("off");
    expect(await untilTold(2)).toMatchObject({ type: "SERVICE_RESTORED", alert: { status: "RESOLVED" } });
    await untilPage(worker, "/readyz", "ok");
  });

  it.runIf(process.platform === "linux")("whose disk is full fails the probe", async () => {
    const postgres = await startPrivatePostgres();
    const [{ file }] = await postgres.query<{ file: string }>(`SELECT format('/proc/%s/cwd/%s',
      split_part(pg_read_file('postmaster.pid'), chr(10), 1), pg_relation_filepath('write_probes')) AS file`);
    // Every write to this device fails as one to a full disk does.
    rmSync(file);
    symlinkSync("/dev/full", file);
    const database = openDatabase(postgres.url);
    onCleanup(() => database.$disconnect());
    const lines: string[] = [];
    const probe = createPostgresProbe(database, createLogger("warn", { write: (line) => void lines.push(line) }));
    expect([await probe(0), await probe(0)]).toMatchObject([{ cause: "full" }, { cause: "full" }]);
    expect(lines).toEqual([expect.stringContaining("Postgres has a full disk")]);
  });

  it("is asked for a new page by each probe, and gets them all back", async () => {
    const { url, query } = await createDatabase();
    const database = openDatabase(url);
    onCleanup(() => database.$disconnect());
    const pagesAfter = async (probes: number) => {
      for (let count = 0; count < probes; count++) await probeWrite(database);
      return (await query("SELECT (pg_relation_size('write_probes') / 8192)::int AS pages"))[0].pages;
    };
    expect([await pagesAfter(5), await pagesAfter(97)]).toEqual([5, 2]);
  });
});
