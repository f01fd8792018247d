import { dataFolder } from "../config/folders.ts";
import { adminTokenFile, readAdminToken } from "../config/secret-files.ts";
import { isLoopback } from "../sign-in/login.ts";
import { CliError, EXIT } from "./exit.ts";

/** Where `serve` listens under the same settings. */
function localUrl({
  FLEETMEDIC_HOST: host,
  FLEETMEDIC_PORT: port,
  FLEETMEDIC_TLS_CERT_FILE: certificate,
}: NodeJS.ProcessEnv): string {
  const address = !host || ["*", "0.0.0.0", "::"].includes(host) ? "127.0.0.1" : host;
  return `${certificate ? "https" : "http"}://${address.includes(":") ? `[${address}]` : address}:${port || 4000}`;
}

/** With no slash at its end. */
export function serviceUrl(env: NodeJS.ProcessEnv = process.env): string {
  const text = env.FLEETMEDIC_URL?.trim() || localUrl(env);
  const url = URL.canParse(text) ? new URL(text) : null;
  if (!url || !["http:", "https:"].includes(url.protocol) || url.username || url.password) {
    throw new CliError(
      "FLEETMEDIC_URL must be an address such as https://fleetmedic.example.com, with no password in it.",
    );
  }
  return url.origin + url.pathname.replace(/\/(graphql\/?)?$/, "");
}

function isLocal(env: NodeJS.ProcessEnv): boolean {
  return !env.FLEETMEDIC_URL?.trim() || isLoopback(new URL(serviceUrl(env)));
}

/** This machine's admin token is only ever sent to this machine. */
export function serviceToken(env: NodeJS.ProcessEnv = process.env): string {
  const local = isLocal(env);
  const token =
    env.FLEETMEDIC_TOKEN?.trim() || (local && (env.FLEETMEDIC_ADMIN_TOKEN?.trim() || readAdminToken(dataFolder(env))));
  if (token && /^[\x21-\x7e]+$/.test(token)) return token;
  if (token)
    throw new CliError("The token holds a space, or another character that no token has. Check FLEETMEDIC_TOKEN.");
  const message = local
    ? `There is no token in FLEETMEDIC_TOKEN or ${adminTokenFile(dataFolder(env))}. Start the service with "fleetmedic serve", or set FLEETMEDIC_URL and FLEETMEDIC_TOKEN.`
    : `Set FLEETMEDIC_TOKEN to a token for ${serviceUrl(env)}, or run "fleetmedic login".`;
  throw new CliError(message, EXIT.unreachable);
}
