import type { WriteResult } from "../../core/model/remediation.ts";
import { isKubeError, messageOf } from "../../kube/errors.ts";

export const CHANGED_SINCE_READING = "The object changed after it was read, so nothing was written.";

/** A write that cannot be made, already put into words. */
export class WriteFailure extends Error {
  override readonly name = "WriteFailure";
  readonly retryable: boolean;

  constructor(message: string, { retryable }: { retryable: boolean }) {
    super(message);
    this.retryable = retryable;
  }
}

export function failureResult(error: unknown): WriteResult {
  const failed = (message: string, retryable: boolean): WriteResult => ({ kind: "failed", message, retryable });
  if (error instanceof WriteFailure) return failed(error.message, error.retryable);
  if (!isKubeError(error)) return failed(`The write failed: ${messageOf(error)}`, false);
  switch (error.kind) {
    case "permission":
      return failed(`The cluster forbids the write: ${error.message}. "fleetmedic rbac" prints what to grant.`, false);
    case "invalid":
      return failed(`The cluster rejected the write: ${error.message}`, false);
    case "conflict":
      return failed(CHANGED_SINCE_READING, true);
    case "notFound":
      return failed(`The object went away after it was read: ${error.message}`, true);
    case "aborted":
      return failed("The cluster had not answered when the write could no longer be confirmed as right.", true);
    default:
      // Credentials and certificates too: a rotated Secret mends them with no help from a person.
      return failed(`The write did not get through: ${error.message}`, true);
  }
}
