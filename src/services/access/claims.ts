import { z } from "zod";

const claimsObject = z.record(z.string(), z.unknown());

/**
 * The claim at a dotted path, such as Keycloak's `realm_access.roles`. A claim's own name may hold dots too, as
 * `https://example.com/groups` does, so the path is matched against the names that the token has.
 */
export function claimAt(claims: unknown, path: string): unknown {
  const { data } = claimsObject.safeParse(claims);
  if (data === undefined) return undefined;
  if (Object.hasOwn(data, path)) return data[path];
  return Object.entries(data)
    .filter(([name]) => path.startsWith(`${name}.`))
    .map(([name, inner]) => claimAt(inner, path.slice(name.length + 1)))
    .find((claim) => claim !== undefined);
}

/** What to tell a caller whose token is valid but matches no grant. */
export function whyNoGrant(claims: unknown, groupsClaim: string): string {
  if (claimAt(claims, groupsClaim) !== undefined)
    return `No group in the token's "${groupsClaim}" claim is in FLEETMEDIC_OIDC_GRANTS.`;
  // Microsoft Entra ID's two ways to say that the groups did not fit in the token.
  if (claimAt(claims, `_claim_names.${groupsClaim}`) !== undefined || claimAt(claims, "hasgroups") === true) {
    return (
      `The identity provider left the "${groupsClaim}" claim out of the token, as Entra ID does for someone in too many groups. ` +
      "Have it send only the groups assigned to this application, or use app roles with FLEETMEDIC_OIDC_GROUPS_CLAIM=roles."
    );
  }
  return `The token has no "${groupsClaim}" claim. Have the identity provider send it, or set FLEETMEDIC_OIDC_GROUPS_CLAIM.`;
}
