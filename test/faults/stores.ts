import { pgbouncer, startPgBouncer } from "../support/pgbouncer.ts";
import { databaseAt, startPrivatePostgres } from "../support/postgres.ts";
import {
  CREDENTIALS,
  PASSWORD,
  startEndpoint,
  startNode,
  startReplica,
  startReplicated,
  startSentinel,
} from "../support/redis-topologies.ts";
import { until } from "../support/until.ts";

/** Postgres, and a PgBouncer in transaction mode before it. Where none is installed, both URLs are direct. */
export async function startPooledPostgres() {
  const server = await startPrivatePostgres();
  const settings = {
    pool_mode: "transaction",
    admin_users: new URL(server.url).username,
    // By default it would turn clients away for 15 s after each restart of Postgres.
    server_login_retry: "1",
  };
  const pooled = pgbouncer ? await startPgBouncer(server.url, settings) : server.url;
  return {
    ...server,
    urls: { direct: server.url, pooled },
    tellPgBouncer: (command: string) => databaseAt(new URL("/pgbouncer", pooled).href).query(command),
  };
}

/** A primary and a replica, found through a Sentinel or through one address that follows the primary. */
export async function startReplicatedRedis() {
  let { primary, replica } = await startReplicated();
  const [sentinel, endpoint] = await Promise.all([startSentinel(primary), startEndpoint(primary.port)]);
  const failOverAfter = (ms: number) => sentinel.ask("sentinel", "set", "main", "down-after-milliseconds", ms);
  // So that neither a busy machine nor another episode sets off a failover.
  const NEVER_MS = 3_600_000;
  await failOverAfter(NEVER_MS);
  const parameters = `master=main&sentinel_password=${encodeURIComponent(PASSWORD)}`;
  return {
    urls: {
      endpoint: `redis://${CREDENTIALS}127.0.0.1:${endpoint.port}`,
      sentinel: `redis+sentinel://${CREDENTIALS}${sentinel.address}?${parameters}`,
    },
    ask: (command: string, ...rest: (string | number)[]) => primary.ask(command, ...rest),
    demote: () => primary.ask("replicaof", "127.0.0.1", replica.port),
    kill: () => primary.kill(),
    /** Starts an empty primary where the dead one was. */
    async start() {
      primary = await startNode([], { port: primary.port });
    },
    /** Kills the primary, waits for the Sentinel to promote the replica, and gives that a replica in turn. */
    async failOver() {
      await until("the Sentinel knows that the replica is in step", async () => {
        const known = (await sentinel.ask("sentinel", "replicas", "main")) as object[];
        const lines = known.map((each) => JSON.stringify(each));
        return lines.some((line) => line.includes(replica.address) && line.includes('"ok"'));
      });
      await failOverAfter(1000);
      await primary.kill();
      const named = async () => String(await sentinel.ask("sentinel", "get-master-addr-by-name", "main"));
      await until("the replica is promoted", async () => (await named()) === `127.0.0.1,${replica.port}`, 90);
      await failOverAfter(NEVER_MS);
      primary = replica;
      endpoint.target = primary.port;
      replica = await startReplica(primary);
    },
  };
}
