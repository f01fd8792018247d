import { readFileSync } from "node:fs";
import { hostname } from "node:os";
import { join, resolve } from "node:path";
import { createSecureContext } from "node:tls";
import { z } from "zod";
import { cacheFolder, dataFolder } from "./folders.ts";
import { parseRedisUrl } from "./redis-url.ts";
import { StartupError } from "./startup-error.ts";

const LOG_LEVELS = ["debug", "info", "warn", "error", "silent"] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];

export interface OidcGrant {
  group: string;
  role: "VIEWER" | "OPERATOR" | "ADMIN";
  /** In kubectl's syntax. Null: every cluster. */
  clusterSelector: string | null;
}

export interface OidcSettings {
  issuer: string;
  audience: string;
  /** Null: found through the issuer's discovery document. */
  jwksUrl: string | null;
  usernameClaim: string;
  groupsClaim: string;
  grants: OidcGrant[];
  /** Null: tokens are checked, but the console and the CLI offer no way to get one. */
  signIn: {
    clientId: string;
    cliClientId: string;
    scope: string | null;
    parameters: Record<string, string>;
    /** The provider's hosts besides the issuer's. */
    otherOrigins: string[];
  } | null;
}

export interface TlsSettings {
  certFile: string;
  keyFile: string;
  /** As read at start-up. */
  cert: Buffer;
  key: Buffer;
}

export interface Settings {
  databaseUrl: string | null;
  databasePoolSize: number;
  redisUrl: string | null;
  dataDir: string;
  cacheDir: string;
  /** `*` is every address, in whichever of IPv4 and IPv6 the host has. */
  host: string;
  port: number;
  /** Where people reach the console, for links in alerts. */
  publicUrl: string | null;
  workerName: string;
  adminToken: string | null;
  encryptionKey: Buffer | null;
  previousEncryptionKeys: Buffer[];
  /** The credential commands that a kubeconfig may run. */
  allowedCommands: string[];
  /** The proxies and plain HTTP servers that a workload cluster's Secret may name. */
  allowedSecretUrls: string[];
  /** The hosts to which a team's receiver may send, each as "name", "name:port" or "*.domain". */
  teamReceiverHosts: string[];
  /** The longest hold that someone who is no admin may place. */
  operatorHoldHours: number;
  /** How long a guarded cluster that we cannot repair waits before its own checks get it back. */
  handBackAfterSeconds: number;
  /** The only folder that a Receiver manifest can refer to. */
  receiverSecretsDir: string;
  logLevel: LogLevel;
  retention: { historyDays: number; remediationDays: number; auditDays: number };
  tls: TlsSettings | null;
  oidc: OidcSettings | null;
  limits: {
    bodyBytes: number;
    depth: number;
    aliases: number;
    cost: number;
    requestsPerMinute: number;
    subscriptions: number;
    /** How many events a subscriber may fall behind before it is dropped. */
    subscriberLag: number;
  };
}

export class SettingsError extends StartupError {
  override name = "SettingsError";

  constructor(readonly problems: string[]) {
    super(`Invalid settings:\n${problems.map((problem) => `  ${problem}`).join("\n")}`);
  }
}

function integer(min: number, max: number, fallback: number): z.ZodType<number> {
  const message = `must be a whole number from ${min} to ${max}`;
  const inRange = (text: string): boolean => /^\d+$/.test(text) && Number(text) >= min && Number(text) <= max;
  return z.string().refine(inRange, message).transform(Number).default(fallback);
}

function url(...schemes: string[]): z.ZodType<string, string> {
  const fits = (text: string): boolean => URL.canParse(text) && schemes.some((name) => text.startsWith(`${name}://`));
  return z.string().refine(fits, `must be a URL that starts with ${schemes.map((name) => `${name}://`).join(" or ")}`);
}

function commaList<Item>(item: z.ZodType<Item, string>): z.ZodType<Item[]> {
  const split = (text: string): string[] => text.split(",").flatMap((part) => part.trim() || []);
  return z.string().transform(split).pipe(z.array(item)).default([]);
}

function attempt<Value>(read: (text: string) => Value, problem: string): z.ZodType<Value, string> {
  return z.string().transform((text, context) => {
    try {
      return read(text);
    } catch (error) {
      context.addIssue(`${problem} (${(error as Error).message})`);
      return z.NEVER;
    }
  });
}

export const encryptionKeyText = z
  .string()
  .regex(/^[A-Za-z0-9+/_-]{43}=?$/, "must be 32 bytes in base64, such as `openssl rand -base64 32` prints")
  .transform((text) => Buffer.from(text, "base64"));

const file = attempt((path) => ({ path, content: readFileSync(path) }), "must name a readable file");

// Signing keys fetched over plain HTTP could be anyone's.
const identityUrl = url("https", "http").refine(
  (text) => !text.startsWith("http:") || /^http:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d+)?(\/|$)/.test(text),
  "must use https, except on loopback",
);

