// kubectl's `oidc` auth-provider. The library's own reaches the issuer with no time limit, proxy or address guard.
import { hash } from "node:crypto";
import { decodeJwt } from "jose";
import { z } from "zod";
import { type Credential, renewalTime } from "./credential-command.ts";
import { trustOptions } from "./dispatcher.ts";
import { KubeError, messageOf } from "./errors.ts";
import { basicAuthorization, requestJson } from "./request-once.ts";

const httpsUrl = z.url({ protocol: /^https$/, error: "must be an https URL" });
const jwt = z.string().regex(/^[\w.=-]*$/, "is not a token");

export const oidcSchema = z.object({
  "idp-issuer-url": httpsUrl,
  "client-id": z.string(),
  "client-secret": z.string().optional(),
  "idp-certificate-authority-data": z.string().optional(),
  "id-token": jwt.optional(),
  "refresh-token": z.string().optional(),
});
export type OidcProvider = z.infer<typeof oidcSchema>;

interface Tokens {
  id: string | undefined;
  refresh: string | undefined;
}

const TIMEOUT_MS = 10_000;
const MAX_REMEMBERED = 10_000;
const discoverySchema = z.object({ token_endpoint: httpsUrl });
const tokensSchema = z.object({ id_token: jwt, refresh_token: z.string().optional() });

/** An issuer may take each refresh token only once, so all the clients of one kubeconfig share the latest, in turn. */
const latestTokens = new Map<string, Promise<Tokens>>();

/** `refused` is an Authorization header that the server has turned down. */
export async function oidcCredential(provider: OidcProvider, refused?: string): Promise<Credential> {
  const key = hash("sha256", JSON.stringify(provider));
  const before =
    latestTokens.get(key) ?? Promise.resolve({ id: provider["id-token"], refresh: provider["refresh-token"] });
  const after = before.then(async (tokens) => {
    const isUsable = renewalOf(tokens) > Date.now() && `Bearer ${tokens.id}` !== refused;
    return isUsable ? tokens : refresh(provider, tokens.refresh);
  });
  latestTokens.delete(key);
  latestTokens.set(
    key,
    after.catch(() => before),
  );
  const [oldest] = latestTokens.keys();
  if (oldest && latestTokens.size > MAX_REMEMBERED) latestTokens.delete(oldest);
  const tokens = await after;
  return { authorization: `Bearer ${tokens.id}`, renewAt: renewalOf(tokens) };
}

function renewalOf({ id = "" }: Tokens): number {
  try {
    return renewalTime((decodeJwt(id).exp ?? 0) * 1000);
  } catch {
    return 0;
  }
}

async function refresh(provider: OidcProvider, token: string | undefined): Promise<Tokens> {
  if (!token) throw new KubeError("credentials", "the id-token is not valid, and there is no refresh-token");
  const { "client-id": id, "client-secret": secret, "idp-certificate-authority-data": authority } = provider;
  const authorization = secret && basicAuthorization(encodeURIComponent(id), encodeURIComponent(secret));
  const form = { grant_type: "refresh_token", refresh_token: token, ...(authorization ? {} : { client_id: id }) };
  try {
    const tls = trustOptions({ ca: authority && Buffer.from(authority, "base64").toString() });
    const common = { tls, signal: AbortSignal.timeout(TIMEOUT_MS) };
    const url = new URL(`${provider["idp-issuer-url"].replace(/\/$/, "")}/.well-known/openid-configuration`);
    const discovery = discoverySchema.safeParse(await requestJson(url, { ...common, method: "GET" })).data;
    if (!discovery) throw new Error("the issuer names no https token endpoint");
    const answer = await requestJson(new URL(discovery.token_endpoint), {
      ...common,
      method: "POST",
      headers: { "content-type": "application/x-www-form-urlencoded", ...(authorization ? { authorization } : {}) },
      body: new URLSearchParams(form).toString(),
    });
    const tokens = tokensSchema.safeParse(answer).data;
    if (!tokens) throw new Error("the issuer gave no id_token");
    return { id: tokens.id_token, refresh: tokens.refresh_token || token };
  } catch (error) {
    throw new KubeError("credentials", `the id-token cannot be renewed: ${messageOf(error)}`, { retryable: true });
  }
}
