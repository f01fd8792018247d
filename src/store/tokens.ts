import type { Instant, LabelSelector } from "../core/model/basics.ts";
import { type Db, Prisma } from "./database.ts";
import { toNullableJson } from "./json.ts";
import { countRows, type Reader } from "./reader.ts";
import { allOf, type Filter, given, instantOf, newestFirst, type Slice } from "./sql.ts";

export interface NewToken {
  id: string;
  name: string;
  role: "SIGNALS" | "VIEWER" | "OPERATOR" | "ADMIN";
  clusterSelector: LabelSelector | null;
  createdBy: string;
  createdAt: Instant;
  expiresAt: Instant;
}

export interface AccessToken extends NewToken {
  active: boolean;
  lastUsedAt: Instant | null;
  revokedAt: Instant | null;
}

export type TokenFilter = Filter<{ ids: string[]; name: string; secretHash: string; includeEnded: boolean }>;

const IS_ACTIVE = Prisma.sql`(t.revoked_at IS NULL AND t.expires_at > now())`;

function matching(filter: TokenFilter): Prisma.Sql {
  return Prisma.sql`access_tokens t WHERE ${allOf(
    filter.includeEnded ? null : IS_ACTIVE,
    given(filter.ids, (ids) => Prisma.sql`t.id = ANY(${ids}::uuid[])`),
    given(filter.name, (name) => Prisma.sql`t.name = ${name}`),
    given(filter.secretHash, (hash) => Prisma.sql`t.secret_hash = ${hash}`),
  )}`;
}

/** Newest first. */
export function readTokens(read: Reader, filter: TokenFilter, slice?: Slice): Promise<AccessToken[]> {
  return read(Prisma.sql`
    SELECT t.id, t.name, t.role, t.cluster_selector AS "clusterSelector", t.created_by AS "createdBy",
      ${IS_ACTIVE} AS active, ${instantOf("t.created_at")} AS "createdAt", ${instantOf("t.expires_at")} AS "expiresAt",
      ${instantOf("t.last_used_at")} AS "lastUsedAt", ${instantOf("t.revoked_at")} AS "revokedAt"
    FROM ${matching(filter)} ${newestFirst("t.created_at", "t.id", slice)}`);
}

export function countTokens(read: Reader, filter: TokenFilter): Promise<number> {
  return countRows(read, matching(filter));
}

/** False if an active token has the name. An expired one gives its name up. */
export async function insertToken(tx: Db, token: NewToken, secretHash: string): Promise<boolean> {
  await tx.$executeRaw`
    UPDATE access_tokens SET revoked_at = now() WHERE name = ${token.name} AND revoked_at IS NULL AND expires_at <= now()`;
  const data = {
    ...token,
    secretHash,
    clusterSelector: toNullableJson(token.clusterSelector),
    createdAt: new Date(token.createdAt),
    expiresAt: new Date(token.expiresAt),
  };
  return (await tx.accessToken.createMany({ data, skipDuplicates: true })).count === 1;
}

/** The token's id, or null if no active one has the name. */
export async function markTokenRevoked(tx: Db, name: string): Promise<string | null> {
  const [row] = await tx.$queryRaw<{ id: string }[]>`
    UPDATE access_tokens t SET revoked_at = now() WHERE t.name = ${name} AND ${IS_ACTIVE} RETURNING t.id::text`;
  return row?.id ?? null;
}

export async function markTokenUsed(db: Db, id: string): Promise<void> {
  await db.$executeRaw`UPDATE access_tokens SET last_used_at = now() WHERE id = ${id}::uuid`;
}