const grant = z.strictObject({
  group: z.string().min(1),
  role: z
    .string()
    .toUpperCase()
    .pipe(z.enum(["VIEWER", "OPERATOR", "ADMIN"])),
  clusterSelector: z.string().min(1).nullable().default(null),
});

const redisUrl = z.string().superRefine((text, context) => {
  try {
    parseRedisUrl(text);
  } catch (error) {
    context.addIssue((error as Error).message);
  }
});

const variables = z.object({
  // libpq's URLs, which may list several hosts, are not the web's. The store reads the rest.
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, "must be a URL that starts with postgres:// or postgresql://")
    .optional(),
  REDIS_URL: redisUrl.optional(),
  FLEETMEDIC_DATABASE_POOL_SIZE: integer(2, 500, 6),
  FLEETMEDIC_HOST: z
    .string()
    .regex(/^([\w.:%-]+|\*)$/, "must be a host name, an IP address or *")
    .default("127.0.0.1"),
  FLEETMEDIC_HAND_BACK_AFTER_SECONDS: integer(1, 3600, 120),
  FLEETMEDIC_PORT: integer(0, 65_535, 4000),
  FLEETMEDIC_PUBLIC_URL: url("https", "http").optional(),
  FLEETMEDIC_WORKER_NAME: z.string().max(200).optional(),
  FLEETMEDIC_ADMIN_TOKEN: z
    .string()
    .regex(/^[!-~]{16,}$/, "must be 16 or more ASCII characters, with no spaces")
    .optional(),
  FLEETMEDIC_ENCRYPTION_KEY: encryptionKeyText.optional(),
  FLEETMEDIC_PREVIOUS_ENCRYPTION_KEYS: commaList(encryptionKeyText),
  FLEETMEDIC_ALLOWED_COMMANDS: commaList(z.string()),
  FLEETMEDIC_ALLOWED_SECRET_URLS: commaList(url("http", "https", "socks5")),
  FLEETMEDIC_TEAM_RECEIVER_HOSTS: commaList(
    z
      .string()
      .toLowerCase()
      .regex(
        /^((\*\.)?[a-z0-9][a-z0-9.-]*|\[[0-9a-f:]+\])(:\d{1,5})?$/,
        "must list hosts such as hooks.slack.com, *.example.com or alerts:9093",
      ),
  ),
  FLEETMEDIC_MAX_OPERATOR_HOLD_HOURS: integer(1, 366 * 24, 7 * 24),
  FLEETMEDIC_RECEIVER_SECRETS_DIR: z.string().optional(),
  FLEETMEDIC_LOG_LEVEL: z.enum(LOG_LEVELS, `must be one of ${LOG_LEVELS.join(", ")}`).default("info"),
  FLEETMEDIC_HISTORY_RETENTION_DAYS: integer(1, 36_500, 90),
  FLEETMEDIC_REMEDIATION_RETENTION_DAYS: integer(1, 36_500, 400),
  FLEETMEDIC_AUDIT_RETENTION_DAYS: integer(1, 36_500, 730),
  FLEETMEDIC_TLS_CERT_FILE: file.optional(),
  FLEETMEDIC_TLS_KEY_FILE: file.optional(),
  FLEETMEDIC_OIDC_ISSUER: identityUrl.optional(),
  FLEETMEDIC_OIDC_AUDIENCE: z.string().optional(),
  FLEETMEDIC_OIDC_JWKS_URL: identityUrl.optional(),
  FLEETMEDIC_OIDC_CLIENT_ID: z.string().optional(),
  FLEETMEDIC_OIDC_CLI_CLIENT_ID: z.string().optional(),
  FLEETMEDIC_OIDC_SCOPE: z
    .string()
    .regex(/(^| )openid( |$)/, "must be scopes with spaces between them, openid among them")
    .optional(),
  FLEETMEDIC_OIDC_PARAMETERS: z
    .string()
    .regex(/^[\w.-]+=[^&\s]*(&[\w.-]+=[^&\s]*)*$/, "must be a query such as audience=api&prompt=consent")
    .refine((text) => !new URLSearchParams(text).has("client_secret"), "is public, and must hold no secret")
    .optional(),
  FLEETMEDIC_OIDC_OTHER_ORIGINS: commaList(identityUrl),
  FLEETMEDIC_OIDC_USERNAME_CLAIM: z.string().default("sub"),
  FLEETMEDIC_OIDC_GROUPS_CLAIM: z.string().default("groups"),
  FLEETMEDIC_OIDC_GRANTS: attempt((text): unknown => JSON.parse(text), "must be JSON")
    .pipe(z.array(grant))
    .default([]),
  FLEETMEDIC_MAX_BODY_BYTES: integer(1024, 2 ** 30, 4 * 2 ** 20),
  FLEETMEDIC_MAX_DEPTH: integer(1, 1000, 20),
  FLEETMEDIC_MAX_ALIASES: integer(0, 100_000, 100),
  FLEETMEDIC_MAX_COST: integer(1, 10 ** 9, 250_000),
  FLEETMEDIC_MAX_REQUESTS_PER_MINUTE: integer(1, 10 ** 9, 12_000),
  FLEETMEDIC_MAX_SUBSCRIBER_LAG: integer(1, 10 ** 9, 100_000),
  FLEETMEDIC_MAX_SUBSCRIPTIONS: integer(1, 10 ** 6, 2000),
});
type Variables = z.infer<typeof variables>;

