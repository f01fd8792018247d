import type { FastifyInstance } from "fastify";
import type { OidcSettings } from "../../src/config/settings.ts";
import { type OidcClient, SIGN_IN_PATH, type SignInOffer } from "../../src/sign-in/login.ts";

function offerOf(oidc: OidcSettings | null): SignInOffer {
  if (!oidc?.signIn) return { oidc: null };
  const { issuer, audience, signIn } = oidc;
  const client = (clientId: string): OidcClient => ({
    issuer,
    clientId,
    scope: signIn.scope,
    parameters: signIn.parameters,
    // An ID token's audience is always the client.
    token: clientId === audience ? "id" : "access",
  });
  return { oidc: { console: client(signIn.clientId), cli: client(signIn.cliClientId) } };
}

/** Tells the console and the CLI where people sign in. A public client has no secret, so this needs no token. */
export function serveSignIn(app: FastifyInstance, oidc: OidcSettings | null): void {
  const offer = offerOf(oidc);
  app.get(SIGN_IN_PATH, async () => offer);
}

/** The hosts that the console calls to sign in. */
export function signInOrigins(oidc: OidcSettings | null): string[] {
  return oidc?.signIn ? [oidc.issuer, ...oidc.signIn.otherOrigins].map((url) => new URL(url).origin) : [];
}
