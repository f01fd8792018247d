import { afterEach, describe, expect, it } from "vitest";
import { openBroker } from "../../src/queue/broker.ts";
import { freePort } from "../../src/app/local/ports.ts";
import { createLogger } from "../../src/config/logger.ts";
import { onCleanup, runCleanups } from "../support/cleanup.ts";
import {
  CREDENTIALS,
  PASSWORD,
  type RedisNode,
  startCluster,
  startEndpoint,
  startNode,
  startReplicated,
  startSentinel,
  type TlsFiles,
  tlsFiles,
} from "../support/redis-topologies.ts";
import { until } from "../support/until.ts";

afterEach(runCleanups);

/** Two processes' brokers on one Redis, the first with a consumer. */
function connectTo(url: string) {
  const [broker, other] = [0, 1].map(() => openBroker(url, "test", createLogger("silent")));
  const jobs: string[] = [];
  const consumer = broker.consume<string>("work", async (job) => void jobs.push(job), { concurrency: 2 });
  onCleanup(async () => [await consumer.stop(), await broker.close(), await other.close()]);
  let wakeups = 0;
  broker.wakeups.on("events", () => wakeups++);
  const probe = () => broker.probe(consumer, new AbortController().signal);
  async function works(job: string) {
    await until("a probe comes back", async () => (await probe()) === null);
    await until(`${job} is run`, () =>
      other
        .queue("work")
        .add(job, job)
        .then(() => jobs.includes(job)),
    );
    const before = wakeups;
    await until("wake-ups arrive", () => {
      other.wakeups.send("events");
      return wakeups > before + 1;
    });
    expect([broker.problem(), jobs.includes("probe")]).toEqual([null, false]);
  }
  return { broker, probe, works };
}

const trusting = ({ cert, key }: TlsFiles) => `family=4&ca_file=${cert}&cert_file=${cert}&key_file=${key}`;
const untilReplicaIsKnown = (sentinel: RedisNode) =>
  until("the Sentinel knows the replica", async () =>
    JSON.stringify(await sentinel.ask("sentinel", "replicas", "main")).includes('"ok"'),
  );

describe("jobs and wake-ups get through", () => {
  it("a cluster, whichever node is named", async () => {
    const { two } = await startCluster("primary");
    await connectTo(`redis+cluster://${CREDENTIALS}${two.address}`).works("first");
    expect(await two.ask("dbsize")).toBe(0);
  });

  it("a cluster whose primary dies", async () => {
    const { one, two } = await startCluster("replica");
    const { works } = connectTo(`redis+cluster://${CREDENTIALS}${one.address}?addr=${two.address}`);
    await works("before");
    await one.kill();
    await two.ask("cluster", "failover", "takeover");
    await works("after");
    expect(await two.ask("info", "replication")).toContain("role:master");
  });

  it("Sentinels, one of them dead, when the primary dies", async () => {
    const { primary, replica } = await startReplicated();
    const sentinel = await startSentinel(primary);
    const parameters = `master=main&addr=${sentinel.address}&sentinel_password=${encodeURIComponent(PASSWORD)}`;
    const { works } = connectTo(`redis+sentinel://${CREDENTIALS}127.0.0.1:${await freePort()}/2?${parameters}`);
    await works("before");
    await untilReplicaIsKnown(sentinel);
    await primary.kill();
    await works("after");
    expect(await replica.ask("info", "keyspace")).toContain("db2:");
  });

  it("an address that moves to the new primary while the old one stays up as a replica", async () => {
    const { primary, replica } = await startReplicated();
    const endpoint = await startEndpoint(primary.port);
    const { works } = connectTo(`redis://${CREDENTIALS}127.0.0.1:${endpoint.port}`);
    await works("before");
    await replica.ask("replicaof", "no", "one");
    await primary.ask("replicaof", "127.0.0.1", replica.port);
    endpoint.target = replica.port;
    await works("after");
    expect(await primary.ask("info", "errorstats")).toContain("READONLY");
  });

  it("a cluster that speaks only TLS, when its primary dies", async () => {
    const tls = tlsFiles();
    const { one, two } = await startCluster("replica", tls);
    const { works } = connectTo(
      `rediss+cluster://${CREDENTIALS}localhost:${one.port}?addr=${two.address}&${trusting(tls)}`,
    );
    await works("before");
    await one.kill();
    await two.ask("cluster", "failover", "takeover");
    await works("after");
    expect(await two.ask("info", "replication")).toContain("role:master");
  });

  it("a Sentinel and servers that speak only TLS, when the primary dies", async () => {
    const tls = tlsFiles();
    const { primary, replica } = await startReplicated(tls);
    const sentinel = await startSentinel(primary, tls);
    const parameters = `master=main&sentinel_password=${encodeURIComponent(PASSWORD)}&${trusting(tls)}`;
    const { works } = connectTo(`rediss+sentinel://${CREDENTIALS}localhost:${sentinel.port}?${parameters}`);
    await works("before");
    await untilReplicaIsKnown(sentinel);
    await primary.kill();
    await works("after");
    expect(await replica.ask("info", "replication")).toContain("role:master");
  });

  it("TLS with a client certificate, naming the host in SNI, unless the server is not trusted", async () => {
    const { cert, key } = tlsFiles();
    const port = await freePort();
    await startNode([`tls-port ${port}`, `tls-cert-file ${cert}`, `tls-key-file ${key}`, `tls-ca-cert-file ${cert}`]);
    const endpoint = await startEndpoint(port);
    const url = `rediss://${CREDENTIALS}localhost:${endpoint.port}?family=4&cert_file=${cert}&key_file=${key}`;
    await connectTo(`${url}&ca_file=${cert}`).works("first");
    expect(new Set(endpoint.greetings.map((hello) => hello.includes("localhost")))).toEqual(new Set([true]));

    const { broker } = connectTo(url);
    await until("it says why", () => /self.signed/.test(broker.problem()));
  });
});

it("a probe names what is wrong with a server that accepts connections", async () => {
  const [{ primary, replica }, { two }, plain] = await Promise.all([
    startReplicated(),
    startCluster("primary"),
    startNode(),
  ]);
  const sentinel = await startSentinel(primary);
  await plain.ask("config", "set", "maxmemory", 1);
  await primary.ask(
    "acl",
    "setuser",
    "no-reads",
    "on",
    ">pw",
    "~*",
    "&*",
    "+@all",
    "-bzpopmin",
    "-rpoplpush",
    "-lmove",
  );
  const cases = [
    [plain.url, "full", "Redis is full"],
    [replica.url, "read_only", "read-only replica"],
    [two.url, "misconfigured", "redis+cluster://"],
    [sentinel.url, "misconfigured", "redis+sentinel://"],
    [primary.url.replace("redis", "redis+cluster"), "misconfigured", "not in cluster mode"],
    [`redis://:wrong@${primary.address}`, "refused", "password"],
    [`redis://no-reads:pw@${primary.address}`, "stalled", "none comes back"],
  ];
  const clients = cases.map(([url]) => connectTo(url));
  const found = await Promise.all(clients.map(({ probe }) => probe()));
  expect(found).toEqual(cases.map(([, cause, words]) => ({ cause, message: expect.stringContaining(words) })));

  await plain.ask("config", "set", "maxmemory", 0);
  await clients[0].works("once there is room");
});
