import { readFileSync } from "node:fs";
import { isIP } from "node:net";

export interface HostPort {
  host: string;
  port: number;
}

interface Credentials {
  username: string | undefined;
  password: string | undefined;
}

export interface RedisAddress extends Credentials {
  topology: { kind: "server" } | { kind: "cluster" } | ({ kind: "sentinel"; master: string } & Credentials);
  /** The server, some of a cluster's nodes, or the Sentinels. */
  nodes: [HostPort, ...HostPort[]];
  db: number;
  /** 4 or 6 to use only that version of IP; 0 for either. */
  family: number;
  tls: { servername?: string; ca?: Buffer; cert?: Buffer; key?: Buffer } | null;
}

const SCHEME = /^redis(s)?(?:\+(cluster|sentinel))?:$/;
const TLS_PARAMETERS = ["servername", "ca_file", "cert_file", "key_file"];
const PARAMETERS = {
  server: ["family"],
  cluster: ["family", "addr"],
  sentinel: ["family", "addr", "master", "sentinel_username", "sentinel_password"],
};

/** Reads `REDIS_URL`. Its errors say what is wrong, and never quote a password. */
export function parseRedisUrl(text: string): RedisAddress {
  const url = URL.canParse(text) ? new URL(text) : null;
  const [scheme, secure, suffix] = SCHEME.exec(url?.protocol ?? "") ?? [];
  if (!url || !scheme) {
    throw new Error(
      "must be a URL that starts with redis:// or rediss://, with +cluster or +sentinel before the colon",
    );
  }
  const kind = suffix === "cluster" || suffix === "sentinel" ? suffix : "server";
  const parameters = url.searchParams;
  const known = [...PARAMETERS[kind], ...(secure ? TLS_PARAMETERS : [])];
  if ([...parameters.keys()].some((name) => !known.includes(name))) {
    throw new Error(`may have only these parameters with ${scheme}//: ${known.join(", ")}`);
  }
  if (!/^(\/\d{0,5})?$/.test(url.pathname)) throw new Error("may have only a database's number as its path");
  const db = Number(url.pathname.slice(1));
  if (kind === "cluster" && db !== 0) throw new Error("may name only database 0 of a cluster");
  const family = parameters.get("family") ?? "0";
  if (!["0", "4", "6"].includes(family)) throw new Error("may have only 0, 4 or 6 as its family");

  const defaultPort = kind === "sentinel" ? 26_379 : 6379;
  const first = hostPortOf(url.host || "localhost", defaultPort);
  return {
    topology: kind === "sentinel" ? sentinelOf(parameters) : { kind },
    nodes: [first, ...parameters.getAll("addr").map((addr) => hostPortOf(addr, defaultPort))],
    username: decoded(url.username),
    password: decoded(url.password),
    db,
    family: Number(family),
    tls: secure ? tlsOf(first.host, parameters) : null,
  };
}

function decoded(text: string): string | undefined {
  try {
    return decodeURIComponent(text) || undefined;
  } catch {
    throw new Error("must have each % of its user name and password written as %25");
  }
}

function hostPortOf(text: string, defaultPort: number): HostPort {
  const [, name, ipv6, digits] = /^(?:([\w.-]+)|\[([\da-f:.]+)\])(?::(\d{1,5}))?$/i.exec(text) ?? [];
  const host = name ?? ipv6;
  const port = Number(digits ?? defaultPort);
  if (!host || port < 1 || port > 65_535) throw new Error("must give each address as host or host:port");
  return { host, port };
}

function sentinelOf(parameters: URLSearchParams): RedisAddress["topology"] {
  const master = parameters.get("master");
  if (!master) throw new Error("must name the primary that the Sentinels monitor, as in ?master=mymaster");
  const username = parameters.get("sentinel_username") ?? undefined;
  return { kind: "sentinel", master, username, password: parameters.get("sentinel_password") ?? undefined };
}

function tlsOf(host: string, parameters: URLSearchParams): RedisAddress["tls"] {
  if (parameters.has("cert_file") !== parameters.has("key_file")) throw new Error("needs both cert_file and key_file");
  // Node sends no SNI unless it is given a name, and an IP address is not allowed as one.
  const servername = parameters.get("servername") ?? (isIP(host) ? null : host);
  const tls: RedisAddress["tls"] = servername ? { servername } : {};
  for (const part of ["ca", "cert", "key"] as const) {
    const path = parameters.get(`${part}_file`);
    try {
      if (path !== null) tls[part] = readFileSync(path);
    } catch (cause) {
      throw new Error(`must name a readable file as ${part}_file`, { cause });
    }
  }
  return tls;
}
