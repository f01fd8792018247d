import { type ConnectionOptions, createSecureContext } from "node:tls";
import { buildConnector, type Dispatcher, Pool, ProxyAgent, Socks5ProxyAgent } from "undici";
import { assertAllowedHost, assertAllowedName, guardedLookup } from "./address.ts";
import { proxyFromEnvironment } from "./proxy.ts";

export type TlsOptions = Pick<ConnectionOptions, "servername" | "secureContext" | "rejectUnauthorized">;

/** The way to a server, checked against the forbidden addresses. */
export interface Route {
  url: URL;
  proxy: URL | null;
}

const TUNNEL_TIMEOUT_MS = 10_000;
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

/** `proxyUrl` overrides the environment. */
export async function routeTo(url: URL, proxyUrl?: string): Promise<Route> {
  assertAllowedHost(url.hostname);
  const proxy = proxyUrl ? new URL(proxyUrl) : proxyFromEnvironment(url);
  if (proxy) await Promise.all([assertAllowedName(url.hostname), assertAllowedName(proxy.hostname)]);
  return { url, proxy };
}

/** Takes PEM. As in Go, any certificate in `ca` is trusted, whether it is a root or an intermediate. */
export function trustOptions({ ca, cert, key }: { ca?: string; cert?: string; key?: string }): TlsOptions {
  return { secureContext: createSecureContext({ ca, cert, key, allowPartialTrustChain: Boolean(ca) }) };
}

/** Connections to one origin, none of them to a forbidden address. */
export function createDispatcher({ url, proxy }: Route, tls: TlsOptions): Dispatcher {
  if (!proxy) return createPool(url.origin, buildConnector({ ...SOCKET_OPTIONS, ...tls }));
  const requestTls = { ...SOCKET_OPTIONS, ...tls };
  // ProxyAgent would take `proxyTls` to mean that a SOCKS proxy speaks TLS.
  if (proxy.protocol === "socks5:") {
    const options = { connect: buildConnector(SOCKET_OPTIONS), requestTls };
    return new Socks5ProxyAgent(proxy, options);
  }
  return new ProxyAgent({
    uri: proxy.href,
    proxyTls: SOCKET_OPTIONS,
    requestTls,
    // Most proxies tunnel only to port 443, so plain HTTP is forwarded instead.
    proxyTunnel: false,
    clientFactory: (origin, options) => new Pool(origin, { ...options, headersTimeout: TUNNEL_TIMEOUT_MS }),
    factory: (origin, options) => createPool(origin, (options as { connect: buildConnector.connector }).connect),
  });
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
