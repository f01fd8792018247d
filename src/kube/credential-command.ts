import { execFile } from "node:child_process";
import { z } from "zod";
import { KubeError } from "./errors.ts";
import { quoted } from "./kubeconfig-context.ts";
import { Pacer } from "./pacer.ts";

const word = z.string().refine((value) => !value.includes("\0"), "holds a NUL character");

export const commandSchema = z.object({
  apiVersion: z.string().default("client.authentication.k8s.io/v1"),
  command: word,
  args: z.array(word).nullish(),
  env: z.array(z.object({ name: z.string(), value: word })).nullish(),
  provideClusterInfo: z.boolean().nullish(),
  interactiveMode: z.string().nullish(),
  installHint: z.string().nullish(),
});
export type CredentialCommand = z.infer<typeof commandSchema>;

export interface Credential {
  authorization?: string;
  cert?: string;
  key?: string;
  /** Infinity if the command gave no expiry: it then runs again only when the server refuses the credential. */
  renewAt: number;
}

/** What a command that asks for it is told of the cluster. */
export interface ClusterInfo {
  server: string;
  "tls-server-name"?: string;
  "insecure-skip-tls-verify"?: boolean;
  "certificate-authority-data"?: string;
  "proxy-url"?: string;
  config?: unknown;
}

// These choose an identity or a region. PATH, LD_PRELOAD, AWS_CONFIG_FILE and their like would choose what code runs.
const SETTABLE_VARIABLES = [
  "AWS_PROFILE",
  "AWS_REGION",
  "AWS_DEFAULT_REGION",
  "AWS_STS_REGIONAL_ENDPOINTS",
  "AZURE_CLIENT_ID",
  "AZURE_TENANT_ID",
  "CLOUDSDK_CORE_PROJECT",
];
const PLAIN_VALUE = /^(\w[\w.@+-]*)?$/;
const OUR_SECRETS = /^(FLEETMEDIC_|DATABASE_URL$|REDIS_URL$|PG)/;
const TIMEOUT_MS = 30_000;
const RENEW_EARLY_MS = 30_000;

/**
 * An entry is a command, with any arguments, or a whole command line in which `*` stands for one value. Before the
 * command, `NAME=value` or `NAME=*` lets a kubeconfig set that variable. Gives those, or null if the entry does not fit.
 */
function variablesPermittedBy(entry: string, { command, args }: CredentialCommand): string[] | null {
  if (entry === command) return [];
  const words = entry.trim().split(/\s+/);
  const start = words.findIndex((text) => !/^\w+=/.test(text));
  const [program, ...patterns] = words.slice(start);
  const given = args ?? [];
  const argumentsFit =
    patterns.length === 0 ||
    (patterns.length === given.length &&
      given.every((arg, index) => (patterns[index] === "*" ? !arg.startsWith("-") : patterns[index] === arg)));
  return start >= 0 && program === command && argumentsFit ? words.slice(0, start) : null;
}

export function commandProblems(command: CredentialCommand, allowed: readonly string[]): string[] {
  const problems: string[] = [];
  const fitting = allowed.map((entry) => variablesPermittedBy(entry, command)).filter((names) => names !== null);
  if (fitting.length === 0) {
    problems.push(
      `user.exec runs ${quoted(command.command)}, and the service's allowed credential commands do not list it with these arguments`,
    );
  }
  const permitted = fitting.flat();
  for (const { name, value } of command.env ?? []) {
    if (!name.includes("=") && (permitted.includes(`${name}=*`) || permitted.includes(`${name}=${value}`))) continue;
    if (!SETTABLE_VARIABLES.includes(name)) {
      problems.push(
        `user.exec.env sets ${quoted(name)}, but may set only ${SETTABLE_VARIABLES.join(", ")} and those that the allowed command lists`,
      );
    } else if (!PLAIN_VALUE.test(value)) problems.push(`user.exec.env must set ${name} to a plain name`);
  }
  return problems;
}

const outputSchema = z.object({
  status: z.object({
    token: z
      .string()
      .trim()
      .regex(/^[\x20-\x7e]*$/)
      .nullish(),
    clientCertificateData: z.string().nullish(),
    clientKeyData: z.string().nullish(),
    expirationTimestamp: z.string().nullish(),
  }),
});

// Cloud CLIs are heavy, and a start-up may want thousands of runs.
const pacer = new Pacer({ slots: 4, idleMs: 5000, holdMs: 5000 });

export async function runCredentialCommand(command: CredentialCommand, cluster: ClusterInfo): Promise<Credential> {
  const release = await pacer.enter();
  try {
    return readCredential(await execute(command, cluster), command);
  } finally {
    release();
  }
}

function environment(command: CredentialCommand, cluster: ClusterInfo): NodeJS.ProcessEnv {
  const spec = { interactive: false, cluster: command.provideClusterInfo ? cluster : undefined };
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !OUR_SECRETS.test(name))),
    ...Object.fromEntries((command.env ?? []).map(({ name, value }) => [name, value])),
    KUBERNETES_EXEC_INFO: JSON.stringify({ apiVersion: command.apiVersion, kind: "ExecCredential", spec }),
  };
}

// What the command prints is never quoted: it may be a secret.
function failure(command: CredentialCommand, what: string): KubeError {
  return new KubeError("credentials", `the credential command ${quoted(command.command)} ${what}`, { retryable: true });
}

function execute(command: CredentialCommand, cluster: ClusterInfo): Promise<string> {
  return new Promise((resolve, reject) => {
    const options = { env: environment(command, cluster), timeout: TIMEOUT_MS, killSignal: "SIGKILL" } as const;
    const child = execFile(command.command, command.args ?? [], options, (error, output) => {
      if (!error) resolve(output);
      else if (error.code === "ENOENT") reject(failure(command, "is not installed"));
      else if (error.killed) reject(failure(command, `did not finish within ${TIMEOUT_MS / 1000} s`));
      else reject(failure(command, `failed (exit status ${error.code ?? error.signal})`));
    });
    child.stdin?.on("error", () => {}).end();
  });
}

function readCredential(output: string, command: CredentialCommand): Credential {
  let status: z.infer<typeof outputSchema>["status"];
  try {
    ({ status } = outputSchema.parse(JSON.parse(output)));
  } catch {
    throw failure(command, "did not print an ExecCredential");
  }
  const { token, clientCertificateData: cert, clientKeyData: key } = status;
  if (!token && !(cert && key)) throw failure(command, "printed neither a token nor a certificate with its key");
  const expiresAt = Date.parse(status.expirationTimestamp ?? "");
  return {
    ...(token ? { authorization: `Bearer ${token}` } : {}),
    ...(cert && key ? { cert, key } : {}),
    renewAt: Number.isNaN(expiresAt) ? Infinity : renewalTime(expiresAt),
  };
}

export function renewalTime(expiresAt: number): number {
  return expiresAt - Math.min(RENEW_EARLY_MS, (expiresAt - Date.now()) / 2);
}
