import type { PendingLogin } from "../../src/sign-in/flow.ts";
import { CONSOLE_CALLBACK_PATH, type OidcClient, SIGN_IN_PATH, type SignInOffer } from "../../src/sign-in/login.ts";
import { session, signInWith } from "./session.ts";
import { readStored, readStoredJson, writeStored } from "./storage.ts";

type Pending = PendingLogin & { returnTo: string };

/** Null where the service offers no sign-in through an identity provider. */
export async function offeredClient(): Promise<OidcClient | null> {
  const response = await fetch(SIGN_IN_PATH);
  if (!response.ok) throw new Error(`The service answered with HTTP status ${response.status}.`);
  return ((await response.json()) as SignInOffer).oidc?.console ?? null;
}

export async function goToProvider(client: OidcClient): Promise<void> {
  if (!isSecureContext) throw new Error("Signing in needs https. Open the console at its https address.");
  const { beginLogin } = await import("../../src/sign-in/flow.ts");
  const prompt = readStored("localStorage", "askAgain") === null ? undefined : "login";
  const { url, pending } = await beginLogin(client, location.origin + CONSOLE_CALLBACK_PATH, prompt);
  writeStored("sessionStorage", "pending", JSON.stringify({ ...pending, returnTo: location.href } satisfies Pending));
  if (readStored("sessionStorage", "pending") === null)
    throw new Error("Signing in needs this site to be allowed storage.");
  location.assign(url);
}

/** Finishes a sign-in if the provider has just sent the person back, and restores the page that they had asked for. */
export async function returnFromProvider(): Promise<void> {
  if (location.pathname !== CONSOLE_CALLBACK_PATH) return;
  const [pending, query] = [readStoredJson<Pending>("sessionStorage", "pending"), location.search];
  writeStored("sessionStorage", "pending", null);
  history.replaceState(null, "", pending?.returnTo ?? "/");
  try {
    if (pending === null) throw new Error("This sign-in was not started in this tab. Sign in again.");
    const { finishLogin } = await import("../../src/sign-in/flow.ts");
    signInWith(await finishLogin(pending, query));
  } catch (error) {
    // A stray link to this address must not sign anyone out.
    if (session.get().kind === "signedOut")
      session.set({ kind: "signedOut", why: error instanceof Error ? error.message : String(error) });
  }
}
