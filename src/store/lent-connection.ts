// pg_dump and pg_restore set up their session before they begin a transaction. Behind a pooler in transaction mode,
// that leaves an empty search path on a connection that others go on to use, while the dump itself may run without it.
// So they are lent a connection of ours that is inside a transaction already, which a pooler keeps on one session.
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import type { Duplex } from "node:stream";
import type pg from "pg";

const HEADER_BYTES = 5;
const TERMINATE = "X".charCodeAt(0);
const REPORTED = ["server_version", "client_encoding", "standard_conforming_strings", "integer_datetimes"];

/**
 * Calls `run` with the environment in which one libpq program gets `client`'s session, through a port on loopback.
 * If the program succeeds, the client can be used again, and its transaction is still open.
 */
export async function lendConnection(client: pg.Client, run: (env: NodeJS.ProcessEnv) => Promise<void>): Promise<void> {
  const greeting = await greetingOf(client);
  const secret = randomBytes(24).toString("hex");
  const upstream = client.connection.stream;
  const ownReaders = upstream.listeners("data") as ((chunk: Buffer) => void)[];
  const visitors = new Set<Socket>();
  const server = createServer({ noDelay: true }, (visitor) => {
    visitors.add(visitor.on("error", () => {}));
    visitor.once("data", (startup: Buffer) => {
      if (!startup.includes(secret)) return void visitor.destroy();
      server.close();
      upstream.removeAllListeners("data");
      visitor.write(greeting);
      upstream.once("close", () => visitor.end()).pipe(visitor);
      forwardUntilTerminate(visitor, upstream);
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  try {
    const port = String((server.address() as AddressInfo).port);
    await run({ PGHOST: "127.0.0.1", PGPORT: port, PGUSER: secret, PGSSLMODE: "disable", PGGSSENCMODE: "disable" });
  } finally {
    server.close();
    upstream.unpipe().removeAllListeners("data");
    for (const visitor of visitors) visitor.destroy();
    for (const reader of ownReaders) upstream.on("data", reader);
    upstream.resume();
  }
}

/** What a server says to a client that it accepts: authentication is done, these are its settings, and it is ready. */
async function greetingOf(client: pg.Client): Promise<Buffer> {
  const { rows } = await client.query<{ name: string; setting: string }>(
    "SELECT name, setting FROM pg_settings WHERE name = ANY($1)",
    [REPORTED],
  );
  const settings = rows.map(({ name, setting }) => message("S", `${name}\0${setting}\0`));
  return Buffer.concat([message("R", "\0\0\0\0"), ...settings, message("Z", "I")]);
}

function message(type: string, body: string): Buffer {
  const bytes = Buffer.from(`${type}\0\0\0\0${body}`);
  bytes.writeUInt32BE(bytes.length - 1, 1);
  return bytes;
}

/** Each message is a type and a length that counts itself. The program's last would end our session. */
function forwardUntilTerminate(visitor: Socket, upstream: Duplex): void {
  let pending = Buffer.alloc(0);
  visitor.on("data", (chunk: Buffer) => {
    pending = Buffer.concat([pending, chunk]);
    let end = 0;
    while (pending.length >= end + HEADER_BYTES && pending[end] !== TERMINATE) {
      const next = end + 1 + pending.readUInt32BE(end + 1);
      if (next > pending.length) break;
      end = next;
    }
    if (end > 0 && !upstream.write(pending.subarray(0, end))) {
      visitor.pause();
      upstream.once("drain", () => visitor.resume());
    }
    pending = pending.subarray(end);
  });
}
