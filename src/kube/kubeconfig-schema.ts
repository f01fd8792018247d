import { z } from "zod";
import { commandSchema } from "./credential-command.ts";
import { oidcSchema } from "./oidc-credential.ts";
import { isProxyUrl, PROXY_RULE } from "./proxy.ts";

const EXEC_EXTENSION = "client.authentication.k8s.io/exec";

export const fromBase64 = (base64: string): string => Buffer.from(base64, "base64").toString();

const pem = z.string().refine((value) => fromBase64(value).includes("-----BEGIN "), "is not PEM in base64");
const headerValue = z
  .string()
  .trim()
  .regex(/^\P{Cc}*$/u, "has characters that cannot be sent in a header");
/** kubectl reads YAML 1.1, where `yes` and `off` are booleans too. */
const flag = z.union([z.boolean(), z.stringbool()], "must be true or false");

const localFile = (instead: string): z.ZodType<undefined> =>
  z.never(`names a local file; give its content as ${instead}`).optional();

/** kubectl takes a bare `host:port` for plain HTTP. */
const server = z
  .string()
  .transform((text) => (/^[^/]*[.:][^/]+(\/|$)/.test(text) ? `http://${text}` : text))
  .refine((text) => URL.canParse(text), { error: "is not a URL", abort: true })
  .refine((text) => /^https?:$/.test(new URL(text).protocol), "must be an https or http URL");

const authProvider = z.object({
  name: z.literal("oidc", "is not oidc, the only one that kubectl still has; use exec"),
  config: oidcSchema.extend({ "idp-certificate-authority": localFile("idp-certificate-authority-data") }),
});

/** The allow-list. Like kubectl it passes over fields that it does not know, and these are dropped. */
export const contextSchema = z.object({
  cluster: z.object({
    server,
    "certificate-authority": localFile("certificate-authority-data"),
    "certificate-authority-data": pem.optional(),
    "insecure-skip-tls-verify": flag.optional(),
    "tls-server-name": headerValue.optional(),
    "proxy-url": z.string().refine(isProxyUrl, PROXY_RULE).optional(),
    extensions: z
      .array(z.object({ name: z.string().nullish(), extension: z.unknown().optional() }))
      .transform((all) => all.filter(({ name }) => name === EXEC_EXTENSION))
      .optional(),
  }),
  user: z
    .object({
      "client-certificate": localFile("client-certificate-data"),
      "client-certificate-data": pem.optional(),
      "client-key": localFile("client-key-data"),
      "client-key-data": pem.optional(),
      tokenFile: localFile("token"),
      "token-file": localFile("token"),
      token: headerValue.optional(),
      username: z.string().optional(),
      password: z.string().optional(),
      as: headerValue.optional(),
      "as-uid": headerValue.optional(),
      "as-groups": z.array(headerValue).optional(),
      "as-user-extra": z.record(z.string(), z.array(headerValue)).optional(),
      "auth-provider": authProvider.optional(),
      exec: commandSchema.optional(),
    })
    .refine(
      (user) => !user["client-certificate-data"] || user["client-key-data"],
      "needs both client-certificate-data and client-key-data",
    )
    .refine(
      (user) =>
        user.as || !(user["as-uid"] || user["as-groups"]?.length || Object.keys(user["as-user-extra"] ?? {})[0]),
      "impersonates a UID, groups or extras, but no user with as",
    ),
});
export type CheckedContext = z.infer<typeof contextSchema>;
