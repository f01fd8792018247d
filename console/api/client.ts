import { currentToken, refuse } from "./session.ts";

export interface Operation<Result, Variables> {
  text: string;
  /** Never set: it only carries the types. */
  types?: (variables: Variables) => Result;
}

export interface Reply<Result = unknown> {
  data?: Result | null;
  errors?: readonly { message: string; extensions?: { code?: unknown; idOf?: unknown } }[];
}

const TIMEOUT_MS = 60_000;

/** An id, as from a mistyped address, that names nothing of the type that was asked for. */
export class NoSuchId extends Error {
  constructor(
    readonly type: string,
    message?: string,
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Gives the API's whole answer, errors included. A token that is refused ends the session. */
export async function send<Result>(
  body: { query: string; variables: unknown; operationName?: string | null },
  signal?: AbortSignal,
): Promise<Reply<Result>> {
  const sent = await currentToken();
  if (sent === null) return { errors: [{ message: "You are signed out.", extensions: { code: "UNAUTHENTICATED" } }] };
  const reply = await post<Result>(sent.token, JSON.stringify(body), signal);
  const refusal = reply.errors?.find(({ extensions }) => extensions?.code === "UNAUTHENTICATED");
  if (refusal) refuse(sent.id, refusal.message);
  return reply;
}

export async function request<Result, Variables>(
  operation: Operation<Result, Variables>,
  variables: Variables,
  signal?: AbortSignal,
): Promise<Result> {
  const { data, errors } = await send<Result>({ query: operation.text, variables }, signal);
  // Without the preamble about GraphQL variables, which the user never wrote.
  const message = errors?.[0]?.message.replace(/^Variable "\$\w+" got invalid value[^;]*; /, "");
  const idOf = errors?.[0]?.extensions?.idOf;
  if (typeof idOf === "string") throw new NoSuchId(idOf, message);
  if (errors || !data) throw new Error(message ?? "The service's answer holds no data.");
  return data;
}

async function post<Result>(token: string, body: string, signal?: AbortSignal): Promise<Reply<Result>> {
  if (/[^ -~]/.test(token)) {
    return { errors: [{ message: "A token has only ASCII characters.", extensions: { code: "UNAUTHENTICATED" } }] };
  }
  const response = await fetch("/graphql", {
    method: "POST",
    headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
    body,
    signal: AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), ...(signal ? [signal] : [])]),
  }).catch((cause: unknown) => {
    throw new Error("The service does not answer.", { cause });
  });
  const reply: unknown = await response.json().catch(() => null);
  if (typeof reply !== "object" || reply === null || !("data" in reply || "errors" in reply)) {
    throw new Error(`The answer, with HTTP status ${response.status}, is not Fleetmedic's.`);
  }
  return reply as Reply<Result>;
}
