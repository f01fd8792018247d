import { createHash, randomBytes, randomUUID } from "node:crypto";
import type { LabelSelector } from "../../core/model/basics.ts";
import { formatSelector } from "../../core/selector.ts";
import { createReader } from "../../store/reader.ts";
import { expireSignalsOf } from "../../store/signals/records.ts";
import type { Filter } from "../../store/sql.ts";
import {
  type AccessToken,
  countTokens,
  insertToken,
  markTokenRevoked,
  readTokens,
  type TokenFilter,
} from "../../store/tokens.ts";
import {
  type ChangeContext,
  type ReadContext,
  readerOf,
  requireFleetRole,
  type GrantedRole,
  scopeOf,
} from "../caller.ts";
import { type ChangeOptions, change } from "../change.ts";
import { refusal } from "../errors.ts";
import { optionalText, requireName } from "../inputs.ts";
import { type Page, type PageArguments, readPage, timeKey } from "../paging.ts";

export type TokenInput = { name: string; role: GrantedRole } & Filter<{
  clusterSelector: LabelSelector;
  durationSeconds: number;
  reason: string;
}>;

/** Lets secret scanners, and the service, tell a named token from any other. */
export const TOKEN_PREFIX = "fleetmedic_";

const DAY_SECONDS = 24 * 3600;
const DEFAULT_SECONDS = 90 * DAY_SECONDS;
const MAX_SECONDS = 3653 * DAY_SECONDS;

/** A secret is 256 random bits, so a slow hash would add nothing. */
export function hashSecret(secret: string): string {
  return createHash("sha256").update(secret).digest("hex");
}

export function tokenCallerName(name: string): string {
  return `token:${name}`;
}

export function pageTokens(context: ReadContext, filter: TokenFilter, page: PageArguments): Promise<Page<AccessToken>> {
  requireFleetRole(context.caller, "ADMIN");
  const read = readerOf(context);
  return readPage(page, {
    key: timeKey,
    keyOf: ({ createdAt, id }) => [createdAt, id],
    read: (before, limit) => readTokens(read, filter, { before, limit }),
    count: () => countTokens(read, filter),
  });
}

export async function findToken(context: ReadContext, id: string): Promise<AccessToken | null> {
  if (scopeOf(context.caller, "ADMIN").kind !== "fleet") return null;
  return (await pageTokens(context, { ids: [id], includeEnded: true }, {})).nodes[0] ?? null;
}

export function createToken(
  context: ChangeContext,
  input: TokenInput,
): Promise<{ accessToken: AccessToken; secret: string }> {
  requireFleetRole(context.caller, "ADMIN");
  // No idempotency key: the result that it keeps would hold the secret.
  return change(context, "tokenCreate", {}, async (tx, effects) => {
    const { role, clusterSelector = null } = input;
    const name = requireName(input.name, "name");
    const seconds = input.durationSeconds ?? DEFAULT_SECONDS;
    if (seconds < 1 || seconds > MAX_SECONDS)
      throw refusal("INVALID", "durationSeconds", "A token lasts from a second to ten years.");
    const selectorText = clusterSelector && formatSelector(clusterSelector);
    if (selectorText === "")
      throw refusal("INVALID", "clusterSelector", "The selector is empty. Leave it out to grant the whole fleet.");

    const createdAt = context.now();
    const token = {
      id: randomUUID(),
      name,
      role,
      clusterSelector,
      createdBy: context.caller.name,
      createdAt,
      expiresAt: createdAt + seconds * 1000,
    };
    const secret = TOKEN_PREFIX + randomBytes(32).toString("base64url");
    if (!(await insertToken(tx, token, hashSecret(secret))))
      throw refusal("ALREADY_EXISTS", "name", `An active token is named ${name}.`);
    const details = { role, clusterSelector: selectorText, expiresAt: new Date(token.expiresAt).toISOString() };
    effects.audit({ subject: `token/${name}`, reason: optionalText(input.reason, "reason"), details });
    return { accessToken: { ...token, active: true, lastUsedAt: null, revokedAt: null }, secret };
  });
}

export function revokeToken(
  context: ChangeContext,
  input: ChangeOptions & { name: string; reason?: string | null },
): Promise<AccessToken | null> {
  requireFleetRole(context.caller, "ADMIN");
  return change(context, "tokenRevoke", input, async (tx, effects) => {
    const id = await markTokenRevoked(tx, input.name);
    if (id === null) throw refusal("NOT_FOUND", "name", `No active token is named ${input.name}.`);
    effects.audit({ subject: `token/${input.name}`, reason: optionalText(input.reason, "reason") });
    await expireSignalsOf(tx, tokenCallerName(input.name), context.now());
    effects.wake("access");
    return (await readTokens(createReader(tx), { ids: [id], includeEnded: true }))[0] ?? null;
  });
}
