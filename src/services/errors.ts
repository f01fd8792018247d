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
  /** For an edit that is refused for the Machines that it would newly condemn: how many. */
  condemnedCount?: number;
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
