import { copyFileSync, existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { PassThrough } from "node:stream";
import { beforeAll, beforeEach, expect, test, vi } from "vitest";
import { authorization } from "../../src/cli/client.ts";
import { currentCursor, followEvents } from "../../src/cli/follow.ts";
import { loginFile } from "../../src/cli/logins.ts";
import { temporaryFolder } from "../support/cleanup.ts";
import { fleetBudget, operator } from "../support/fleet.ts";
import { startIdentityProvider } from "../support/oidc.ts";
import { GRANTS, signInAt } from "../support/oidc-people.ts";
import { startService, type TestService } from "../support/service.ts";
import { until } from "../support/until.ts";
import { cli, json, output, runCli } from "./support.ts";

let provider: Awaited<ReturnType<typeof startIdentityProvider>>;
let service: TestService;

const stored = () => JSON.parse(readFileSync(loginFile(service.url), "utf8"));
const restore = (changes: object) => writeFileSync(loginFile(service.url), JSON.stringify({ ...stored(), ...changes }));
const DUE = { refreshAt: 0 };
const EXPIRED = { refreshAt: 0, expiresAt: 0 };

/** `comeBack` gets the address to which the provider sends the browser. No program by the name of BROWSER exists. */
async function login(name: string, comeBack: (address: string) => unknown = fetch, ...args: string[]) {
  const running = runCli(["login", ...args]);
  const said = () => vi.mocked(process.stderr).write.mock.calls.map(([text]) => String(text));
  const address = await until("the address is printed", () => said().find((line) => line.startsWith(provider.url)));
  await comeBack(await signInAt(address.trim(), name));
  return { ...(await running), address };
}

beforeAll(async () => {
  provider = await startIdentityProvider();
  const env = { ...provider.env, FLEETMEDIC_OIDC_GRANTS: GRANTS, FLEETMEDIC_OIDC_CLIENT_ID: "fleetmedic-apps" };
  service = await startService({ role: "api", env });
});

beforeEach(() => {
  provider.up = true;
  const env = { FLEETMEDIC_URL: service.url, FLEETMEDIC_TOKEN: "", BROWSER: "/nonexistent/browser" };
  for (const [name, value] of Object.entries({
    ...env,
    XDG_CONFIG_HOME: temporaryFolder(),
    FLEETMEDIC_DATA_DIR: temporaryFolder(),
  })) {
    vi.stubEnv(name, value);
  }
});

test("login runs the code flow with PKCE, and keeps the result where only its owner can read it", async () => {
  const { code, stdout, stderr, address } = await login("ada", async (back) => {
    expect((await fetch(back.replace(/state=[^&]*/, "state=other"))).status).toBe(404);
    await fetch(back);
  });
  expect([code, stdout], stderr).toEqual([0, `Signed in to ${service.url} as oidc:ada (admin).\n`]);
  expect(address).toContain("code_challenge_method=S256");
  expect(stdout + stderr).not.toContain(stored().refreshToken);
  expect([loginFile(service.url), dirname(loginFile(service.url))].map((path) => statSync(path).mode & 0o777)).toEqual([
    0o600, 0o700,
  ]);
  expect(await output`whoami`).toContain("oidc:ada");
  vi.stubEnv("FLEETMEDIC_TOKEN", service.token);
  expect(await output`whoami`).not.toContain("oidc:ada");
});

test("on a machine with no browser it takes the address at which the browser ended", async () => {
  const input = new PassThrough();
  const stdin = vi.spyOn(process, "stdin", "get").mockReturnValue(input as never);
  const { code, stderr } = await login("vic", (back) => input.write(`something else\n${back}\n`), "--no-browser");
  stdin.mockRestore();
  expect([code, stderr]).toEqual([0, expect.stringContaining("That is not the address of this sign-in")]);
  expect(JSON.stringify(await json`whoami`)).toContain("VIEWER");
});

test("a person who declines, or has no grant, is told so, and nothing is stored", async () => {
  expect(await login("nobody")).toMatchObject({ code: 3, stderr: expect.stringContaining("refused: access_denied") });
  expect(await login("stranger")).toMatchObject({ code: 3, stderr: expect.stringContaining("No group in the token") });
  expect(await cli`login --timeout 0s`).toMatchObject({ code: 1, stderr: expect.stringContaining("Nobody signed in") });
  expect(existsSync(loginFile(service.url))).toBe(false);
});

test("a login is sent to no other address, even from a copy of its file, and is never made over plain HTTP", async () => {
  await login("ada");
  for (const other of [`${service.url}/other`, service.url.replace("127.0.0.1", "localhost")]) {
    vi.stubEnv("FLEETMEDIC_URL", other);
    await expect(authorization()).rejects.toThrow("There is no token");
    copyFileSync(loginFile(service.url), loginFile(other));
    await expect(authorization()).rejects.toThrow("is damaged");
  }
  vi.stubEnv("FLEETMEDIC_URL", "http://fleetmedic.invalid");
  expect(await cli`login`).toMatchObject({ code: 2, stderr: expect.stringContaining("needs https") });
});

test("commands that run together renew the token once", async () => {
  await login("ada");
  const before = stored();
  restore(EXPIRED);
  const headers = await Promise.all([authorization(), authorization(), authorization()]);
  expect(new Set(headers.map((each) => each.authorization))).toEqual(new Set([`Bearer ${stored().token}`]));
  expect(stored().refreshToken).not.toBe(before.refreshToken);
  expect(statSync(loginFile(service.url)).mode & 0o777).toBe(0o600);
  // The provider ends a login whose refresh token was used twice.
  restore(EXPIRED);
  expect(await output`whoami`).toContain("oidc:ada");
});

test("while the provider is down the token serves until it expires, and the login outlasts that", async () => {
  await login("ada");
  provider.up = false;
  restore(DUE);
  expect(await output`whoami`).toContain("oidc:ada");
  restore(EXPIRED);
  expect(await cli`whoami`).toMatchObject({ code: 3, stderr: expect.stringContaining("cannot be renewed") });
  provider.up = true;
  expect(await output`whoami`).toContain("oidc:ada");
});

test("logout ends the login at the provider too, and an ended login never falls back to the admin token", async () => {
  await login("ada");
  const copy = stored();
  expect(await cli`logout`).toMatchObject({ code: 0, stdout: `Signed out of ${service.url}.\n`, stderr: "" });
  expect((await cli`whoami`).code).toBe(3);
  expect(await output`logout`).toContain("You were not signed in");

  writeFileSync(loginFile(service.url), JSON.stringify({ ...copy, ...EXPIRED }));
  vi.stubEnv("FLEETMEDIC_ADMIN_TOKEN", service.token);
  expect(await cli`whoami`).toMatchObject({ code: 3, stderr: expect.stringMatching(/has expired.*fleetmedic login/) });
  vi.stubEnv("FLEETMEDIC_ADMIN_TOKEN", "");
});

test("a stream that ends with its token goes on with the renewed one", async () => {
  await login("ada");
  const api = operator(service);
  // Revoking a named token ends its streams as expiry does, but at a moment that the test chooses.
  const { secret } = await api.change("tokenCreate", { name: "t", role: "VIEWER" }, "secret");
  restore({ token: secret });
  const stop = new AbortController();
  const events = followEvents({ types: ["BUDGET_CHANGED"] }, await currentCursor(), stop.signal);
  await api.apply(fleetBudget({ limit: 1 }));
  await events.next();
  restore(EXPIRED);
  await api.change("tokenRevoke", { name: "t" });
  const next = events.next();
  await until("the token is renewed", () => stored().token !== secret);
  await api.apply(fleetBudget({ limit: 2 }));
  expect((await next).value.type).toBe("BUDGET_CHANGED");
  stop.abort();
});
