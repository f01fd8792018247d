import type { IncomingMessage, ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import type Provider from "oidc-provider";

// The part of the test provider at which people sign in. Whoever types a name is that person.

const GROUPS = { ada: ["admins"], vic: ["viewers"] };

export const GRANTS = JSON.stringify([
  { group: "admins", role: "admin" },
  { group: "viewers", role: "viewer" },
]);

export const groupsOf = (name: string): string[] => GROUPS[name] ?? [];

/** The first is the service's audience, so its ID tokens serve. The second needs access tokens. */
export const PUBLIC_CLIENTS = ["fleetmedic", "fleetmedic-apps"].map((id) => ({
  client_id: id,
  // For a native client, a redirect to loopback may have any port.
  application_type: "native" as const,
  token_endpoint_auth_method: "none" as const,
  grant_types: ["authorization_code", "refresh_token"],
  redirect_uris: ["http://127.0.0.1/callback", "http://127.0.0.1/signed-in"],
}));

const FORM = `<!doctype html><link rel="icon" href="data:,"><form method="post"><label>Name <input name="name"></label><button>Continue</button></form>`;

/** Asks who is there, and consents for them. The name "nobody" declines. */
export async function interact(provider: Provider, request: IncomingMessage, response: ServerResponse) {
  const { prompt, params, session } = await provider.interactionDetails(request, response);
  if (prompt.name === "login" && request.method === "GET")
    return void response.setHeader("content-type", "text/html").end(FORM);
  const accountId = prompt.name === "login" ? new URLSearchParams(await text(request)).get("name") : session.accountId;
  if (accountId === "nobody") return provider.interactionFinished(request, response, { error: "access_denied" });
  if (prompt.name === "login") return provider.interactionFinished(request, response, { login: { accountId } });
  const grant = new provider.Grant({ accountId, clientId: String(params.client_id) });
  grant.addOIDCScope(String(params.scope));
  grant.addResourceScope("urn:fleetmedic", "");
  return provider.interactionFinished(request, response, { consent: { grantId: await grant.save() } });
}

/** Goes through the provider's pages as a browser would, and gives the address to which it sends the person back. */
export async function signInAt(address: string, name: string) {
  const cookies = new Map<string, string>();
  let [url, body] = [new URL(address), undefined as URLSearchParams | undefined];
  const { origin } = url;
  for (let hops = 0; hops < 20 && url.origin === origin; hops++) {
    const headers = { cookie: [...cookies.values()].join("; ") };
    const response = await fetch(url, { method: body ? "POST" : "GET", body, headers, redirect: "manual" });
    for (const [pair] of response.headers.getSetCookie().map((each) => each.split(";")))
      cookies.set(pair.split("=")[0], pair);
    const [next, page] = [response.headers.get("location"), await response.text()];
    if (next === null && !response.ok) throw new Error(page);
    [url, body] = next === null ? [url, new URLSearchParams({ name })] : [new URL(next, url), undefined];
  }
  return url.href;
}
