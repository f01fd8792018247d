import { setTimeout as sleep } from "node:timers/promises";
import { entriesOf, valueAt } from "../manifests/tree.ts";
import { serviceToken, serviceUrl } from "./endpoint.ts";
import { CliError, EXIT, type ExitCode } from "./exit.ts";
import { loginToken } from "./logins.ts";

/** A GraphQL document. The constants in generated/operations.ts have been checked against the schema. */
export interface Operation<Result, Variables> {
  text: string;
  /** Never set: it only carries the types. */
  types?: (variables: Variables) => Result;
}

/** The service did not answer, or not usefully. Trying again may help. */
export class Unavailable extends CliError {
  constructor(message: string) {
    super(message, EXIT.unreachable);
  }
}

const TIMEOUT_MS = 120_000;
const RATE_LIMIT_RETRIES = 5;

const EXIT_BY_CODE: Readonly<Record<string, ExitCode>> = {
  UNAUTHENTICATED: EXIT.unreachable,
  FORBIDDEN: EXIT.unreachable,
  NOT_FOUND: EXIT.no,
};
const PASSING_CODES = ["UNAVAILABLE", "INTERNAL_SERVER_ERROR", "RATE_LIMITED", "SUBSCRIBER_TOO_SLOW"];

/** Without the preamble about GraphQL variables, which the user never wrote. */
function messageOf(error: unknown): string {
  return String(valueAt(error, ["message"])).replace(/^Variable "\$\w+" got invalid value[^;]*; /, "");
}

/** The failure that a response's top-level `errors` stand for, if there are any. */
export function failureOf(body: unknown): CliError | null {
  const errors = entriesOf(valueAt(body, ["errors"])).map(([, error]) => error);
  if (errors.length === 0) return null;
  const code = String(valueAt(errors, [0, "extensions", "code"]));
  const message = [...new Set(errors.map(messageOf))].join("\n");
  if (PASSING_CODES.includes(code)) return new Unavailable(message);
  const hint = code === "UNAUTHENTICATED" ? ' Check FLEETMEDIC_TOKEN, or run "fleetmedic login".' : "";
  return new CliError(message + hint, EXIT_BY_CODE[code] ?? EXIT.usage);
}

export function unreachable(error: unknown): Unavailable {
  const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error;
  const code = valueAt(cause, ["code"]);
  const words = cause instanceof Error && cause.message !== "" ? cause.message : String(code);
  const advice = code === "ECONNREFUSED" ? ' Start it with "fleetmedic serve", or set FLEETMEDIC_URL.' : "";
  return new Unavailable(`Cannot reach the service at ${serviceUrl()}: ${words}.${advice}`);
}

/** FLEETMEDIC_TOKEN, else the login to this service, else the local admin token. */
export async function authorization(): Promise<{ authorization: string }> {
  if (process.env.FLEETMEDIC_TOKEN?.trim()) return { authorization: `Bearer ${serviceToken()}` };
  const token = await loginToken(serviceUrl()).catch((error: unknown) => {
    if (error instanceof CliError || !(error instanceof Error)) throw error;
    throw new Unavailable(`Your sign-in cannot be renewed. ${error.message}`);
  });
  return { authorization: `Bearer ${token ?? serviceToken()}` };
}

/** A redirect is not followed: a kubeconfig must go only where the user said. */
export async function send(path: string, init: RequestInit = {}): Promise<Response> {
  const url = serviceUrl() + path;
  try {
    return await fetch(url, { redirect: "manual", signal: AbortSignal.timeout(TIMEOUT_MS), ...init });
  } catch (error) {
    throw unreachable(error);
  }
}

export function unusableAnswer({ status }: Response, body: unknown): CliError {
  const failure = failureOf(body);
  if (failure) return failure;
  if (status === 401 || status === 403)
    return new CliError("Access was refused. Check FLEETMEDIC_TOKEN.", EXIT.unreachable);
  if (status === 413) return new CliError("The request is larger than the service accepts. Send fewer files at once.");
  return new Unavailable(`${serviceUrl()} did not answer as Fleetmedic does (HTTP ${status}). Check FLEETMEDIC_URL.`);
}

export async function request<Result, Variables>(
  operation: Operation<Result, Variables>,
  variables: NoInfer<Variables>,
  token?: string,
): Promise<Result> {
  const credentials = token === undefined ? await authorization() : { authorization: `Bearer ${token}` };
  const headers = { ...credentials, "content-type": "application/json", accept: "application/json" };
  const init = { method: "POST", headers, body: JSON.stringify({ query: operation.text, variables }) };
  for (let attempt = 0; ; attempt++) {
    const response = await send("/graphql", init);
    const body: unknown = await response.json().catch(() => null);
    // Nothing has run when the rate limit answers, so even a mutation may be sent again.
    if (response.status === 429 && attempt < RATE_LIMIT_RETRIES) {
      await sleep(Math.min(Number(response.headers.get("retry-after")) || 1, 60) * 1000);
      continue;
    }
    const data = valueAt(body, ["data"]);
    if (!response.ok || !data || failureOf(body)) throw unusableAnswer(response, body);
    return data as Result;
  }
}
