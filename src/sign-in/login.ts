// What the console and the CLI share of signing in with OpenID Connect. It runs in browsers and in Node.

/** Where a service says how people sign in to it. It needs no token. */
export const SIGN_IN_PATH = "/sign-in.json";
export const CONSOLE_CALLBACK_PATH = "/signed-in";

/** One public client of an identity provider. */
export interface OidcClient {
  issuer: string;
  clientId: string;
  /** Null: `openid`, and those of the usual scopes that the provider lists. */
  scope: string | null;
  /** More parameters of the authorization request, such as Auth0's `audience`. */
  parameters: Record<string, string>;
  /** Which of the provider's tokens has the service as its audience. */
  token: "id" | "access";
}

export interface SignInOffer {
  oidc: Record<"console" | "cli", OidcClient> | null;
}

/** Times are by this machine's clock, counted from the token's arrival, so that a wrong clock does not matter. */
export interface Login {
  client: OidcClient;
  token: string;
  refreshToken: string | null;
  refreshAt: number;
  expiresAt: number;
}

/** Only signing in again can help. */
export class LoginEnded extends Error {}

export function isLoopback({ hostname }: URL): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
}
