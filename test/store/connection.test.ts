import { chownSync, chmodSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";
import { beforeAll, describe, expect, it } from "vitest";
import { backUp, restore } from "../../src/app/backup.ts";
import { unprivilegedAccount } from "../../src/app/local/account.ts";
import { freePort } from "../../src/app/local/ports.ts";
import { loopbackCertificate } from "../../src/simulator/certificate.ts";
import { databaseTime, inTransaction, keepsTimes, openDatabase } from "../../src/store/database.ts";
import { ensureHistoryPartitions } from "../../src/store/history-partitions.ts";
import { findLockShortage } from "../../src/store/inspect.ts";
import { migrate } from "../../src/store/migrate.ts";
import { dropPartition, findPartitionsBefore } from "../../src/store/retention/history.ts";
import { instantOf } from "../../src/store/sql.ts";
import { onCleanup, temporaryFolder } from "../support/cleanup.ts";
import { LONG_NOT_READY, NOT_READY, startFleet } from "../support/fleet.ts";
import { pgbouncer, startPgBouncer } from "../support/pgbouncer.ts";
import { createDatabase, databaseAt, startPrivatePostgres } from "../support/postgres.ts";
import { startService } from "../support/service.ts";
import { until } from "../support/until.ts";

/** The first of February can be mistaken for the second of January, and this hour for another day's. */
const INSTANT = Date.parse("2030-02-01T23:30:00.123Z");

const withOptions = (url: string, options: string) => `${url}?options=${encodeURIComponent(options)}`;

function open(url: string) {
  const database = openDatabase(url);
  onCleanup(() => database.$disconnect());
  return database;
}

async function outlandishDatabase(...more: string[]) {
  const database = await createDatabase({ migrated: false });
  const settings = ["timezone = 'Asia/Kathmandu'", "datestyle = 'SQL, DMY'", ...more];
  const name = new URL(database.url).pathname.slice(1);
  await database.query(settings.map((setting) => `ALTER DATABASE ${name} SET ${setting}`).join(";"));
  return database;
}

async function expectExactTimes(url: string, direct: string) {
  await migrate(url);
  const database = open(url);
  expect(Math.abs((await databaseTime(database)) - Date.now())).toBeLessThan(60_000);
  expect(await keepsTimes(database, INSTANT)).toBe(true);
  const at = new Date(INSTANT);
  await ensureHistoryPartitions(database, [INSTANT]);
  const entry = { clusterId: 1, at, kind: "CLUSTER", data: {} };
  await database.historyEntry.create({ data: entry });
  await inTransaction(database, (tx) => tx.historyEntry.create({ data: entry }));
  const stored = "SELECT (extract(epoch FROM at) * 1000)::bigint::text AS at FROM history_20300201";
  expect(await databaseAt(direct).query(stored)).toEqual([{ at: String(INSTANT) }, { at: String(INSTANT) }]);
  // At once, so that a pooler has to use sessions that have not served us yet.
  const reads = Array.from({ length: 8 }, async () => [
    (await database.historyEntry.findFirstOrThrow()).at.getTime(),
    (await database.$queryRaw<[{ at: number }]>`SELECT ${instantOf("at")} AS at FROM history, pg_sleep(0.02)`)[0].at,
  ]);
  expect(new Set((await Promise.all(reads)).flat())).toEqual(new Set([INSTANT]));
  expect(await findPartitionsBefore(database, INSTANT)).toEqual([]);
  for (const day of await findPartitionsBefore(database, INSTANT + 3_600_000)) await dropPartition(database, day);
  expect(await database.historyEntry.count()).toBe(0);
}

async function copy(from: string, to: string) {
  const file = join(temporaryFolder(), "copy.dump");
  await backUp(file, { DATABASE_URL: from });
  await restore(file, { DATABASE_URL: to });
  expect(await open(to).installation.findMany()).toEqual(await open(from).installation.findMany());
}

describe("times", () => {
  it("do not depend on the database's settings, nor on the URL's options", async () => {
    const { url } = await outlandishDatabase("extra_float_digits = -5");
    await expectExactTimes(withOptions(url, "-c timezone=America/St_Johns -c datestyle=German"), url);
    expect(await databaseAt(url).query("SHOW timezone")).toEqual([{ TimeZone: "Asia/Kathmandu" }]);
  });

  it("are found to be wrong in a session whose zone was changed", async () => {
    const isKept = await inTransaction(open((await createDatabase()).url), async (tx) => {
      await tx.$executeRaw`SET LOCAL timezone = 'Asia/Kathmandu'`;
      return keepsTimes(tx, INSTANT);
    });
    expect(isKept).toBe(false);
  });

  it("do not depend on the options when those leave the zone out, so a new fault waits out its timeout", async () => {
    const databaseUrl = withOptions((await outlandishDatabase()).url, "-c work_mem=8MB");
    const { sim, api, repairs, untilWritten } = await startFleet({ clusters: { one: 10 }, service: { databaseUrl } });
    sim.setCondition("one", "one-m0", { ...NOT_READY, ageSeconds: 1 });
    const { verdict } = await api.untilState("one-m0", "SUSPECT");
    expect(Math.abs(Date.parse(verdict.deadlineAt) - Date.now() - 300_000)).toBeLessThan(60_000);
    sim.setCondition("one", "one-m1", LONG_NOT_READY);
    await untilWritten("marked", "one-m1");
    expect(repairs("marked")).toEqual(["one-m1"]);
  });
});

describe.skipIf(!pgbouncer).each(["session", "transaction"])("behind PgBouncer in %s mode", (mode) => {
  const pooled = (url: string, settings = {}) =>
    startPgBouncer(url, { pool_mode: mode, server_round_robin: "1", ...settings });

  it("times are exact, though it drops the URL's options", async () => {
    const { url } = await outlandishDatabase();
    const through = await pooled(url, { ignore_startup_parameters: "options" });
    await expectExactTimes(withOptions(through, "-c timezone=UTC"), url);
    await expect(migrate(withOptions(through, "-c search_path=fleet"))).rejects.toThrow("ALTER ROLE");
  });

  it("starts race, leave no lock, and a running service is backed up, restored and goes on repairing", async () => {
    const [first, second] = await Promise.all([outlandishDatabase(), outlandishDatabase()]);
    const databaseUrl = await pooled(first.url, { default_pool_size: "30" });
    await Promise.all([1, 2, 3].map(() => migrate(databaseUrl)));
    const locks = "SELECT FROM pg_locks l JOIN pg_database d ON d.oid = l.database WHERE locktype = 'advisory'";
    expect(await first.query(`${locks} AND datname = current_database()`)).toEqual([]);

    const { sim, service, untilWritten } = await startFleet({ service: { databaseUrl } });
    const target = new URL(new URL(second.url).pathname, databaseUrl).href;
    await copy(databaseUrl, target);
    for (const url of [databaseUrl, target]) {
      const paths = Array.from({ length: 8 }, () =>
        databaseAt(url).query("SELECT current_schema() AS schema FROM pg_sleep(0.05)"),
      );
      expect((await Promise.all(paths)).flat()).toEqual(Array.from({ length: 8 }, () => ({ schema: "public" })));
    }
    const idleLimit = await inTransaction(
      service.backend.database,
      (tx) => tx.$queryRaw`SELECT current_setting('idle_in_transaction_session_timeout') AS value`,
    );
    expect(idleLimit).toEqual([{ value: "10s" }]);
    sim.setCondition("one", "one-m0", LONG_NOT_READY);
    await untilWritten("marked", "one-m0");
    await service.stop();
  });
});

describe("a schema other than public", () => {
  it("is served, pruned, backed up and restored, and its neighbours are left alone", async () => {
    const [first, second] = [await createDatabase({ migrated: false }), await createDatabase({ migrated: false })];
    const inSchema = (url: string) => `${url}?schema=Fleet%20Medic`;
    await expect(migrate(inSchema(first.url))).rejects.toThrow('search path ("Fleet Medic")');
    await first.query('CREATE SCHEMA "Fleet Medic"; CREATE TABLE public.holds (theirs int)');
    const direct = withOptions(first.url, '-c search_path="Fleet\\ Medic"');
    await expectExactTimes(inSchema(first.url), direct);
    const { sim, service, untilWritten } = await startFleet({ service: { databaseUrl: direct } });
    sim.setCondition("one", "one-m0", LONG_NOT_READY);
    await untilWritten("marked", "one-m0");
    await service.stop();

    await expect(copy(direct, second.url)).rejects.toThrow("The backup is of the schema Fleet Medic");
    await copy(direct, inSchema(second.url));
    expect(await second.query("SELECT FROM pg_tables WHERE schemaname = 'public'")).toEqual([]);
  });
});

describe("a server with a self-signed certificate", () => {
  const folder = temporaryFolder();
  const [cert, key, stranger] = ["server.crt", "server.key", "stranger.crt"].map((name) => join(folder, name));
  let server: Awaited<ReturnType<typeof startPrivatePostgres>>;

  beforeAll(async () => {
    const pair = loopbackCertificate();
    chmodSync(folder, 0o755);
    writeFileSync(cert, pair.cert);
    writeFileSync(stranger, loopbackCertificate().cert);
    writeFileSync(key, pair.key, { mode: 0o600 });
    const account = unprivilegedAccount();
    if (account) chownSync(key, account.uid, account.gid);
    const tls = { ssl: "on", ssl_cert_file: cert, ssl_key_file: key };
    server = await startPrivatePostgres({ ...tls, max_connections: "20", max_locks_per_transaction: "64" });
  });

  const isEncrypted = async (query: string) =>
    (
      await open(`${server.url}?${query}`).$queryRaw<[{ ssl: boolean }]>`
      SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()`
    )[0].ssl;

  it.each([
    ["", true],
    ["sslmode=disable", false],
    ["sslmode=allow", false],
    ["sslmode=require&channel_binding=require", true],
    [`sslmode=verify-ca&sslrootcert=${cert}`, true],
    [`sslmode=verify-full&sslrootcert=${cert}`, true],
  ])("is reached as libpq would, case %#", async (query, encrypted) => {
    expect(await isEncrypted(query)).toBe(encrypted);
  });

  it("is refused where a check is asked for and fails, and a server without TLS where TLS is required", async () => {
    for (const query of ["sslmode=verify-full", `sslmode=require&sslrootcert=${stranger}`])
      await expect(migrate(`${server.url}?${query}`)).rejects.toThrow(/Cannot connect.*(certificate|signature)/);
    await expect(migrate(`${(await createDatabase()).url}?sslmode=require`)).rejects.toThrow("does not support SSL");
  });

  it("is backed up and restored with the URL that serves", async () => {
    await server.query("CREATE DATABASE restored");
    await copy(`${server.url}?sslmode=require`, `${server.url}?sslmode=require&dbname=restored`);
    expect(await open(`${server.url}?dbname=restored`).hold.count()).toBe(1);
  });

  it("has locks enough for the default history, but not for ten years of it", async () => {
    const database = open(server.url);
    expect(await findLockShortage(database, { days: 90, connections: 2 })).toBeNull();
    expect(await findLockShortage(database, { days: 3650, connections: 6 })).toBe(5478);
  });

  it("is found among several hosts, and another is when it stops", async () => {
    const other = await startPrivatePostgres();
    const [one, two] = [new URL(server.url), new URL(other.url)];
    await other.query(`ALTER ROLE fleetmedic PASSWORD '${one.password}'`);
    const hosts = `127.0.0.1:${await freePort()},${two.host},${one.host}`;
    const database = open(`${server.url.replace(one.host, hosts)}?target_session_attrs=read-write`);
    const port = async () => String((await database.$queryRaw<[{ p: number }]>`SELECT inet_server_port() AS p`)[0].p);
    expect(await port()).toBe(two.port);
    await other.stop();
    await until("it has moved", async () => (await port()) === one.port);
  });
});

describe("a start that cannot go on says why in a line or two", () => {
  it("for a wrong password", async () => {
    const url = new URL((await createDatabase({ migrated: false })).url);
    url.password = "wrong";
    await expect(startService({ databaseUrl: url.href })).rejects.toThrow(
      /^Cannot connect to Postgres at [\d.:]+: password authentication failed for user "fleetmedic"$/,
    );
  });

  it("for a query that fails", async () => {
    const database = await createDatabase();
    await database.query("DROP TABLE key_check");
    await expect(startService({ databaseUrl: database.url })).rejects.toThrow(
      /^Cannot use Postgres: [^\n]{0,100}key_check[^\n]{0,100}$/,
    );
  });

  it("for a migration lock that an idle session has kept", async () => {
    const { url } = await createDatabase({ migrated: false });
    const keeper = new pg.Client(url);
    await keeper.connect();
    await keeper.query("SELECT pg_advisory_lock(72707369)");
    await expect(migrate(url)).rejects.toThrow(/holds the migration lock.*pg_terminate_backend\(\d+\)/);
    await keeper.end();
  });
});
