import { z } from "zod";
import type { Login, OidcClient } from "../sign-in/login.ts";

const client = z.object({
  issuer: z.url({ protocol: /^https?$/ }),
  clientId: z.string().min(1),
  scope: z.string().nullable(),
  parameters: z.record(z.string(), z.string()),
  token: z.enum(["id", "access"]),
});

const login = z.object({
  server: z.string(),
  client,
  token: z.string().regex(/^[\w.-]+$/),
  refreshToken: z.string().nullable(),
  refreshAt: z.number(),
  expiresAt: z.number(),
});

/** Null for text that is not a login to this service. */
export function parseLogin(text: string, server: string): Login | null {
  try {
    const parsed = login.parse(JSON.parse(text));
    return parsed.server === server ? parsed : null;
  } catch {
    return null;
  }
}

/** Null where the service offers no sign-in. */
export function offeredClient(offer: unknown): OidcClient | null {
  return z.object({ oidc: z.object({ cli: client }) }).safeParse(offer).data?.oidc.cli ?? null;
}
