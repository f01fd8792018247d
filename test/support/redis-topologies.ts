import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { join } from "node:path";
import { Redis } from "ioredis";
import { spawnChild } from "../../src/app/local/child.ts";
import { freePort } from "../../src/app/local/ports.ts";
import { obtainProgram } from "../../src/app/local/programs.ts";
import { REDIS } from "../../src/app/local/redis.ts";
import { loopbackCertificate } from "../../src/simulator/certificate.ts";
import { onCleanup, temporaryFolder } from "./cleanup.ts";
import { until } from "./until.ts";

export const PASSWORD = "p@ss/word";
export const CREDENTIALS = `:${encodeURIComponent(PASSWORD)}@`;

/** The files of a self-signed certificate, which is also the authority. */
export interface TlsFiles {
  cert: string;
  key: string;
}

export function tlsFiles(): TlsFiles {
  const [folder, pair] = [temporaryFolder(), loopbackCertificate()];
  for (const part of ["cert", "key"] as const) writeFileSync(join(folder, part), pair[part]);
  return { cert: join(folder, "cert"), key: join(folder, "key") };
}

function onlyTls(port: number, { cert, key }: TlsFiles) {
  const settings = [`port ${port}`, `cert-file ${cert}`, `key-file ${key}`, `ca-cert-file ${cert}`];
  return ["port 0", ...[...settings, "replication yes", "cluster yes"].map((line) => `tls-${line}`)];
}

/** One real server on loopback. `lines` are added to its configuration. `port` is for one that takes another's place. */
export async function startNode(
  lines: string[] = [],
  options: { sentinel?: boolean; port?: number; tls?: TlsFiles } = {},
) {
  const { sentinel = false, tls, port = await freePort() } = options;
  const folder = temporaryFolder();
  const ofServer = ['save ""', `masterauth ${PASSWORD}`, "repl-diskless-sync-delay 0"];
  const common = ["bind 127.0.0.1", ...(tls ? onlyTls(port, tls) : [`port ${port}`]), `requirepass ${PASSWORD}`];
  // A Sentinel rewrites its configuration, so that must be a file.
  writeFileSync(join(folder, "redis.conf"), `${[...common, ...(sentinel ? [] : ofServer), ...lines].join("\n")}\n`);
  const child = spawnChild({
    title: "redis",
    command: await obtainProgram(REDIS),
    args: ["redis.conf", ...(sentinel ? ["--sentinel"] : [])],
    cwd: folder,
    stopSignal: "SIGKILL",
    abortSignal: "SIGKILL",
  });
  onCleanup(() => child.abort());
  const client = new Redis({
    host: "127.0.0.1",
    port,
    password: PASSWORD,
    tls: tls && { ca: readFileSync(tls.cert), cert: readFileSync(tls.cert), key: readFileSync(tls.key) },
    retryStrategy: () => 20,
    maxRetriesPerRequest: null,
  });
  client.on("error", () => {});
  onCleanup(() => client.disconnect());
  const ask = (command: string, ...rest: (string | number)[]) => client.call(command, ...rest);
  await ask("ping");
  return {
    port,
    address: `127.0.0.1:${port}`,
    url: `redis://${CREDENTIALS}127.0.0.1:${port}`,
    ask,
    kill: () => child.abort(),
  };
}
export type RedisNode = Awaited<ReturnType<typeof startNode>>;

const untilSays = (node: RedisNode, command: [string, string], text: string) =>
  until(`${node.address} says ${text}`, async () => String(await node.ask(...command)).includes(text));

export async function startReplica(primary: RedisNode, tls?: TlsFiles) {
  const replica = await startNode([`replicaof 127.0.0.1 ${primary.port}`], { tls });
  await untilSays(replica, ["info", "replication"], "master_link_status:up");
  return replica;
}

export async function startReplicated(tls?: TlsFiles) {
  const primary = await startNode([], { tls });
  return { primary, replica: await startReplica(primary, tls) };
}

export function startSentinel(primary: RedisNode, tls?: TlsFiles) {
  const settings = [
    `monitor main 127.0.0.1 ${primary.port} 1`,
    `auth-pass main ${PASSWORD}`,
    "down-after-milliseconds main 1000",
    "failover-timeout main 2000",
  ];
  return startNode(
    settings.map((line) => `sentinel ${line}`),
    { sentinel: true, tls },
  );
}

/** Two nodes. The first has all slots but one, and the second is its replica or has that slot. */
export async function startCluster(second: "replica" | "primary", tls?: TlsFiles) {
  const start = async () => {
    const bus = await freePort();
    return { bus, ...(await startNode(["cluster-enabled yes", `cluster-port ${bus}`], { tls })) };
  };
  const [one, two] = [await start(), await start()];
  await one.ask("cluster", "addslotsrange", 1, 16_383);
  await (second === "replica" ? one : two).ask("cluster", "addslots", 0);
  await two.ask("cluster", "meet", "127.0.0.1", one.port, one.bus);
  for (const node of [one, two]) await untilSays(node, ["cluster", "info"], "cluster_state:ok");
  if (second === "replica") {
    await two.ask("cluster", "replicate", String(await one.ask("cluster", "myid")));
    await untilSays(two, ["info", "replication"], "master_link_status:up");
  }
  return { one, two };
}

/** One address for whichever server is the primary, as a managed service has. Open connections stay where they are. */
export async function startEndpoint(port: number) {
  const sockets: Socket[] = [];
  const greetings: Buffer[] = [];
  const server = createServer((client) => {
    const upstream = connect(endpoint.target, "127.0.0.1");
    client.once("data", (bytes) => greetings.push(bytes));
    client.pipe(upstream).pipe(client);
    for (const socket of [client, upstream]) {
      sockets.push(
        socket.on("error", () => {}).on("close", () => [client, upstream].forEach((each) => each.destroy())),
      );
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onCleanup(() => [server.close(), sockets.forEach((socket) => socket.destroy())]);
  const endpoint = { target: port, port: (server.address() as AddressInfo).port, greetings };
  return endpoint;
}
