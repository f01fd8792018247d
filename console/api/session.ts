import { type Login, LoginEnded } from "../../src/sign-in/login.ts";
import { renewed } from "../../src/sign-in/renew.ts";
import { Signal } from "./signal.ts";
import { readStored, readStoredJson, writeStored } from "./storage.ts";

// Kept in localStorage, where every tab sees it:
//   login   a sign-in through the identity provider. Tabs share it, since its refresh token may be used only once.
//   token   a pasted token that stays on the device.
//   period  names the time between two sign-outs. A token that one tab keeps to itself lasts only for its period, so
//           signing out reaches a tab even if the browser has put it to sleep.

/** `id` changes with the person, and not with each renewal of their token. */
export type Session = { kind: "signedIn"; id: string } | { kind: "signedOut"; why: string | null };

type StoredLogin = Login & { id: string };
/** A pasted token is its own id. */
type Credential = { kind: "token"; id: string; period: string | null } | { kind: "login"; id: string };

const SPENT_LOCK_MS = 60_000;

export const session = new Signal<Session>({ kind: "signedOut", why: null });
let credential: Credential | null = null;

const storedLogin = (): StoredLogin | null => readStoredJson<StoredLogin>("localStorage", "login");

function begin(next: Credential): void {
  credential = next;
  session.set({ kind: "signedIn", id: next.id });
}

function end(why: string | null): void {
  credential = null;
  for (const key of ["token", "period"]) writeStored("sessionStorage", key, null);
  session.set({ kind: "signedOut", why });
}

function beginWithToken(token: string): void {
  if (readStored("localStorage", "period") === null) writeStored("localStorage", "period", `${Date.now()}`);
  const period = readStored("localStorage", "period");
  writeStored("sessionStorage", "token", token);
  writeStored("sessionStorage", "period", period);
  begin({ kind: "token", id: token, period });
}

export function signIn(token: string, keep: "tab" | "device" = "tab"): void {
  if (keep === "device") writeStored("localStorage", "token", token);
  beginWithToken(token);
}

export function signInWith(login: Login): void {
  const id = crypto.randomUUID();
  keepLogin({ ...login, id });
  writeStored("localStorage", "askAgain", null);
  for (const area of ["sessionStorage", "localStorage"] as const) writeStored(area, "token", null);
  begin({ kind: "login", id });
}

/** A person's signing out, which ends the sign-in of every tab. */
export function signOut(): void {
  const login = storedLogin();
  for (const key of ["login", "token", "period"]) writeStored("localStorage", key, null);
  end(null);
  if (login === null) return;
  // Otherwise the provider, which still remembers them, would let whoever comes next straight back in.
  writeStored("localStorage", "askAgain", "true");
  import("../../src/sign-in/flow.ts")
    .then(({ revoke }) => revoke(login))
    .catch((error: unknown) => console.warn("The identity provider was not told of the sign-out.", error));
}

/** Ends one sign-in that the service or the provider refused. A link with a bad token must not sign the device out. */
export function refuse(id: string, why: string): void {
  if (credential?.id !== id) return;
  if (readStored("localStorage", "token") === id) writeStored("localStorage", "token", null);
  if (storedLogin()?.id === id) writeStored("localStorage", "login", null);
  end(why);
}

function followOtherTabs(): void {
  if (credential === null) return;
  const login = storedLogin();
  const lasts =
    credential.kind === "login"
      ? login?.id === credential.id
      : readStored("localStorage", "period") === credential.period;
  if (lasts) return;
  if (credential.kind === "login" && login !== null) begin({ kind: "login", id: login.id });
  else end("Your sign-in was ended in another tab.");
}

/** The token to send now, renewed if it is near its end. Null: nobody is signed in. */
export async function currentToken(): Promise<{ id: string; token: string } | null> {
  for (;;) {
    followOtherTabs();
    if (credential === null) return null;
    const { kind, id } = credential;
    const login = kind === "login" ? storedLogin() : null;
    if (login === null) return kind === "token" ? { id, token: id } : null;
    if (Date.now() < login.refreshAt) return { id, token: login.token };
    await renewOnce(login).catch((error: unknown) => {
      if (!(error instanceof LoginEnded)) throw error;
      refuse(id, error.message);
    });
  }
}

const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Renews the login, or waits a moment if another request or tab is doing so. What one tab stores reaches the others
 * a little later, so the lock on a spent refresh token is kept until they cannot be seeing that token any more.
 */
function renewOnce(stored: StoredLogin): Promise<void> {
  const name = `fleetmedic.login.${stored.refreshToken}`;
  return new Promise((resolve, reject) => {
    const work = async (lock: Lock | null): Promise<void> => {
      if (lock === null) return pause(50).then(resolve);
      const login = await renewed(stored);
      // Someone may have signed out while the provider was answering.
      if (storedLogin()?.id === stored.id) keepLogin({ ...login, id: stored.id });
      resolve();
      if (login.refreshToken !== stored.refreshToken) await pause(SPENT_LOCK_MS);
    };
    navigator.locks.request(name, { ifAvailable: true }, work).catch(reject);
  });
}

/** A login that could not be stored would be renewed again and again with a spent token. */
function keepLogin(login: StoredLogin): void {
  writeStored("localStorage", "login", JSON.stringify(login));
  if (storedLogin()?.refreshAt !== login.refreshAt)
    throw new LoginEnded("The browser has no room to store your sign-in.");
}

export function restoreSession(): void {
  const period = readStored("sessionStorage", "period");
  const own = period !== null && period === readStored("localStorage", "period");
  const [tabToken, login] = [own ? readStored("sessionStorage", "token") : null, storedLogin()];
  const token = tabToken ?? (login ? null : readStored("localStorage", "token"));
  if (token) beginWithToken(token);
  else if (login) begin({ kind: "login", id: login.id });
  else end(null);
  takeTokenFromLink();
  addEventListener("hashchange", takeTokenFromLink);
  for (const event of ["storage", "pageshow", "focus"]) addEventListener(event, followOtherTabs);
}

function takeTokenFromLink(): void {
  // In a token, a plus is a plus and not a space.
  const token = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B")).get("token");
  if (token === null) return;
  history.replaceState(null, "", location.pathname + location.search);
  if (token) signIn(token);
}
