import { type Cluster, KubeConfig, type User } from "@kubernetes/client-node";
import { z } from "zod";
import { assertAllowedHost } from "./address.ts";
import { type CredentialCommand, commandProblems, commandSchema } from "./credential-command.ts";
import { KubeError, messageOf } from "./errors.ts";
import { kubeconfigError, quoted, selectContext, singleContext } from "./kubeconfig-context.ts";

/** Holds secrets: never log or return it. Certificates and keys are PEM. */
export interface ClusterConfig {
  server: string;
  namespace: string | null;
  skipTlsVerify: boolean;
  tlsServerName?: string;
  ca?: string;
  cert?: string;
  key?: string;
  /** The value of the Authorization header. */
  authorization?: string;
  impersonate?: string;
  command?: CredentialCommand;
}

const INLINE = "names a local file; give its content as";
const REFUSALS = new Map([
  ["certificate-authority", `${INLINE} certificate-authority-data`],
  ["client-certificate", `${INLINE} client-certificate-data`],
  ["client-key", `${INLINE} client-key-data`],
  ["tokenFile", `${INLINE} token`],
  ["token-file", `${INLINE} token`],
  ["proxy-url", "is not allowed, because it sends the traffic elsewhere"],
  ["auth-provider", "is not allowed, because it can run commands; use a token, a certificate or exec"],
]);

const decode = (base64: string): string => Buffer.from(base64, "base64").toString();
const pem = z.string().refine((value) => decode(value).includes("-----BEGIN "), "is not PEM in base64");
const unread = z
  .unknown()
  .transform(() => undefined)
  .optional();
const headerValue = z
  .string()
  .trim()
  .regex(/^[\x20-\x7e]+$/, "has characters that cannot be sent in a header");

const contextSchema = z.object({
  cluster: z.strictObject({
    server: z.string().superRefine((server, context) => {
      const problem = serverProblem(server);
      if (problem) context.addIssue(problem);
    }),
    "certificate-authority-data": pem.optional(),
    "insecure-skip-tls-verify": z.boolean().optional(),
    "tls-server-name": headerValue.optional(),
    "disable-compression": z.boolean().optional(),
    extensions: unread,
  }),
  user: z
    .strictObject({
      "client-certificate-data": pem.optional(),
      "client-key-data": pem.optional(),
      token: headerValue.optional(),
      username: z.string().optional(),
      password: z.string().optional(),
      as: headerValue.optional(),
      exec: commandSchema.optional(),
      extensions: unread,
    })
    .refine(
      (user) => !user["client-certificate-data"] === !user["client-key-data"],
      "needs both client-certificate-data and client-key-data, or neither",
    ),
});

function serverProblem(server: string): string | null {
  if (!URL.canParse(server)) return "is not a URL";
  const url = new URL(server);
  if (url.protocol !== "https:") return "must be an https URL";
  if (url.username || url.password || url.search || url.hash) return "must have no user, query or fragment";
  return null;
}

function describe(issue: z.core.$ZodIssue): string[] {
  const path = issue.path.join(".");
  if (issue.code === "invalid_type") return [`${path} must be given as ${issue.expected}`];
  if (issue.code !== "unrecognized_keys") return [`${path} ${issue.message}`];
  return issue.keys.map((key) => {
    const refusal = REFUSALS.get(key);
    return refusal ? `${path}.${key} ${refusal}` : `${path} has the unsupported field ${quoted(key)}`;
  });
}

/**
 * Reads the current context against an allow-list. Only what passes reaches the Kubernetes library, which would
 * otherwise read local files, run commands and follow proxies for whoever wrote the kubeconfig.
 */
export function parseKubeconfig(text: string, allowedCommands: readonly string[]): ClusterConfig {
  const context = selectContext(text);
  const checked = contextSchema.safeParse(context);
  const command = commandSchema.safeParse(context.user.exec).data;
  const problems = [
    ...(checked.error?.issues.flatMap(describe) ?? []),
    ...(command ? commandProblems(command, allowedCommands) : []),
  ];
  if (!checked.success || problems.length > 0) throw kubeconfigError(...problems);

  const library = new KubeConfig();
  library.loadFromString(JSON.stringify(singleContext({ name: "only", namespace: null, ...checked.data })));
  const [cluster, user] = [library.getCurrentCluster(), library.getCurrentUser()];
  if (!cluster || !user) throw kubeconfigError("its context is incomplete");
  try {
    assertAllowedHost(new URL(cluster.server).hostname);
  } catch (error) {
    throw new KubeError("address", messageOf(error), { retryable: false });
  }
  return { ...connectionOf(cluster, user), namespace: context.namespace, command };
}

// Not `applyToHTTPSOptions`: it would run `exec` with no time limit, and with the service's secrets in its environment.
function connectionOf(cluster: Cluster, user: User): Omit<ClusterConfig, "namespace"> {
  const basic = user.username && `Basic ${Buffer.from(`${user.username}:${user.password ?? ""}`).toString("base64")}`;
  return {
    server: cluster.server,
    skipTlsVerify: cluster.skipTLSVerify,
    tlsServerName: cluster.tlsServerName,
    ca: cluster.caData && decode(cluster.caData),
    cert: user.certData && decode(user.certData),
    key: user.keyData && decode(user.keyData),
    authorization: user.token ? `Bearer ${user.token}` : basic,
    impersonate: user.impersonateUser,
  };
}
