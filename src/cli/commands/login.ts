import { rm } from "node:fs/promises";
import type { Command } from "commander";
import { isLoopback, type Login, type OidcClient, SIGN_IN_PATH } from "../../sign-in/login.ts";
import { request, send } from "../client.ts";
import { serviceUrl } from "../endpoint.ts";
import { CliError, EXIT } from "../exit.ts";
import { GetViewer } from "../generated/operations.ts";
import { loginFile, readLogin, saveLogin, withLoginLock } from "../logins.ts";
import { examples, parseCount, parseSeconds } from "../options.ts";
import { printLines, printNote, printWarnings } from "../output.ts";
import { typed } from "../words.ts";

interface LoginOptions {
  browser: boolean;
  port: number;
  timeout: number;
}

const PASTE = "If the browser is on another machine, its last page will fail to load: paste that page's address here.";

async function clientOf(server: string): Promise<OidcClient> {
  const url = new URL(server);
  if (url.protocol !== "https:" && !isLoopback(url)) {
    throw new CliError(`Signing in needs https: anyone on the way to ${server} could take your token.`);
  }
  const { offeredClient } = await import("../login-schema.ts");
  const client = offeredClient(await (await send(SIGN_IN_PATH)).json().catch(() => null));
  if (client) return client;
  throw new CliError(
    `${server} offers no sign-in. Its admin can set FLEETMEDIC_OIDC_CLIENT_ID; until then use FLEETMEDIC_TOKEN.`,
  );
}

async function signIn(client: OidcClient, options: LoginOptions): Promise<Login> {
  const { beginLogin, finishLogin } = await import("../../sign-in/flow.ts");
  const { listenForCallback, openBrowser } = await import("../login-callback.ts");
  if (options.port > 65_535) throw new CliError("A port is at most 65535.");
  const callback = await listenForCallback(options.port);
  try {
    const { url, pending } = await beginLogin(client, callback.redirectUri);
    const readsInput = !options.browser || process.stdin.isTTY;
    const answer = callback.answer(pending.state, { readsInput, timeoutSeconds: options.timeout });
    printNote(`Sign in at ${new URL(url).host}, by this address:`);
    printNote(url);
    if (readsInput) printNote(PASTE);
    if (options.browser)
      openBrowser(url, () => printNote("No browser could be opened here. Open the address yourself."));
    return await finishLogin(pending, await answer);
  } catch (error) {
    throw error instanceof CliError || !(error instanceof Error)
      ? error
      : new CliError(error.message, EXIT.unreachable);
  } finally {
    callback.close();
  }
}

function warnOfOtherToken(): void {
  if (process.env.FLEETMEDIC_TOKEN?.trim())
    printWarnings(["FLEETMEDIC_TOKEN is set, and commands use it in place of a login."]);
}

async function login(options: LoginOptions): Promise<void> {
  const server = serviceUrl();
  const made = await signIn(await clientOf(server), options);
  // Before it is stored, so that a token which the service refuses never stands in the way of one that works.
  const { viewer } = await request(GetViewer, {}, made.token);
  await withLoginLock(server, () => saveLogin(server, made));
  printLines([`Signed in to ${server} as ${viewer.name} (${typed(viewer.role)}).`]);
  if (made.refreshToken === null) {
    printWarnings([`The provider gave no refresh token, so this ends at ${new Date(made.expiresAt).toISOString()}.`]);
  }
  warnOfOtherToken();
}

async function logout(): Promise<void> {
  const server = serviceUrl();
  const stored = await withLoginLock(server, async () => {
    const found = await readLogin(server).catch(() => "damaged" as const);
    await rm(loginFile(server), { force: true });
    return found;
  });
  printLines([stored === null ? `You were not signed in to ${server}.` : `Signed out of ${server}.`]);
  warnOfOtherToken();
  if (stored === null || stored === "damaged") return;
  const { revoke } = await import("../../sign-in/flow.ts");
  const problem = await revoke(stored).then(
    (revoked) => (revoked ? null : "The identity provider has no way to revoke it."),
    (error: unknown) => (error instanceof Error ? error.message : String(error)),
  );
  if (problem) printWarnings([`The refresh token is deleted here, but a copy of it would still work. ${problem}`]);
}

export function addLoginCommands(program: Command): void {
  program
    .command("login")
    .summary("sign in to the service through your identity provider")
    .description(
      "Sign in to the service at FLEETMEDIC_URL in a browser. The login renews itself, and is sent to no other service.",
    )
    .option("--no-browser", "print the address to open elsewhere, and read the one at which the browser ends")
    .option("--port <port>", "the loopback port to return to, for a provider that wants a fixed one", parseCount, 0)
    .option("--timeout <duration>", "give up after this long", parseSeconds, 600)
    .addHelpText(
      "after",
      examples("FLEETMEDIC_URL=https://fleetmedic.example.com fleetmedic login", "fleetmedic login --no-browser"),
    )
    .action(login);
  program
    .command("logout")
    .description("forget the login to the service, and have the identity provider end it")
    .addHelpText("after", examples("fleetmedic logout"))
    .action(logout);
}
