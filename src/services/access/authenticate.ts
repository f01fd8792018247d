import { timingSafeEqual } from "node:crypto";
import { createReader } from "../../store/reader.ts";
import { markTokenUsed, readTokens } from "../../store/tokens.ts";
import { type Caller, systemCaller } from "../caller.ts";
import type { Backend } from "../context.ts";
import { RequestError } from "../errors.ts";
import { createOidcVerifier } from "./oidc.ts";
import { hashSecret, TOKEN_PREFIX, tokenCallerName } from "./tokens.ts";

type Dependencies = Pick<Backend, "database" | "now" | "settings" | "log">;
/** Takes the value of an Authorization header. */
export type Authenticate = (authorization: unknown) => Promise<Caller>;

const LAST_USE_PRECISION_MS = 60_000;

/** Nothing is cached, so a revocation holds from its commit on, in every process. */
export function createAuthenticator(backend: Dependencies): Authenticate {
  const { adminToken, oidc } = backend.settings;
  const adminHash = adminToken === null ? null : Buffer.from(hashSecret(adminToken));
  const verifyNamed = createNamedVerifier(backend);
  const verifyOidc = oidc && createOidcVerifier(oidc, backend);
  return async (authorization) => {
    const secret = bearerSecret(authorization);
    if (!secret) throw new RequestError("UNAUTHENTICATED", 'Send a token in the header "Authorization: Bearer TOKEN".');
    const secretHash = hashSecret(secret);
    if (adminHash && timingSafeEqual(adminHash, Buffer.from(secretHash))) return systemCaller("admin");
    if (secret.startsWith(TOKEN_PREFIX)) return verifyNamed(secretHash);
    if (verifyOidc && secret.split(".").length === 3) return verifyOidc(secret);
    throw unknownToken();
  };
}

export function bearerSecret(authorization: unknown): string | undefined {
  return typeof authorization === "string" ? /^Bearer +(\S+)$/i.exec(authorization.trim())?.[1] : undefined;
}

function unknownToken(): RequestError {
  return new RequestError("UNAUTHENTICATED", "The token is not known to this service.");
}

function createNamedVerifier({ database, now, log }: Dependencies): (secretHash: string) => Promise<Caller> {
  const read = createReader(database);
  const beingMarked = new Set<string>();
  return async (secretHash) => {
    const [token] = await readTokens(read, { secretHash, includeEnded: true });
    if (!token) throw unknownToken();
    const { id, name, role, clusterSelector, expiresAt, lastUsedAt } = token;
    if (!token.active) {
      const revoked = token.revokedAt !== null && token.revokedAt < expiresAt;
      throw new RequestError("UNAUTHENTICATED", revoked ? "The token was revoked." : "The token has expired.");
    }
    if (now() - (lastUsedAt ?? 0) > LAST_USE_PRECISION_MS && !beingMarked.has(id)) {
      beingMarked.add(id);
      // People must still be able to read the fleet while Postgres takes no writes.
      await markTokenUsed(database, id)
        .catch((error: unknown) => log.debug({ err: error }, "a token's last use was not recorded"))
        .finally(() => beingMarked.delete(id));
    }
    return { name: tokenCallerName(name), grants: [{ role, clusterSelector }], tokenId: id, expiresAt };
  };
}
