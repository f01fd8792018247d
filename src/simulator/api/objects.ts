export type Json = Record<string, unknown>;

export interface Metadata extends Json {
  name: string;
  namespace?: string;
  uid?: string;
  resourceVersion?: string;
  generation?: number;
  creationTimestamp?: string;
  deletionTimestamp?: string;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  finalizers?: string[];
}

export interface KubeCondition extends Json {
  type: string;
  status: string;
}

/** Never changed in place: the change log and open list pages hold earlier versions. */
export interface KubeObject extends Json {
  apiVersion: string;
  kind: string;
  metadata: Metadata;
  spec?: Json;
  status?: Json & { conditions?: KubeCondition[] };
}

export interface Resource {
  apiVersion: string;
  kind: string;
  plural: string;
  namespaced: boolean;
  /** A custom resource, which refuses strategic merge patches. */
  custom: boolean;
}

export function resourceOf(apiVersion: string, kind: string): Resource {
  const lower = kind.toLowerCase();
  return {
    apiVersion,
    kind,
    plural: lower.endsWith("s") ? `${lower}es` : `${lower}s`,
    namespaced: kind !== "Node" && kind !== "Namespace",
    custom: apiVersion !== "v1" && !apiVersion.startsWith("events.k8s.io/"),
  };
}

/** A fleet is made within seconds, so its million times can share a few strings. */
let latest = { second: Number.NaN, text: "" };

export function timestamp(at: number): string {
  const second = Math.floor(at / 1000);
  if (second !== latest.second) latest = { second, text: `${new Date(at).toISOString().slice(0, 19)}Z` };
  return latest.text;
}

export function conditionOf(object: KubeObject | undefined, type: string): KubeCondition | undefined {
  return object?.status?.conditions?.find((condition) => condition.type === type);
}

const REASONS: Readonly<Record<number, string>> = {
  400: "BadRequest",
  401: "Unauthorized",
  403: "Forbidden",
  404: "NotFound",
  405: "MethodNotAllowed",
  409: "Conflict",
  410: "Expired",
  413: "RequestEntityTooLarge",
  415: "UnsupportedMediaType",
  422: "Invalid",
  429: "TooManyRequests",
  503: "ServiceUnavailable",
};

/** An answer of kind Status. */
export class StatusError extends Error {
  readonly code: number;
  readonly status: Json;

  constructor(code: number, message: string, extra: Json = {}) {
    super(message);
    this.code = code;
    const reason = REASONS[code] ?? "InternalError";
    this.status = {
      kind: "Status",
      apiVersion: "v1",
      metadata: {},
      status: "Failure",
      message,
      reason,
      code,
      ...extra,
    };
  }
}

export function notFound({ plural }: Resource, name: string): StatusError {
  return new StatusError(404, `${plural} "${name}" not found`, { details: { name, kind: plural } });
}
