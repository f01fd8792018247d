import { createRemoteJWKSet, errors, type JWTPayload, type JWTVerifyGetKey, jwtVerify } from "jose";
import { z } from "zod";
import { formatSelector } from "../../core/selector.ts";
import { parseSelector } from "../../manifests/selector-text.ts";
import type { OidcGrant, OidcSettings } from "../../runtime/settings.ts";
import { StartupError } from "../../runtime/startup-error.ts";
import type { Caller, Grant } from "../caller.ts";
import type { Backend } from "../context.ts";
import { RequestError } from "../errors.ts";
import { isStorable } from "../inputs.ts";

// Asymmetric only: with a shared-secret algorithm, a published key could sign tokens.
const ALGORITHMS = [
  "RS256",
  "RS384",
  "RS512",
  "PS256",
  "PS384",
  "PS512",
  "ES256",
  "ES384",
  "ES512",
  "EdDSA",
  "Ed25519",
];
const CLOCK_TOLERANCE_SECONDS = 30;
const FETCH_TIMEOUT_MS = 5000;
const RETRY_DISCOVERY_MS = 1000;

const discoveryDocument = z.object({ issuer: z.string(), jwks_uri: z.url({ protocol: /^https?$/ }) });

/** The issuer is first asked when a token needs it, so that its being down does not stop start-up. */
export function createOidcVerifier(settings: OidcSettings, { log, now }: Backend): (token: string) => Promise<Caller> {
  const grants = settings.grants.map((grant) => ({ group: grant.group, grant: grantOf(grant) }));
  let keys: Promise<JWTVerifyGetKey> | null = null;
  const discover = (): Promise<JWTVerifyGetKey> =>
    findKeys(settings).catch((error: unknown) => {
      setTimeout(() => (keys = null), RETRY_DISCOVERY_MS).unref();
      throw error;
    });

  const keyFor: JWTVerifyGetKey = async (header, token) => {
    try {
      keys ??= discover();
      return await (await keys)(header, token);
    } catch (error) {
      if (error instanceof errors.JWKSNoMatchingKey || error instanceof errors.JWKSMultipleMatchingKeys) throw error;
      log.warn({ err: error }, "the OIDC issuer's keys could not be read");
      throw new RequestError(
        "UNAVAILABLE",
        "The identity provider's keys cannot be read, so the token cannot be checked.",
      );
    }
  };

  return async (token) => {
    const { payload } = await jwtVerify(token, keyFor, {
      issuer: settings.issuer,
      audience: settings.audience,
      algorithms: ALGORITHMS,
      requiredClaims: ["exp"],
      clockTolerance: CLOCK_TOLERANCE_SECONDS,
      currentDate: new Date(now()),
    }).catch((error: unknown) => {
      throw error instanceof RequestError ? error : rejected(error instanceof Error ? error.message : String(error));
    });
    const groups: unknown[] = [payload[settings.groupsClaim]].flat();
    return {
      name: `oidc:${usernameOf(payload, settings.usernameClaim)}`,
      grants: grants.filter(({ group }) => groups.includes(group)).map(({ grant }) => grant),
      tokenId: null,
      expiresAt: Math.min((payload.exp ?? 0) + CLOCK_TOLERANCE_SECONDS, 2 ** 33) * 1000,
    };
  };
}

function rejected(cause: string): RequestError {
  return new RequestError("UNAUTHENTICATED", `The token is not valid: ${cause}.`);
}

function usernameOf(payload: JWTPayload, claim: string): string {
  const name = payload[claim];
  if (typeof name !== "string" || name === "" || name.length > 256 || !isStorable(name))
    throw rejected(`it has no usable "${claim}" claim`);
  // Anybody can type another's address, and it would stand in the audit log.
  if (claim === "email" && payload.email_verified === false) throw rejected("its email address is not verified");
  return name;
}

function grantOf({ group, role, clusterSelector }: OidcGrant): Grant {
  if (clusterSelector === null) return { role, clusterSelector: null };
  const parsed = parseSelector(clusterSelector);
  if (parsed.kind === "valid" && formatSelector(parsed.selector) !== "")
    return { role, clusterSelector: parsed.selector };
  const problem = parsed.kind === "valid" ? "It is empty." : parsed.message;
  throw new StartupError(`FLEETMEDIC_OIDC_GRANTS: the clusterSelector of group ${group} is not valid. ${problem}`);
}

async function findKeys(settings: OidcSettings): Promise<JWTVerifyGetKey> {
  const url = settings.jwksUrl ?? (await discoverKeysUrl(settings.issuer));
  return createRemoteJWKSet(new URL(url), { timeoutDuration: FETCH_TIMEOUT_MS });
}

async function discoverKeysUrl(issuer: string): Promise<string> {
  const response = await fetch(`${issuer.replace(/\/$/, "")}/.well-known/openid-configuration`, {
    redirect: "error",
    signal: AbortSignal.timeout(FETCH_TIMEOUT_MS),
  });
  if (!response.ok) throw new Error(`The issuer's discovery document answered ${response.status}.`);
  const document = discoveryDocument.parse(await response.json());
  if (document.issuer !== issuer)
    throw new Error(`The discovery document is that of ${document.issuer}, not ${issuer}.`);
  const keys = new URL(document.jwks_uri);
  if (keys.protocol !== "https:" && keys.origin !== new URL(issuer).origin)
    throw new Error("The issuer's keys are not served over https.");
  return document.jwks_uri;
}
