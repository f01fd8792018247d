import type { Instant, LabelSelector } from "../core/model/basics.ts";
import { createReader, type Reader } from "../store/reader.ts";
import { FLEET, type Scope } from "../store/scope.ts";
import type { Backend } from "./context.ts";
import { RequestError } from "./errors.ts";

/** Each includes those before it. */
export const ROLES = ["VIEWER", "OPERATOR", "ADMIN"] as const;
export type Role = (typeof ROLES)[number];
/** `SIGNALS` stands apart: it may send alerts, and read nothing. */
export type GrantedRole = Role | "SIGNALS";

export interface Grant {
  role: GrantedRole;
  /** Null: every cluster, and whatever concerns the whole fleet. */
  clusterSelector: LabelSelector | null;
}

export interface Caller {
  name: string;
  grants: Grant[];
  /** Set where `grants` is empty. */
  whyNoGrant?: string;
  /** Set for a named token, which may be revoked. */
  tokenId: string | null;
  expiresAt: Instant | null;
}

/** Who acts and when, for work in a transaction that someone else began. */
export type ActorContext = Pick<Backend, "now"> & { caller: Caller };
export type ReadContext = ActorContext & Pick<Backend, "database">;
/** A change also wakes other processes. */
export type ChangeContext = ReadContext & Pick<Backend, "broker">;
/** For a change that seals credentials, or tries them within what the settings allow. */
export type CredentialsContext = ChangeContext & Pick<Backend, "cipher" | "settings">;

export function systemCaller(name: string): Caller {
  return { name, grants: [{ role: "ADMIN", clusterSelector: null }], tokenId: null, expiresAt: null };
}

/** The clusters on which the caller has at least this role. */
export function scopeOf(caller: Caller, role: Role): Scope {
  const sufficient: GrantedRole[] = ROLES.slice(ROLES.indexOf(role));
  return reachOf(caller.grants.filter((grant) => sufficient.includes(grant.role)));
}

/** The clusters about which the caller may send alerts. An operator may, since it can ask for a repair outright. */
export function requireSignalScope(caller: Caller): Scope {
  const grants = caller.grants.filter(({ role }) => role !== "VIEWER");
  if (grants.length > 0) return reachOf(grants);
  throw new RequestError("FORBIDDEN", `Sending alerts needs the signals or operator role, which ${caller.name} lacks.`);
}

function reachOf(grants: Grant[]): Scope {
  const selectors = grants.flatMap(({ clusterSelector }) => clusterSelector ?? []);
  return selectors.length < grants.length ? FLEET : { kind: "selected", selectors };
}

export function requireRole(caller: Caller, role: Role): Scope {
  const scope = scopeOf(caller, role);
  if (scope.kind === "selected" && scope.selectors.length === 0) {
    const lack = `This needs the ${role.toLowerCase()} role, which ${caller.name} does not have.`;
    throw new RequestError("FORBIDDEN", caller.whyNoGrant ? `${lack} ${caller.whyNoGrant}` : lack);
  }
  return scope;
}

export function requireFleetRole(caller: Caller, role: Role): void {
  if (requireRole(caller, role).kind === "fleet") return;
  throw new RequestError(
    "FORBIDDEN",
    `This needs the ${role.toLowerCase()} role on the whole fleet, and ${caller.name} has it only on some clusters.`,
  );
}

const readers = new WeakMap<object, Reader>();

/** Each request has its own reader, so that its reads share statements and no other request's fault can fail them. */
export function readerOf(context: Pick<Backend, "database">): Reader {
  const reader = readers.get(context) ?? createReader(context.database);
  readers.set(context, reader);
  return reader;
}