export const SETTING_NAMES = [...Object.keys(variables.shape), "FLEETMEDIC_DATA_DIR", "FLEETMEDIC_CACHE_DIR"];

const NEEDS: [setting: keyof Variables, needed: keyof Variables][] = [
  ["DATABASE_URL", "FLEETMEDIC_ENCRYPTION_KEY"],
  ["FLEETMEDIC_TLS_CERT_FILE", "FLEETMEDIC_TLS_KEY_FILE"],
  ["FLEETMEDIC_TLS_KEY_FILE", "FLEETMEDIC_TLS_CERT_FILE"],
  ["FLEETMEDIC_OIDC_ISSUER", "FLEETMEDIC_OIDC_AUDIENCE"],
  ["FLEETMEDIC_OIDC_AUDIENCE", "FLEETMEDIC_OIDC_ISSUER"],
  ["FLEETMEDIC_OIDC_JWKS_URL", "FLEETMEDIC_OIDC_ISSUER"],
  ["FLEETMEDIC_OIDC_GRANTS", "FLEETMEDIC_OIDC_ISSUER"],
  ["FLEETMEDIC_OIDC_CLIENT_ID", "FLEETMEDIC_OIDC_ISSUER"],
  ["FLEETMEDIC_OIDC_CLI_CLIENT_ID", "FLEETMEDIC_OIDC_CLIENT_ID"],
  ["FLEETMEDIC_OIDC_SCOPE", "FLEETMEDIC_OIDC_CLIENT_ID"],
  ["FLEETMEDIC_OIDC_PARAMETERS", "FLEETMEDIC_OIDC_CLIENT_ID"],
  ["FLEETMEDIC_OIDC_OTHER_ORIGINS", "FLEETMEDIC_OIDC_CLIENT_ID"],
];

function tlsOf({ FLEETMEDIC_TLS_CERT_FILE: cert, FLEETMEDIC_TLS_KEY_FILE: key }: Variables): Settings["tls"] {
  if (!cert || !key) return null;
  try {
    createSecureContext({ cert: cert.content, key: key.content });
  } catch (error) {
    const cause = (error as Error).message;
    throw new SettingsError([
      `FLEETMEDIC_TLS_CERT_FILE and FLEETMEDIC_TLS_KEY_FILE: not a matching PEM pair (${cause})`,
    ]);
  }
  return { certFile: cert.path, keyFile: key.path, cert: cert.content, key: key.content };
}

function signInOf(values: Variables): OidcSettings["signIn"] {
  const clientId = values.FLEETMEDIC_OIDC_CLIENT_ID;
  if (clientId === undefined) return null;
  return {
    clientId,
    cliClientId: values.FLEETMEDIC_OIDC_CLI_CLIENT_ID ?? clientId,
    scope: values.FLEETMEDIC_OIDC_SCOPE ?? null,
    parameters: Object.fromEntries(new URLSearchParams(values.FLEETMEDIC_OIDC_PARAMETERS)),
    otherOrigins: values.FLEETMEDIC_OIDC_OTHER_ORIGINS,
  };
}

