import { Signal } from "./signal.ts";
import { readStored, writeStored } from "./storage.ts";

export type Session = { kind: "signedIn"; token: string } | { kind: "signedOut"; why: string | null };

export const session = new Signal<Session>({ kind: "signedOut", why: null });

export function signIn(token: string, keep: "tab" | "device" = "tab"): void {
  writeStored("sessionStorage", "token", token);
  if (keep === "device") writeStored("localStorage", "token", token);
  session.set({ kind: "signedIn", token });
}

export function signOut(why: string | null = null): void {
  const token = currentToken();
  writeStored("sessionStorage", "token", null);
  // A link with a bad token must not sign the whole device out.
  if (why === null || readStored("localStorage", "token") === token) writeStored("localStorage", "token", null);
  session.set({ kind: "signedOut", why });
}

export function currentToken(): string | null {
  const now = session.get();
  return now.kind === "signedIn" ? now.token : null;
}

export function restoreSession(): void {
  const token = readStored("sessionStorage", "token") ?? readStored("localStorage", "token");
  if (token) session.set({ kind: "signedIn", token });
  takeTokenFromLink();
  addEventListener("hashchange", takeTokenFromLink);
}

function takeTokenFromLink(): void {
  // In a token, a plus is a plus and not a space.
  const token = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B")).get("token");
  if (token === null) return;
  history.replaceState(null, "", location.pathname + location.search);
  if (token) signIn(token);
}
