import { createLocalJWKSet, errors, type JWTVerifyGetKey } from "jose";
import { z } from "zod";
import type { Instant } from "../../core/model/basics.ts";
import { requestJson } from "../../kube/request-once.ts";
import type { OidcSettings } from "../../config/settings.ts";
import { loadIssuerKeys, saveIssuerKeys } from "../../store/issuer-keys.ts";
import type { Backend } from "../context.ts";
import { RequestError } from "../errors.ts";

const FETCH_TIMEOUT_MS = 5000;
const READ_AGAIN_AFTER_MS = 10 * 60_000;
/** The provider may run on the very cluster that someone needs to sign in for. */
const USABLE_FOR_MS = 24 * 3_600_000;
/** Anyone can send a token that names an unknown key, and that must not flood the provider. */
const BETWEEN_READS_MS = 5000;

const discoveryDocument = z.object({ issuer: z.string(), jwks_uri: z.url({ protocol: /^https?$/ }) });
const keySet = z.object({ keys: z.array(z.object({ kty: z.string() }).catchall(z.json())).min(1) });

/** The provider's signing keys. They are first read when a token needs them, so its being down does not stop start-up. */
export function createIssuerKeys(
  settings: OidcSettings,
  { database, log, now }: Pick<Backend, "database" | "log" | "now">,
): JWTVerifyGetKey {
  const source = [settings.issuer, settings.jwksUrl ?? []].flat().join(" ");
  let known: { select: JWTVerifyGetKey; readAt: Instant } | null = null;
  let reading: Promise<void> | null = null;
  let lastRead = { endedAt: -Infinity, failed: false };

  const age = (): number => now() - (known?.readAt ?? -Infinity);

  async function readFromProvider(): Promise<void> {
    const keys = keySet.parse(await fetchJson(settings.jwksUrl ?? (await discoverKeysUrl(settings.issuer))));
    known = { select: createLocalJWKSet(keys), readAt: now() };
    await saveIssuerKeys(database, source, keys, known.readAt).catch((error: unknown) =>
      log.warn({ err: error }, "the OIDC issuer's keys could not be stored"),
    );
  }

  /** Another process may have read the keys since this one did. */
  async function readStored(): Promise<void> {
    const stored = await loadIssuerKeys(database, source);
    if (stored === null || stored.readAt <= (known?.readAt ?? -Infinity)) return;
    known = { select: createLocalJWKSet(keySet.parse(stored.keys)), readAt: stored.readAt };
  }

  async function read(): Promise<void> {
    let failed = false;
    try {
      await readFromProvider();
    } catch (error) {
      failed = true;
      if (!lastRead.failed) log.warn({ err: error }, "the OIDC issuer's keys could not be read");
      await readStored().catch((cause: unknown) => log.warn({ err: cause }, "the stored OIDC keys could not be read"));
    }
    [lastRead, reading] = [{ endedAt: now(), failed }, null];
  }

  async function refresh(): Promise<void> {
    if (now() - lastRead.endedAt >= BETWEEN_READS_MS) reading ??= read();
    await reading;
  }

  const select: JWTVerifyGetKey = (header, token) => {
    if (known === null || age() > USABLE_FOR_MS) throw unavailable();
    return known.select(header, token);
  };

  return async (header, token) => {
    if (age() > READ_AGAIN_AFTER_MS) {
      const refreshed = refresh();
      // Once the provider is known to be down, requests do not wait for each new try to time out.
      if (!lastRead.failed || age() > USABLE_FOR_MS) await refreshed;
    }
    try {
      return await select(header, token);
    } catch (error) {
      if (!(error instanceof errors.JWKSNoMatchingKey)) throw error;
      await refresh();
      if (lastRead.failed) throw unavailable();
      return select(header, token);
    }
  };
}

function unavailable(): RequestError {
  return new RequestError(
    "UNAVAILABLE",
    "The identity provider's keys cannot be read, so the token cannot be checked.",
  );
}

function fetchJson(url: string): Promise<unknown> {
  const headers = { accept: "application/json", "user-agent": "fleetmedic" };
  return requestJson(new URL(url), { method: "GET", headers, signal: AbortSignal.timeout(FETCH_TIMEOUT_MS) });
}

async function discoverKeysUrl(issuer: string): Promise<string> {
  const document = discoveryDocument.parse(
    await fetchJson(`${issuer.replace(/\/$/, "")}/.well-known/openid-configuration`),
  );
  if (document.issuer !== issuer)
    throw new Error(`The discovery document is that of ${document.issuer}, not ${issuer}.`);
  const keys = new URL(document.jwks_uri);
  if (keys.protocol !== "https:" && keys.origin !== new URL(issuer).origin)
    throw new Error("The issuer's keys are not served over https.");
  return document.jwks_uri;
}