function oidcOf(values: Variables): OidcSettings | null {
  if (!values.FLEETMEDIC_OIDC_ISSUER || !values.FLEETMEDIC_OIDC_AUDIENCE) return null;
  return {
    issuer: values.FLEETMEDIC_OIDC_ISSUER,
    audience: values.FLEETMEDIC_OIDC_AUDIENCE,
    jwksUrl: values.FLEETMEDIC_OIDC_JWKS_URL ?? null,
    usernameClaim: values.FLEETMEDIC_OIDC_USERNAME_CLAIM,
    groupsClaim: values.FLEETMEDIC_OIDC_GROUPS_CLAIM,
    grants: values.FLEETMEDIC_OIDC_GRANTS,
    signIn: signInOf(values),
  };
}

/** Reports every problem at once, and never quotes a secret. An empty variable counts as unset. */
function parse(env: NodeJS.ProcessEnv): Variables {
  const given = Object.fromEntries(SETTING_NAMES.map((name) => [name, env[name]?.trim() || undefined]));
  const result = variables.safeParse(given);
  const problems = [
    ...(result.error?.issues ?? []).map((issue) => `${z.core.toDotPath(issue.path)}: ${issue.message}`),
    ...NEEDS.filter(([setting, needed]) => given[setting] && !given[needed]).map(
      ([setting, needed]) => `${needed}: is required with ${setting}`,
    ),
  ];
  if (!result.success || problems.length > 0) throw new SettingsError(problems);
  return result.data;
}

export function loadSettings(env: NodeJS.ProcessEnv = process.env): Settings {
  const values = parse(env);
  return {
    databaseUrl: values.DATABASE_URL ?? null,
    databasePoolSize: values.FLEETMEDIC_DATABASE_POOL_SIZE,
    redisUrl: values.REDIS_URL ?? null,
    dataDir: dataFolder(env),
    cacheDir: cacheFolder(env),
    host: values.FLEETMEDIC_HOST,
    port: values.FLEETMEDIC_PORT,
    publicUrl: values.FLEETMEDIC_PUBLIC_URL?.replace(/\/+$/, "") ?? null,
    workerName: values.FLEETMEDIC_WORKER_NAME ?? hostname(),
    adminToken: values.FLEETMEDIC_ADMIN_TOKEN ?? null,
    encryptionKey: values.FLEETMEDIC_ENCRYPTION_KEY ?? null,
    previousEncryptionKeys: values.FLEETMEDIC_PREVIOUS_ENCRYPTION_KEYS,
    allowedCommands: values.FLEETMEDIC_ALLOWED_COMMANDS,
    allowedSecretUrls: values.FLEETMEDIC_ALLOWED_SECRET_URLS,
    teamReceiverHosts: values.FLEETMEDIC_TEAM_RECEIVER_HOSTS,
    operatorHoldHours: values.FLEETMEDIC_MAX_OPERATOR_HOLD_HOURS,
    handBackAfterSeconds: values.FLEETMEDIC_HAND_BACK_AFTER_SECONDS,
    receiverSecretsDir: resolve(values.FLEETMEDIC_RECEIVER_SECRETS_DIR ?? join(dataFolder(env), "receiver-secrets")),
    logLevel: values.FLEETMEDIC_LOG_LEVEL,
    retention: {
      historyDays: values.FLEETMEDIC_HISTORY_RETENTION_DAYS,
      remediationDays: values.FLEETMEDIC_REMEDIATION_RETENTION_DAYS,
      auditDays: values.FLEETMEDIC_AUDIT_RETENTION_DAYS,
    },
    tls: tlsOf(values),
    oidc: oidcOf(values),
    limits: {
      bodyBytes: values.FLEETMEDIC_MAX_BODY_BYTES,
      depth: values.FLEETMEDIC_MAX_DEPTH,
      aliases: values.FLEETMEDIC_MAX_ALIASES,
      cost: values.FLEETMEDIC_MAX_COST,
      requestsPerMinute: values.FLEETMEDIC_MAX_REQUESTS_PER_MINUTE,
      subscriptions: values.FLEETMEDIC_MAX_SUBSCRIPTIONS,
      subscriberLag: values.FLEETMEDIC_MAX_SUBSCRIBER_LAG,
    },
  };
}
