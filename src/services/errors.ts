import type { Json } from "../core/model/event.ts";
import type { ProbeProblem } from "../providers/contract.ts";

export { isUnreachable as isTransient } from "../store/unreachable.ts";

export type RequestErrorCode =
  | "BAD_USER_INPUT"
  | "UNAUTHENTICATED"
  | "FORBIDDEN"
  | "NOT_FOUND"
  | "UNAVAILABLE"
  | "CURSOR_EXPIRED"
  | "SUBSCRIBER_TOO_SLOW"
  | "LIMIT_EXCEEDED"
  | "RATE_LIMITED";

/** A request that cannot be served. Its message is for the caller; that of any other error is not. */
export class RequestError extends Error {
  override name = "RequestError";

  constructor(
    readonly code: RequestErrorCode,
    message: string,
    readonly details: Record<string, Json> = {},
  ) {
    super(message);
  }
}

export type UserErrorCode =
  | "INVALID"
  | "NOT_FOUND"
  | "ALREADY_EXISTS"
  | "VERSION_CONFLICT"
  | "WRONG_STATE"
  | "REFUSED"
  | "IDEMPOTENCY_KEY_REUSED"
  | ProbeProblem["code"];

export interface UserError {
  code: UserErrorCode;
  field: string | null;
  message: string;
  file?: string | null;
  line?: number | null;
  fix?: string | null;
}

/** A change that was understood and not made. Thrown, so that its transaction rolls back. */
export class Refusal extends Error {
  override name = "Refusal";

  constructor(readonly userErrors: UserError[]) {
    super(userErrors.map(({ message }) => message).join(" "));
  }
}

export function refusal(code: UserErrorCode, field: string | null, message: string): Refusal {
  return new Refusal([{ code, field, message }]);
}

export function requireText(value: string | null | undefined, field: string, maxLength = 1000): string {
  const text = value?.trim() ?? "";
  if (text === "") throw refusal("INVALID", field, `The ${field} must not be empty.`);
  if (text.length > maxLength)
    throw refusal("INVALID", field, `The ${field} may have at most ${maxLength} characters.`);
  if (!isStorable(text)) throw refusal("INVALID", field, `The ${field} holds a character that is not text.`);
  return text;
}

/** A name that can also be the value of a label. */
export function requireName(name: string, field: string): string {
  if (/^[a-z0-9]([a-z0-9.-]{0,61}[a-z0-9])?$/.test(name)) return name;
  const rule = "up to 63 lower-case letters, digits, dots and dashes, and begin and end with a letter or digit";
  throw refusal("INVALID", field, `The ${field} must have ${rule}.`);
}

/** Null for a text that is absent or blank. */
export function optionalText(value: string | null | undefined, field: string): string | null {
  return value?.trim() ? requireText(value, field) : null;
}

/** Postgres takes neither NUL nor half a surrogate pair. */
export function isStorable(text: string): boolean {
  return !text.includes("\0") && !/\p{Surrogate}/u.test(text);
}
