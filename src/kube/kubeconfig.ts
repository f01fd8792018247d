import { unescape } from "node:querystring";
import { KubeConfig, type User } from "@kubernetes/client-node";
import type { z } from "zod";
import { assertAllowedHost } from "./address.ts";
import { type CredentialCommand, commandProblems, commandSchema } from "./credential-command.ts";
import { KubeError, messageOf } from "./errors.ts";
import { type KubeconfigContext, kubeconfigError, quoted, selectContext, singleContext } from "./kubeconfig-context.ts";
import { type CheckedContext, contextSchema, fromBase64 } from "./kubeconfig-schema.ts";
import type { OidcProvider } from "./oidc-credential.ts";
import { basicAuthorization } from "./request-once.ts";

/** Holds secrets: never log or return it. Certificates and keys are PEM. */
export interface ClusterConfig {
  server: string;
  namespace: string | null;
  skipTlsVerify: boolean;
  tlsServerName?: string;
  /** In place of the environment's proxy. */
  proxyUrl?: string;
  ca?: string;
  cert?: string;
  key?: string;
  /** The value of the Authorization header. */
  authorization?: string;
  /** The Impersonate-* headers. */
  impersonation?: Record<string, string[]>;
  command?: CredentialCommand;
  /** What the cluster's entry has to say to `command`. */
  commandConfig?: unknown;
  oidc?: OidcProvider;
}

/**
 * Reads the current context against an allow-list. Only what passes reaches the Kubernetes library, which would
 * otherwise read local files and run commands for whoever wrote the kubeconfig.
 */
export function parseKubeconfig(text: string, allowedCommands: readonly string[]): ClusterConfig {
  return configOfContext(selectContext(text), allowedCommands);
}

export function configOfContext(context: KubeconfigContext, allowedCommands: readonly string[]): ClusterConfig {
  const checked = contextSchema.safeParse(context);
  // kubectl runs no command for a user who has other credentials.
  const hasOthers = context.user.token || context.user.username || context.user["client-certificate-data"];
  const command = hasOthers ? undefined : commandSchema.safeParse(context.user.exec).data;
  const problems = [
    ...(checked.error?.issues.map(describe) ?? []),
    ...(command ? commandProblems(command, allowedCommands) : []),
  ];
  if (!checked.success || problems.length > 0) throw kubeconfigError(...problems);

  const library = new KubeConfig();
  library.loadFromString(JSON.stringify(singleContext({ name: "only", namespace: null, ...checked.data })));
  const [cluster, user] = [library.getCurrentCluster(), library.getCurrentUser()];
  if (!cluster || !user) throw kubeconfigError("its context is incomplete");
  const url = new URL(cluster.server);
  try {
    assertAllowedHost(url.hostname);
    if (cluster.proxyUrl) assertAllowedHost(new URL(cluster.proxyUrl).hostname);
  } catch (error) {
    throw new KubeError("address", messageOf(error), { retryable: false });
  }
  const connection = {
    // The server is stored and shown, so whatever in it may be a secret is left out.
    server: /[@?#]/.test(cluster.server) ? url.origin + url.pathname.replace(/\/$/, "") : cluster.server,
    namespace: context.namespace,
    skipTlsVerify: cluster.skipTLSVerify,
    proxyUrl: cluster.proxyUrl,
    impersonation: impersonationOf(checked.data.user),
  };
  // Like kubectl, we send no credentials without TLS.
  if (url.protocol === "http:") return connection;
  return {
    ...connection,
    ...credentialsOf(user, url),
    tlsServerName: cluster.tlsServerName,
    ca: cluster.caData && fromBase64(cluster.caData),
    command,
    commandConfig: checked.data.cluster.extensions?.[0]?.extension,
    oidc: hasOthers ? undefined : checked.data.user["auth-provider"]?.config,
  };
}

function describe(issue: z.core.$ZodIssue): string {
  // The keys under as-user-extra are the author's own.
  const path = issue.path.map((key) => (quoted(String(key)).startsWith('"') ? String(key) : "*")).join(".");
  const isMistyped = issue.code === "invalid_type" && issue.expected !== "never";
  return `${path} ${isMistyped ? `must be given as ${issue.expected}` : issue.message}`;
}

// Not `applyToHTTPSOptions`: it would run `exec` with no time limit, and with the service's secrets in its environment.
function credentialsOf(user: User, server: URL): Pick<ClusterConfig, "cert" | "key" | "authorization"> {
  const basic =
    basicAuthorization(user.username, user.password) ??
    basicAuthorization(unescape(server.username), unescape(server.password));
  return {
    cert: user.certData && fromBase64(user.certData),
    key: user.certData && user.keyData && fromBase64(user.keyData),
    authorization: user.token ? asHeader(`Bearer ${user.token}`) : basic,
  };
}

/** The library knows only `as`. Without the rest, a request would run with other rights than kubectl's. */
function impersonationOf(user: CheckedContext["user"]): ClusterConfig["impersonation"] {
  if (!user.as) return undefined;
  const extras = Object.entries(user["as-user-extra"] ?? {});
  const headers: [string, string[]][] = [
    ["user", [user.as]],
    ["uid", user["as-uid"] ? [user["as-uid"]] : []],
    ["group", user["as-groups"] ?? []],
    ...extras.map(([key, values]): [string, string[]] => [`extra-${asHeaderName(key)}`, values]),
  ];
  return Object.fromEntries(headers.map(([name, values]) => [`impersonate-${name}`, values.map(asHeader)]));
}

/** A header is sent as Latin-1, and the server reads its bytes as UTF-8. */
function asHeader(text: string): string {
  return Buffer.from(text).toString("latin1");
}

function asHeaderName(text: string): string {
  return asHeader(text).replace(/[^\w.-]/g, (byte) => `%${byte.charCodeAt(0).toString(16).padStart(2, "0")}`);
}
