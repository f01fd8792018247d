import { type Login, LoginEnded } from "./login.ts";

const RETRY_MS = 15_000;

/**
 * The login, with a new token if its own is near its end. While the provider cannot be reached, the old token serves
 * for as long as it lasts. The caller must hold a lock: a provider ends a login whose refresh token is used twice.
 */
export async function renewed(login: Login): Promise<Login> {
  if (Date.now() < login.refreshAt) return login;
  try {
    if (login.refreshToken === null) throw new LoginEnded("Your sign-in has expired.");
    return await (await import("./flow.ts")).refresh(login, login.refreshToken);
  } catch (error) {
    if (Date.now() >= login.expiresAt) throw error;
    if (error instanceof LoginEnded) return { ...login, refreshToken: null, refreshAt: login.expiresAt };
    return { ...login, refreshAt: Math.min(Date.now() + RETRY_MS, login.expiresAt) };
  }
}
