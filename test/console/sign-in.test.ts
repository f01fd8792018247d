import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { startIdentityProvider } from "../support/oidc.ts";
import { GRANTS } from "../support/oidc-people.ts";
import { startService, type TestService } from "../support/service.ts";
import { until } from "../support/until.ts";
import { CHROMIUM, expectText, type Site, serveSite } from "./browser.ts";

const LOGIN = "JSON.parse(localStorage['fleetmedic.login'])";
const EXPIRE = `localStorage['fleetmedic.login'] = JSON.stringify({ ...${LOGIN}, refreshAt: 0, expiresAt: 0 })`;

describe.skipIf(!CHROMIUM)("signing in", () => {
  let provider: Awaited<ReturnType<typeof startIdentityProvider>>;
  let service: TestService;
  let site: Site;

  beforeAll(async () => {
    provider = await startIdentityProvider();
    const env = { ...provider.env, FLEETMEDIC_OIDC_GRANTS: GRANTS, FLEETMEDIC_OIDC_CLIENT_ID: "fleetmedic" };
    service = await startService({ role: "api", env });
    site = await serveSite(service);
  }, 240_000);

  /** A browser of its own, whose tabs share their storage. */
  async function browserWindow() {
    const context = await site.browser.newContext();
    context.setDefaultTimeout(60_000);
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(String(error.error())));
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    return async (path: string) => {
      const page = await context.newPage();
      await page.goto(site.url + path);
      const button = (name: string | RegExp) => page.getByRole("button", { name, exact: true });
      async function signInAs(name: string) {
        await button(/^Sign in with /).click();
        await page.getByLabel("Name").fill(name);
        await button("Continue").click();
      }
      const go = (section: string) =>
        page.getByRole("navigation", { name: "Sections" }).getByRole("link", { name: section }).click();
      return { page, button, signInAs, go, shows: (text: string) => expectText(page.locator("body"), text) };
    };
  }

  test("through the provider returns to the page asked for, renews itself once for all tabs, and ends in all", async () => {
    const tab = await browserWindow();
    const first = await tab("/policies?show=ARCHIVED");
    await first.signInAs("ada");
    await first.shows("oidc:ada · Admin");
    expect(first.page.url()).toBe(`${site.url}/policies?show=ARCHIVED`);

    const second = await tab("/");
    await second.shows("oidc:ada");
    for (let round = 0; round < 2; round++) {
      const before = await first.page.evaluate(`${LOGIN}.refreshToken`);
      await first.page.evaluate(EXPIRE);
      await Promise.all([first, second].map(({ go }) => go(round === 0 ? "Incidents" : "Remediations")));
      await until("the login is renewed", async () => (await first.page.evaluate(`${LOGIN}.refreshToken`)) !== before);
    }
    await second.shows("oidc:ada");

    const revoked = first.page.waitForResponse(/revocation/);
    await first.button("Sign out").click();
    await second.shows("ended in another tab");
    expect((await revoked).status()).toBe(200);
    // The provider asks again, and does not let the next person in as the last.
    await second.signInAs("vic");
    await second.shows("oidc:vic · Viewer");
  });

  test("says why after a refusal or an expiry, and lets someone with no grant out again", async () => {
    const { page, signInAs, shows, button, go } = await (await browserWindow())("/signed-in?code=x&state=y");
    await shows("was not started in this tab");
    await signInAs("nobody");
    await shows("refused: access_denied");
    await signInAs("stranger");
    await shows("No group in the token");
    await button("Sign out").click();

    await signInAs("ada");
    await shows("oidc:ada");
    await page.evaluate(
      `localStorage['fleetmedic.login'] = JSON.stringify({ ...${LOGIN}, refreshToken: "ended" }); ${EXPIRE}`,
    );
    // Any request ends it, so the page may be signed out before the click.
    void go("Incidents").catch(() => {});
    await shows("Your sign-in has expired");
    expect(await page.evaluate("localStorage['fleetmedic.login']")).toBeUndefined();
  });

  test("with a token ends in every tab too, even one that was away, and loads no library for it", async () => {
    const tab = await browserWindow();
    const [first, second, away] = [
      await tab(`/#token=${service.token}`),
      await tab(`/#token=${service.token}`),
      await tab(`/#token=${service.token}`),
    ];
    for (const each of [first, second, away]) await each.shows("admin · Admin");
    expect(
      String(await first.page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")),
    ).not.toContain("/flow-");
    await away.page.goto(`${site.url}/healthz`);
    await first.button("Sign out").click();
    await second.button("Sign in").waitFor();
    await away.page.goto(site.url);
    await away.button("Sign in").waitFor();
  });
});
