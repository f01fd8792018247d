import { isRecord } from "../core/json.ts";
import { ForbiddenAddressError } from "./address.ts";

export type KubeErrorKind =
  | "kubeconfig"
  | "address"
  | "timeout"
  | "certificate"
  | "credentials"
  | "permission"
  | "notFound"
  | "conflict"
  | "expired"
  | "invalid"
  | "throttled"
  | "server"
  | "protocol"
  | "tooLarge"
  | "aborted";

/** One of the `causes` in a Status, such as the disruption budget that refuses an eviction. */
export interface StatusCause {
  reason: string;
  message: string;
}

interface Details {
  causes?: StatusCause[];
  status?: number;
  reason?: string | null;
  objectName?: string | null;
  retryAfterMs?: number | null;
  retryable?: boolean;
}

const TRANSIENT: readonly KubeErrorKind[] = ["address", "timeout", "throttled", "server", "protocol"];

/** Messages are shown to users and logged, so they never hold a credential. */
export class KubeError extends Error {
  override readonly name = "KubeError";
  readonly kind: KubeErrorKind;
  readonly status: number | null;
  /** The `reason` of Kubernetes' Status object, such as AlreadyExists. */
  readonly reason: string | null;
  /** The object that the Status is about. */
  readonly objectName: string | null;
  readonly causes: StatusCause[];
  readonly retryAfterMs: number | null;
  /** Whether the same request may succeed later with nothing changed on our side. */
  readonly retryable: boolean;

  constructor(kind: KubeErrorKind, message: string, details: Details = {}) {
    super(message);
    this.kind = kind;
    this.status = details.status ?? null;
    this.reason = details.reason ?? null;
    this.objectName = details.objectName ?? null;
    this.causes = details.causes ?? [];
    this.retryAfterMs = details.retryAfterMs ?? null;
    this.retryable = details.retryable ?? TRANSIENT.includes(kind);
  }
}

export function isKubeError(error: unknown, ...kinds: KubeErrorKind[]): error is KubeError {
  return error instanceof KubeError && (kinds.length === 0 || kinds.includes(error.kind));
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function codeOf(error: unknown): string {
  return isRecord(error) && typeof error.code === "string" ? error.code : "unknown error";
}

export function asKubeError(error: unknown, kind: KubeErrorKind): KubeError {
  return error instanceof KubeError ? error : new KubeError(kind, messageOf(error));
}

export function abortedError(): KubeError {
  return new KubeError("aborted", "the request was cancelled");
}

const KIND_OF_STATUS: Readonly<Record<number, KubeErrorKind>> = {
  401: "credentials",
  403: "permission",
  404: "notFound",
  408: "timeout",
  409: "conflict",
  410: "expired",
  429: "throttled",
};
const MAX_MESSAGE_LENGTH = 500;
const MAX_RETRY_AFTER_SECONDS = 300;

/** Only a Kubernetes Status is quoted: any other body may be a proxy's page that echoes our headers. */
export function errorFromStatus(status: number, body: unknown, retryAfter?: string): KubeError {
  const object = isRecord(body) && body.kind === "Status" ? body : null;
  const details = {
    status,
    reason: typeof object?.reason === "string" ? object.reason : null,
    objectName: isRecord(object?.details) && typeof object.details.name === "string" ? object.details.name : null,
    causes: causesIn(object?.details),
    retryAfterMs: retryDelay(retryAfter, object?.details),
  };
  if (status >= 300 && status < 400) {
    const message = `the server answered with a redirect (HTTP ${status}), which is never followed`;
    return new KubeError("address", message, { ...details, retryable: false });
  }
  const kind = KIND_OF_STATUS[status] ?? (status >= 500 ? "server" : "invalid");
  if (kind === "credentials") return new KubeError(kind, "the server refused the credentials (HTTP 401)", details);
  const said = typeof object?.message === "string" ? object.message.slice(0, MAX_MESSAGE_LENGTH) : "";
  return new KubeError(kind, said ? `${said} (HTTP ${status})` : `the server answered HTTP ${status}`, details);
}

function causesIn(details: unknown): StatusCause[] {
  const causes: unknown[] = isRecord(details) && Array.isArray(details.causes) ? details.causes : [];
  return causes.flatMap((cause) =>
    isRecord(cause) && typeof cause.reason === "string" && typeof cause.message === "string"
      ? { reason: cause.reason, message: cause.message.slice(0, MAX_MESSAGE_LENGTH) }
      : [],
  );
}

function retryDelay(header: string | undefined, details: unknown): number | null {
  const inBody = isRecord(details) ? details.retryAfterSeconds : undefined;
  const given = header ?? inBody;
  if (typeof given !== "string" && typeof given !== "number") return null;
  const seconds = /^\d+$/.test(String(given)) ? Number(given) : (Date.parse(String(given)) - Date.now()) / 1000;
  return seconds > 0 ? Math.min(seconds, MAX_RETRY_AFTER_SECONDS) * 1000 : null;
}

const NETWORK_PROBLEMS: Readonly<Record<string, string>> = {
  ECONNREFUSED: "the connection was refused",
  ECONNRESET: "the connection was reset",
  UND_ERR_SOCKET: "the connection was reset",
  UND_ERR_RES_CONTENT_LENGTH_MISMATCH: "the answer is not as long as it says",
  UND_ERR_PRX_CONN: "the proxy closed the connection",
  EPIPE: "the connection was reset",
  ENOTFOUND: "the name does not resolve",
  EAI_AGAIN: "the name could not be resolved",
  EHOSTUNREACH: "there is no route to the host",
  ENETUNREACH: "there is no route to the network",
  ETIMEDOUT: "the connection timed out",
  EPROTO: "it does not speak TLS",
  ERR_SSL_WRONG_VERSION_NUMBER: "it does not speak TLS",
  EMFILE: "this process has too many open files",
};
const CLIENT_CERTIFICATE_REFUSED = /alert[ _](bad[ _]certificate|certificate[ _]|unknown[ _]ca)/i;
const SERVER_CERTIFICATE_REFUSED = /CERT|SELF_SIGNED|UNABLE_TO_|INVALID_CA|INVALID_PURPOSE|PATH_LENGTH/;

export function errorFromNetwork(error: Error, host: string): KubeError {
  if (error instanceof KubeError) return error;
  if (error instanceof ForbiddenAddressError) return new KubeError("address", error.message, { retryable: false });
  if (error.name === "HTTPParserError" || error.name === "HeadersOverflowError") {
    return new KubeError("protocol", `the answer of ${host} is not HTTP`);
  }
  const code = codeOf(error);
  if (code === "UND_ERR_CONNECT_TIMEOUT" || code === "UND_ERR_HEADERS_TIMEOUT") {
    return new KubeError("timeout", `${host} did not answer for 10 s`);
  }
  if (code === "UND_ERR_ABORTED") return new KubeError("address", `cannot reach ${host}: ${error.message}`);
  if (code === "UND_ERR_INVALID_ARG") return new KubeError("invalid", `the request cannot be sent: ${error.message}`);
  if (CLIENT_CERTIFICATE_REFUSED.test(error.message)) {
    return new KubeError("credentials", `${host} refused the client certificate`);
  }
  if (SERVER_CERTIFICATE_REFUSED.test(code)) {
    return new KubeError("certificate", `the certificate of ${host} is not trusted: ${error.message}`);
  }
  return new KubeError("address", `cannot reach ${host}: ${NETWORK_PROBLEMS[code] ?? code}`);
}
