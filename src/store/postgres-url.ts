// Reads DATABASE_URL as libpq does, so that one URL means the same to psql and to us. The driver's own
// parser takes one host only, reads `+` as a space, and gives `sslmode` other meanings.
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { type ConnectionOptions, checkServerIdentity, type PeerCertificate } from "node:tls";
import type pg from "pg";
import { z } from "zod";
import { StartupError } from "../config/startup-error.ts";

const SHAPE = /^postgres(?:ql)?:\/\/(?:([^:@/]*)(?::([^/]*))?@)?([^/?]*)(?:\/([^?]*))?(?:\?(.*))?$/s;
const HOST_AND_PORT = /^(?:\[([^\]]+)\]|([^:]*))(?::(\d*))?$/;
const DEFAULT_HOSTS = "/var/run/postgresql,localhost";

const text = z.string().optional();
const oneOf = <const Values extends [string, ...string[]]>(
  ...values: Values
): z.ZodEnum<{ [V in Values[number]]: V }> => z.enum(values, `must be one of ${values.join(", ")}`);

const parametersSchema = z.strictObject({
  host: z.string().default(DEFAULT_HOSTS),
  port: z
    .string()
    .regex(/^\d{0,5}(,\d{0,5})*$/, "must be a number")
    .default(""),
  dbname: text,
  user: text,
  password: text,
  options: text,
  application_name: z.string().default("fleetmedic"),
  connect_timeout: z.string().regex(/^\d+$/, "must be a number of seconds").default("10"),
  target_session_attrs: oneOf("any", "read-write", "primary").default("any"),
  sslmode: oneOf("disable", "allow", "prefer", "require", "verify-ca", "verify-full").optional(),
  sslrootcert: text,
  sslcert: text,
  sslkey: text,
  sslpassword: text,
  sslcrl: text,
  sslnegotiation: oneOf("postgres", "direct").optional(),
  ssl_min_protocol_version: oneOf("TLSv1.2", "TLSv1.3").optional(),
  channel_binding: oneOf("disable", "prefer", "require").optional(),
  gssencmode: oneOf("disable", "prefer").optional(),
  /** Prisma's way to name a schema, which libpq lacks. */
  schema: text,
  // These only tune a connection, and are accepted without effect.
  fallback_application_name: text,
  client_encoding: text,
  keepalives: text,
  keepalives_idle: text,
  keepalives_interval: text,
  keepalives_count: text,
  tcp_user_timeout: text,
  load_balance_hosts: text,
  sslcompression: text,
  sslsni: text,
});

export type PostgresParameters = z.infer<typeof parametersSchema>;

const VARIABLES: Partial<Record<keyof PostgresParameters, string>> = {
  host: "PGHOST",
  port: "PGPORT",
  dbname: "PGDATABASE",
  user: "PGUSER",
  password: "PGPASSWORD",
  options: "PGOPTIONS",
  application_name: "PGAPPNAME",
  connect_timeout: "PGCONNECT_TIMEOUT",
  target_session_attrs: "PGTARGETSESSIONATTRS",
  sslmode: "PGSSLMODE",
  sslrootcert: "PGSSLROOTCERT",
  sslcert: "PGSSLCERT",
  sslkey: "PGSSLKEY",
  sslcrl: "PGSSLCRL",
};

/** No message quotes a value, since any may be part of a password. */
export function parsePostgresUrl(url: string, env: NodeJS.ProcessEnv = process.env): PostgresParameters {
  const inherited = Object.entries(VARIABLES).map(([name, variable]) => [name, env[variable]] as const);
  const given = [...inherited, ...namedValues(url)].filter(([, value]) => value);
  const parsed = parametersSchema.safeParse(Object.fromEntries(given));
  if (!parsed.success) throw new StartupError(parsed.error.issues.map(describeIssue).join("\n"));
  const { schema, options = "" } = parsed.data;
  if (schema === undefined) return parsed.data;
  const quoted = `"${schema.replaceAll('"', '""')}"`.replace(/[\\\s]/g, "\\$&");
  return { ...parsed.data, options: `${options} -c search_path=${quoted}`.trim() };
}

function describeIssue(issue: z.core.$ZodIssue): string {
  return issue.code === "unrecognized_keys"
    ? `DATABASE_URL has a parameter that Fleetmedic does not know: ${issue.keys.join(", ")}.`
    : `In DATABASE_URL, ${issue.path.join()} ${issue.message}.`;
}

