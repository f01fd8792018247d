import { type JWTPayload, jwtVerify } from "jose";
import { formatSelector } from "../../core/selector.ts";
import { parseSelector } from "../../manifests/selector-text.ts";
import type { OidcGrant, OidcSettings } from "../../config/settings.ts";
import { StartupError } from "../../config/startup-error.ts";
import type { Caller, Grant } from "../caller.ts";
import type { Backend } from "../context.ts";
import { RequestError } from "../errors.ts";
import { isStorable } from "../inputs.ts";
import { claimAt, whyNoGrant } from "./claims.ts";
import { createIssuerKeys } from "./issuer-keys.ts";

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

export function createOidcVerifier(
  settings: OidcSettings,
  backend: Pick<Backend, "database" | "log" | "now">,
): (token: string) => Promise<Caller> {
  const grants = settings.grants.map((grant) => ({ group: grant.group, grant: grantOf(grant) }));
  const keyFor = createIssuerKeys(settings, backend);

  return async (token) => {
    const { payload } = await jwtVerify(token, keyFor, {
      issuer: settings.issuer,
      audience: settings.audience,
      algorithms: ALGORITHMS,
      requiredClaims: ["exp"],
      clockTolerance: CLOCK_TOLERANCE_SECONDS,
      currentDate: new Date(backend.now()),
    }).catch((error: unknown) => {
      throw error instanceof RequestError ? error : rejected(error instanceof Error ? error.message : String(error));
    });
    const groups: unknown[] = [claimAt(payload, settings.groupsClaim)].flat();
    const granted = grants.filter(({ group }) => groups.includes(group)).map(({ grant }) => grant);
    return {
      name: `oidc:${usernameOf(payload, settings.usernameClaim)}`,
      grants: granted,
      ...(granted.length === 0 && { whyNoGrant: whyNoGrant(payload, settings.groupsClaim) }),
      tokenId: null,
      expiresAt: Math.min((payload.exp ?? 0) + CLOCK_TOLERANCE_SECONDS, 2 ** 33) * 1000,
    };
  };
}

function rejected(cause: string): RequestError {
  return new RequestError("UNAUTHENTICATED", `The token is not valid: ${cause}.`);
}

function usernameOf(payload: JWTPayload, claim: string): string {
  const name = claimAt(payload, claim);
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
