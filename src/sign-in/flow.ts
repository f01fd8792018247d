// Import this file only when it is needed: the library is large.
import { decodeJwt } from "jose/jwt/decode";
import * as oidc from "openid-client";
import { isLoopback, type Login, LoginEnded, type OidcClient } from "./login.ts";

const USUAL_SCOPES = ["profile", "email", "groups", "offline_access"];
const TIMEOUT_SECONDS = 10;
const REFRESH_AHEAD_MS = 60_000;

/** What must be remembered while the person is at the provider. */
export interface PendingLogin {
  client: OidcClient;
  redirectUri: string;
  verifier: string;
  state: string;
  nonce: string;
}

function failure({ issuer }: OidcClient, error: unknown): Error {
  if (error instanceof oidc.ResponseBodyError || error instanceof oidc.AuthorizationResponseError) {
    const reason = error.error_description ? `${error.error} (${error.error_description})` : error.error;
    return new Error(`The identity provider refused: ${reason}.`, { cause: error });
  }
  const causes = [error, error instanceof Error && error.cause].flatMap((each) =>
    each instanceof Error ? each.message : [],
  );
  return new Error(`The identity provider at ${issuer} gave no usable answer: ${causes.join(": ")}.`, { cause: error });
}

async function withProvider<Result>(
  client: OidcClient,
  work: (provider: oidc.Configuration) => Promise<Result>,
): Promise<Result> {
  try {
    const issuer = new URL(client.issuer);
    // oxlint-disable-next-line typescript/no-deprecated
    const execute = isLoopback(issuer) ? [oidc.allowInsecureRequests] : [];
    return await work(
      await oidc.discovery(issuer, client.clientId, undefined, oidc.None(), { execute, timeout: TIMEOUT_SECONDS }),
    );
  } catch (error) {
    throw failure(client, error);
  }
}

/** `prompt: "login"` makes the provider ask who is there, even if it remembers someone. */
export function beginLogin(
  client: OidcClient,
  redirectUri: string,
  prompt?: "login",
): Promise<{ url: string; pending: PendingLogin }> {
  return withProvider(client, async (provider) => {
    const [verifier, state, nonce] = [oidc.randomPKCECodeVerifier(), oidc.randomState(), oidc.randomNonce()];
    const supported = provider.serverMetadata().scopes_supported ?? [];
    const prompts = [prompt, client.parameters.prompt].filter(Boolean).join(" ");
    const url = oidc.buildAuthorizationUrl(provider, {
      ...client.parameters,
      ...(prompts && { prompt: prompts }),
      scope: client.scope ?? ["openid", ...USUAL_SCOPES.filter((scope) => supported.includes(scope))].join(" "),
      redirect_uri: redirectUri,
      code_challenge: await oidc.calculatePKCECodeChallenge(verifier),
      code_challenge_method: "S256",
      state,
      nonce,
    });
    return { url: url.href, pending: { client, redirectUri, verifier, state, nonce } };
  });
}

/** `query` is that of the address to which the provider sent the person back. */
export async function finishLogin(
  { client, redirectUri, verifier, state, nonce }: PendingLogin,
  query: string,
): Promise<Login> {
  const returned = Object.assign(new URL(redirectUri), { search: query });
  const checks = { pkceCodeVerifier: verifier, expectedState: state, expectedNonce: nonce };
  const tokens = await withProvider(client, (provider) =>
    oidc.authorizationCodeGrant(provider, returned, checks, resourceOf(client)),
  );
  return loginOf(client, tokens, null);
}

export async function refresh({ client }: Login, refreshToken: string): Promise<Login> {
  try {
    return loginOf(
      client,
      await withProvider(client, (provider) => oidc.refreshTokenGrant(provider, refreshToken, resourceOf(client))),
      refreshToken,
    );
  } catch (error) {
    const cause = error instanceof Error ? error.cause : null;
    const isRefusal = cause instanceof oidc.ResponseBodyError && cause.status < 500 && cause.status !== 429;
    throw isRefusal ? new LoginEnded("Your sign-in has expired, or was ended at the identity provider.") : error;
  }
}

/** Asks the provider to end the login. False if it has no way to, so that its refresh token lasts until it expires. */
export async function revoke({ client, refreshToken }: Login): Promise<boolean> {
  if (refreshToken === null) return true;
  return withProvider(client, async (provider) => {
    if (provider.serverMetadata().revocation_endpoint === undefined) return false;
    await oidc.tokenRevocation(provider, refreshToken, { token_type_hint: "refresh_token" });
    return true;
  });
}

/** RFC 8707 has the token requests name the resource again. */
function resourceOf({ parameters: { resource } }: OidcClient): Record<string, string> {
  return resource === undefined ? {} : { resource };
}

function loginOf(client: OidcClient, tokens: oidc.TokenEndpointResponse, earlierRefreshToken: string | null): Login {
  const token = client.token === "id" ? tokens.id_token : tokens.access_token;
  if (token?.split(".").length !== 3) {
    throw new LoginEnded(
      `The identity provider gave no ${client.token === "id" ? "ID token" : "access token that is a JWT"}, so the service could not check it.`,
    );
  }
  const now = Date.now();
  const { exp = 0, iat = now / 1000 } = decodeJwt(token);
  const lifetime = (exp - iat) * 1000;
  if (lifetime <= 0) throw new LoginEnded("The identity provider gave a token that has no expiry, or has expired.");
  return {
    client,
    token,
    refreshToken: tokens.refresh_token ?? earlierRefreshToken,
    refreshAt: now + lifetime - Math.min(REFRESH_AHEAD_MS, lifetime / 2),
    expiresAt: now + lifetime,
  };
}
