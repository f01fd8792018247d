import { expect, test } from "vitest";
import { createToken } from "../../graphql/seed.ts";
import { until } from "../../support/until.ts";
import { expectText } from "../browser.ts";
import type { Stage } from "../stage.ts";

export function accessTests(stage: Stage) {
  test("signs in with a token, says why not with a wrong one, and signs out", async () => {
    const { fleet, site } = stage;
    const { page, button, card } = await site.open("/remediations", null);
    await page.getByLabel("Token").fill("not-a-token");
    await page.keyboard.press("Enter");
    await expectText(page.getByRole("alert"), /token/i);
    await page.getByLabel("Token").fill(fleet.service.token);
    await page.keyboard.press("Enter");
    await expectText(card("Waiting for approval"), "pay-m0");
    await page.reload();
    await button("Sign out").click();
    await page.reload();
    await button("Sign in").waitFor();
    expect(await page.evaluate("sessionStorage.length + localStorage.length")).toBe(0);
  });

  test("is served under a policy that blocks inline scripts", async () => {
    const { site } = stage;
    const { page, faults } = await site.open("/nowhere");
    await expectText(page.getByRole("heading", { level: 1 }), "No such page");
    await page.evaluate(
      `void document.body.append(Object.assign(document.createElement("script"), { text: "document.title = 'hit'" }))`,
    );
    await until("the violation is reported", () => faults.length > 0);
    expect(faults.splice(0)).toEqual([expect.stringContaining("script-src")]);
    expect(await page.title()).not.toBe("hit");
  });

  test("shows each role its own controls, and signs a revoked token out", async () => {
    const { fleet, site, clusterIds } = stage;
    const viewer = await site.open("/remediations", await createToken(fleet.service, "looker", "VIEWER"));
    await expectText(viewer.card("Waiting for approval"), "pay-m0");
    await expectText(viewer.card("Budgets"), "0 of 20");
    expect(await viewer.page.getByRole("main").getByRole("button").allInnerTexts()).toEqual([]);
    await fleet.api.change("tokenRevoke", { name: "looker" });
    await viewer.button("Sign in").waitFor();

    const team = await site.open(
      "/",
      await createToken(fleet.service, "team", "OPERATOR", { clusterSelector: "team=pay" }),
    );
    await expectText(team.page.getByRole("main"), "9 Machines in 1 cluster", "Reject");
    expect(await team.page.getByRole("main").getByRole("button").allInnerTexts()).toEqual([
      "Acknowledge",
      "Snooze",
      "Approve",
      "Reject",
    ]);
    await team.follow("pay");
    await team.button("Hold repairs").waitFor();
    expect(await team.button("Change mode").count()).toBe(0);
    await team.page.goto(`${site.url}/clusters/${clusterIds.shop}`);
    await expectText(team.page.getByRole("main"), "No such cluster");
  });
}
