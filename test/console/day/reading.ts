import { expect, test } from "vitest";
import { READY } from "../../support/fleet.ts";
import { until } from "../../support/until.ts";
import { expectText } from "../browser.ts";
import { MARKUP } from "./markup.ts";
import type { Stage } from "../stage.ts";

export function readingTests(stage: Stage) {
  test("takes a link's token out of the address, and puts problems first", async () => {
    const { site } = stage;
    const { page, card } = await site.open("/");
    await expectText(
      card("Problems"),
      /Outage in zonal for .*zone-b/,
      /pay-m0.*Awaiting approval.*shop-m1.*A rule fires in \d/,
      /in zonal 3 others/,
      "24 Machines are healthy",
    );
    expect(page.url()).toBe(`${site.url}/`);
    expect(await card("Problems").innerText()).not.toContain("shop-m0");
    await expectText(card("Health map"), /Outage.*zonal.*Unhealthy.*pay.*Suspect.*shop/);
    await expectText(card("What Fleetmedic did"), "Repair proposed", "Outage started");
  });

  test("keeps search and filters in the address, and explains a bad selector", async () => {
    const { site } = stage;
    const { page, card } = await site.open("/");
    await page.getByLabel("Search", { exact: true }).fill("sho");
    await page.getByLabel("Health", { exact: true }).selectOption("suspect");
    await page.waitForURL(
      ({ searchParams }) => searchParams.get("q") === "sho" && searchParams.get("health") === "suspect",
    );
    await page.reload();
    await expectText(card("Machines found"), "shop-m0");
    await expectText(card("Clusters"), "shop");
    expect(await card("Clusters").getByRole("link").allInnerTexts()).toEqual(["shop"]);
    await page.getByLabel("Search", { exact: true }).fill("");
    await page.waitForURL(({ searchParams }) => !searchParams.has("q"));
    await page.getByRole("link", { name: "held back" }).click();
    await expectText(card("Machines held back"), "pay-m0");
    expect([new URL(page.url()).search, await card("Machines held back").innerText()]).toEqual([
      "?health=suspect&machines=held",
      expect.not.stringContaining("shop-m1"),
    ]);
    await page.getByLabel("Cluster labels").fill("team in (");
    await expectText(page.getByRole("alert"), /^. Invalid selector/);
    await page.getByLabel("Cluster labels").fill("team=none");
    await expectText(page.getByRole("main"), "No cluster has these labels.");
  });

  test("shows a cluster and its Machine, with a Node's markup as text", async () => {
    const { fleet, site } = stage;
    const { page, card, follow } = await site.open("/");
    await follow("shop", card("Health map"));
    await expectText(card("Pools"), "shop-workers", "1 suspect, 8 healthy");
    await expectText(card("Zones"), "zone-a", "zone-c");
    await expectText(card("Connection"), "Connected", "Data from");
    await card("Effective checks").getByText("Each value and its origin").click();
    await expectText(card("Effective checks"), "workers v1", "Ready=False for 5m", "nodeStartupTimeoutSeconds");
    await follow("shop-m1", card("Machines"));
    await expectText(card("Explanation"), /Next deadline in \d/, MARKUP);
    await expectText(card("Conditions"), MARKUP);
    await card("Timeline")
      .getByRole("img", { name: /^Node Ready: False/ })
      .focus();
    await expectText(card("Timeline"), MARKUP);
    await page.keyboard.press("ArrowLeft");
    await expectText(card("Timeline"), "Node Ready: True for");
    expect(await page.locator("#stray, main img").count()).toBe(0);
    expect(await page.title()).toBe("shop-m1 · Fleetmedic");
    fleet.sim.setCondition("shop", "shop-m1", READY);
    await expectText(card("Explanation"), "Healthy for");
    await page.setViewportSize({ width: 360, height: 700 });
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);
  });

  test("cuts off no button of a pool with a long name", async () => {
    const { fleet, site, clusterIds } = stage;
    const { sim, api } = fleet;
    const pool = "shop-general-purpose-workers-eu-central-1a";
    const ref = { kind: "Machine", name: "shop-m8" };
    const moveTo = async (name: string) => {
      sim.patch(ref, { metadata: { labels: { "cluster.x-k8s.io/deployment-name": name } } });
      await api.untilCount({ name: ref.name, pool: name }, 1);
    };
    await moveTo(pool);
    const { page, card } = await site.open(`/clusters/${clusterIds.shop}`);
    await expectText(card("Pools"), pool);
    for (const width of [1440, 1280, 1100, 768]) {
      await page.setViewportSize({ width, height: 700 });
      const hidden = await card("Pools")
        .locator(".table")
        .evaluate((box) => box.scrollWidth - box.clientWidth);
      expect(hidden, `at ${width}`).toBe(0);
    }
    await moveTo("shop-workers");
  });

  test("follows the system's theme until one is chosen", async () => {
    const { site } = stage;
    const { page } = await site.open("/nowhere");
    await page.emulateMedia({ colorScheme: "dark" });
    const background = () => page.evaluate("getComputedStyle(document.documentElement).backgroundColor");
    await until("it is dark", async () => (await background()) === "rgb(15, 18, 23)");
    await page.getByLabel("Theme").selectOption("light");
    await page.reload();
    await page.getByLabel("Theme").waitFor();
    expect(await background()).toBe("rgb(244, 245, 247)");
  });
}