function namedValues(url: string): [string, string][] {
  const [whole, user = "", password = "", servers = "", dbname = "", query = ""] = SHAPE.exec(url) ?? [];
  const places = servers.split(",").map((server) => HOST_AND_PORT.exec(server));
  const pairs = query.split("&").flatMap((pair) => (pair === "" ? [] : [/^([^=]+)=(.*)$/s.exec(pair)]));
  if (whole === undefined || places.includes(null) || pairs.includes(null)) {
    throw new StartupError("DATABASE_URL must look like postgresql://user:password@host:port/database?name=value.");
  }
  const host = places.map((place) => place?.[1] ?? place?.[2]).join();
  const port = places.map((place) => place?.[3]).join();
  return [
    ...Object.entries({ user, password, host, port, dbname }),
    // libpq takes JDBC's `ssl=true` too.
    ...pairs.map((pair) => (pair?.[0] === "ssl=true" ? ["sslmode", "require"] : [pair?.[1], pair?.[2]])),
  ].map(([name = "", value = ""]) => [decode(name), decode(value)]);
}

function decode(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    throw new StartupError("DATABASE_URL has a % that starts no valid escape. Write a % itself as %25.");
  }
}

/** One way to reach the database: a server, with TLS or without. */
export type PostgresRoute = pg.ClientConfig & { host: string; port: number };

/** In the order in which libpq tries them. */
export function routesOf(parameters: PostgresParameters): PostgresRoute[] {
  const ports = parameters.port.split(",");
  return parameters.host.split(",").flatMap((host, index) =>
    tlsChoices(parameters, host).map((ssl) => ({
      host,
      port: Number(ports[ports.length === 1 ? 0 : index] || 5432),
      ssl,
      sslnegotiation: ssl ? parameters.sslnegotiation : undefined,
      enableChannelBinding: ssl !== false && parameters.channel_binding !== "disable",
      database: parameters.dbname,
      user: parameters.user,
      password: parameters.password,
      options: parameters.options,
      application_name: parameters.application_name,
      connectionTimeoutMillis: Number(parameters.connect_timeout) * 1000,
      keepAlive: true,
    })),
  );
}

function sslModeOf({ sslmode, sslrootcert }: PostgresParameters): NonNullable<PostgresParameters["sslmode"]> {
  return sslmode ?? (sslrootcert === "system" ? "verify-full" : "prefer");
}

function tlsChoices(parameters: PostgresParameters, host: string): (ConnectionOptions | false)[] {
  const mode = sslModeOf(parameters);
  if (mode === "disable" || host.startsWith("/")) return [false];
  const ca = readTlsFile(rootCertificateFile(parameters));
  if (mode === "verify-ca" && ca === undefined) {
    throw new StartupError("sslmode=verify-ca needs the CA's certificate. Name its file with sslrootcert.");
  }
  const tls: ConnectionOptions = {
    ca,
    cert: readTlsFile(parameters.sslcert ?? defaultFile("postgresql.crt")),
    key: readTlsFile(parameters.sslkey ?? defaultFile("postgresql.key")),
    crl: readTlsFile(parameters.sslcrl ?? defaultFile("root.crl")),
    passphrase: parameters.sslpassword,
    minVersion: parameters.ssl_min_protocol_version,
    rejectUnauthorized: ca !== undefined || mode === "verify-full",
    checkServerIdentity: mode === "verify-full" ? checkName : (): undefined => undefined,
  };
  if (mode === "allow") return [false, tls];
  return mode === "prefer" ? [tls, false] : [tls];
}

/** Undefined where the public CAs are trusted, or none. */
function rootCertificateFile({ sslrootcert }: PostgresParameters): string | undefined {
  return sslrootcert === "system" ? undefined : (sslrootcert ?? defaultFile("root.crt"));
}

/** libpq also accepts an address in the common name, if the certificate lists no addresses. */
function checkName(host: string, certificate: PeerCertificate): Error | undefined {
  const named = certificate.subject?.CN === host && certificate.subjectaltname === undefined;
  return named ? undefined : checkServerIdentity(host, certificate);
}

function defaultFile(name: string): string | undefined {
  const path = join(homedir(), ".postgresql", name);
  return existsSync(path) ? path : undefined;
}

function readTlsFile(path: string | undefined): Buffer | undefined {
  try {
    return path === undefined ? undefined : readFileSync(path);
  } catch (cause) {
    throw new StartupError(`Cannot read a TLS file that DATABASE_URL needs: ${(cause as Error).message}`, { cause });
  }
}
