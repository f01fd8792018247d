import type { ConnectionOptions } from "node:tls";
import { buildConnector, type Dispatcher, Pool } from "undici";
import { guardedLookup } from "./address.ts";

export type TlsOptions = Pick<ConnectionOptions, "servername" | "secureContext" | "rejectUnauthorized">;

const POOL_OPTIONS = {
  // Callers time their own requests.
  headersTimeout: 0,
  bodyTimeout: 0,
  // We close first, since a write sent as the server closes would fail with its outcome unknown.
  keepAliveTimeout: 30_000,
  keepAliveMaxTimeout: 30_000,
};
const SOCKET_OPTIONS = {
  lookup: guardedLookup,
  // Node gives up on an address for a name's next after 250 ms: too soon for a distant server, or a busy process.
  autoSelectFamilyAttemptTimeout: 2000,
  // A resumed TLS session skips the certificate check, and connections last too long to gain from one.
  maxCachedSessions: 0,
};

/** Connections to one origin, none of them to a forbidden address. `signal` closes them all. */
export function createDispatcher(url: URL, tls: TlsOptions, signal: AbortSignal): Dispatcher {
  return createPool(url.origin, buildConnector({ ...SOCKET_OPTIONS, ...tls, signal }));
}

function createPool(origin: string | URL, connector: buildConnector.connector): Pool {
  const connect: buildConnector.connector = (target, done) =>
    connector(target, (...result) => {
      // A TLS alert does not close the socket, and undici would report only the close that follows, not its cause.
      const [, socket] = result;
      socket?.once("error", (error: Error) => socket.destroy(error));
      done(...result);
    });
  return new Pool(origin, { ...POOL_OPTIONS, connect });
}
