import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import { createServer as createTlsServer, type ServerOptions } from "node:https";
import type { AddressInfo } from "node:net";
import { exportJWK, generateKeyPair } from "jose";
import Provider from "oidc-provider";
import { onCleanup } from "./cleanup.ts";
import { groupsOf, interact, PUBLIC_CLIENTS } from "./oidc-people.ts";
import { proxied } from "./proxy.ts";

const AUDIENCE = "fleetmedic";
const CLIENT = { client_id: "tester", client_secret: "secret" };

async function newProvider(url: string, claims: () => Record<string, unknown>) {
  const { privateKey } = await generateKeyPair("RS256", { extractable: true });
  const provider = new Provider(url, {
    jwks: { keys: [{ ...(await exportJWK(privateKey)), kid: randomUUID() }] },
    clients: [
      { ...CLIENT, grant_types: ["client_credentials"], redirect_uris: [], response_types: [] },
      ...PUBLIC_CLIENTS,
    ],
    cookies: { keys: [randomUUID()] },
    ttl: {
      ClientCredentials: 7 * 86_400,
      AccessToken: 3600,
      IdToken: 3600,
      RefreshToken: 86_400,
      Grant: 86_400,
      Session: 86_400,
      Interaction: 3600,
    },
    extraTokenClaims: (_, token) => ("accountId" in token ? { groups: groupsOf(token.accountId) } : claims()),
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, groups: groupsOf(sub) }) }),
    claims: { openid: ["sub"], groups: ["groups"] },
    conformIdTokenClaims: false,
    issueRefreshToken: () => true,
    expiresWithSession: () => false,
    clientBasedCORS: () => true,
    features: {
      devInteractions: { enabled: false },
      clientCredentials: { enabled: true },
      revocation: { enabled: true },
      resourceIndicators: {
        defaultResource: () => "urn:fleetmedic",
        useGrantedResource: () => true,
        getResourceServerInfo: () => ({ scope: "", audience: AUDIENCE, accessTokenFormat: "jwt" }),
      },
    },
  });
  const serve = provider.callback();
  return (...[request, response]: Parameters<RequestListener>) =>
    request.url?.startsWith("/interaction/") ? interact(provider, request, response) : serve(request, response);
}

async function listen(server: Server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onCleanup(() => server.close().closeAllConnections());
  return `127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** A certified OpenID provider on loopback, whose tokens last a week. With `tls`, its issuer is one that is proxied. */
export async function startIdentityProvider(tls?: ServerOptions) {
  let claims = {};
  const handle: RequestListener = (request, response) => {
    provider.requests++;
    if (provider.up) void answer(request, response);
    else request.socket.destroy();
  };
  const plainUrl = `http://${await listen(createServer(handle))}`;
  const url = tls ? proxied(`https://${await listen(createTlsServer(tls, handle))}`) : plainUrl;
  let answer = await newProvider(url, () => claims);
  const provider = {
    url,
    up: true,
    requests: 0,
    env: { FLEETMEDIC_OIDC_ISSUER: url, FLEETMEDIC_OIDC_AUDIENCE: AUDIENCE },
    /** Signs with a new key, and no longer publishes the old one. */
    async replaceKey() {
      answer = await newProvider(url, () => claims);
    },
    async token(extraClaims: object): Promise<string> {
      claims = extraClaims;
      const body = new URLSearchParams({ grant_type: "client_credentials", ...CLIENT });
      const reply = await fetch(`${plainUrl}/token`, { method: "POST", body });
      return JSON.parse(await reply.text()).access_token;
    },
  };
  return provider;
}
