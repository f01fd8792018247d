import { randomUUID } from "node:crypto";
import { GraphQLError } from "graphql";
import type { Logger } from "pino";
import { isTransient, Refusal, RequestError } from "../../src/services/errors.ts";

const STATUS_BY_CODE = new Map([
  ["UNAUTHENTICATED", 401],
  ["FORBIDDEN", 403],
  ["RATE_LIMITED", 429],
  ["INTERNAL_SERVER_ERROR", 500],
  ["UNAVAILABLE", 503],
]);

/** A request that fails before it runs. */
export class Rejection extends Error {
  override name = "Rejection";

  constructor(readonly errors: readonly GraphQLError[]) {
    super(errors[0]?.message);
  }
}

/** What a caller is told of an error. A fault's own words may hold anything, so they go to the log alone. */
export function presentError(error: unknown, log: Logger): GraphQLError {
  const located = error instanceof GraphQLError ? error : null;
  const place = { nodes: located?.nodes, source: located?.source, positions: located?.positions, path: located?.path };
  const present = (code: string, message: string, details = {}): GraphQLError =>
    new GraphQLError(message, { ...place, extensions: { ...details, code } });

  const cause = rootCause(error);
  if (cause instanceof RequestError) return present(cause.code, cause.message, cause.details);
  if (cause instanceof Refusal) return present("BAD_USER_INPUT", cause.message);
  if (cause instanceof GraphQLError) {
    const { code } = cause.extensions;
    return present(typeof code === "string" ? code : "BAD_USER_INPUT", (located ?? cause).message);
  }
  if (isTransient(cause)) {
    log.debug({ err: cause }, "a request failed, as Postgres is unreachable");
    return present("UNAVAILABLE", "The database is unreachable or overloaded. Try again shortly.");
  }
  const reference = randomUUID();
  log.error({ err: cause, reference, path: located?.path }, "a request failed");
  return present("INTERNAL_SERVER_ERROR", `The service failed. Its log has the cause, under ${reference}.`);
}

export function presentFailure(failure: unknown, log: Logger): GraphQLError[] {
  return (failure instanceof Rejection ? failure.errors : [failure]).map((error) => presentError(error, log));
}

export function statusOf(errors: readonly GraphQLError[]): number {
  return STATUS_BY_CODE.get(String(errors[0]?.extensions.code)) ?? 400;
}

function rootCause(error: unknown): unknown {
  return error instanceof GraphQLError && error.originalError ? rootCause(error.originalError) : error;
}
