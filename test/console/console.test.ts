import { beforeAll, describe, expect, test } from "vitest";
import { startSimulator } from "../../src/simulator/simulator.ts";
import { createToken, emit, seedCluster } from "../graphql/seed.ts";
import { onCleanup } from "../support/cleanup.ts";
import { fleetBudget, LONG_NOT_READY, NOT_READY, READY, startFleet } from "../support/fleet.ts";
import { startService } from "../support/service.ts";
import { until } from "../support/until.ts";
import { CHROMIUM, expectText, type Site, serveSite } from "./browser.ts";

const MARKUP = `<img src="/stray" onerror="document.title='hit'"><b id="stray">PLEG</b>`;

// One operator's day on one fleet, so the tests run in order.
describe.skipIf(!CHROMIUM)("the console", () => {
  let fleet: Awaited<ReturnType<typeof startFleet>>;
  let site: Site;
  const clusterIds: Record<string, string> = {};

  beforeAll(async () => {
    fleet = await startFleet({
      clusters: { shop: 9, pay: 9, zonal: 12 },
      simulator: { owner: { delayMs: 50, drainMs: 50, bootMs: 50 } },
    });
    const { api, sim, service } = fleet;
    site = await serveSite(service);
    await api.apply(fleetBudget({ limit: 20, windowSeconds: 3600 }));
    for (const { name, id } of await api.clusters()) clusterIds[name] = id;
    await api.change("clusterUpdate", { id: clusterIds.pay, mode: "APPROVE", setLabels: { team: "pay" } });
    await until("pay is in APPROVE mode", async () => (await api.clusters())[0].mode === "APPROVE");
    sim.setCondition("zonal", sim.machines("zonal", "zone-b"), NOT_READY);
    sim.setCondition("shop", "shop-m1", { ...NOT_READY, message: MARKUP });
    sim.setCondition("pay", "pay-m0", LONG_NOT_READY);
    await api.untilHeld("pay-m0", "AWAITING_APPROVAL");
  });

  test("signs in with a token, says why not with a wrong one, and signs out", async () => {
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

  test("takes a link's token out of the address, and puts problems first", async () => {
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

  test("is served under a policy that blocks inline scripts", async () => {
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
    expect(await team.page.getByRole("main").getByRole("button").allInnerTexts()).toEqual(["Approve", "Reject"]);
    await team.follow("pay");
    await team.button("Hold repairs").waitFor();
    expect(await team.button("Change mode").count()).toBe(0);
    await team.page.goto(`${site.url}/clusters/${clusterIds.shop}`);
    await expectText(team.page.getByRole("main"), "No such cluster");
  });

  test("approves a repair by keyboard alone, and not if the dialog is left", async () => {
    const { page, card, dialog, act } = await site.open("/");
    async function tabTo(text: string) {
      const focused = "document.activeElement.matches('a, button') && document.activeElement.textContent";
      await until(`${text} has the focus`, async () => {
        await page.keyboard.press("Tab");
        return (await page.evaluate(focused)) === text;
      });
      await page.keyboard.press("Enter");
    }
    await tabTo("Remediations1 to approve");
    await expectText(card("Waiting for approval"), "pay-m0");
    await tabTo("Approve");
    await expectText(dialog, "Approve the repair of pay-m0 in pay?");
    await page.keyboard.press("Escape");
    await dialog.waitFor({ state: "detached" });
    expect((await fleet.api.machine("pay-m0")).remediations.nodes[0].state).toBe("PROPOSED");
    await page.keyboard.press("Enter");
    await expectText(dialog, "pay-m0");
    await page.keyboard.type("disk is dead");
    await page.keyboard.press("Enter");
    await expectText(card("Finished"), "pay-m0", "Replaced", "approved by admin");
    await expectText(card("Budgets"), "1 of 20");
    await act("Reset", "Reset the budget");
    await expectText(card("Budgets"), "0 of 20");
    const { auditLog } = await fleet.service.query(
      `{ auditLog(filter: { actions: ["remediationApprove"] }) { nodes { reason } } }`,
    );
    expect(auditLog.nodes).toEqual([{ reason: "disk is dead" }]);
  });

  test("stops all repairs, says that native checks go on, and lifts the hold", async () => {
    const { page, card, button, dialog, confirm, follow } = await site.open("/remediations");
    await button("Stop all repairs").click();
    await expectText(dialog, "Native checks go on.");
    await dialog.getByLabel("Reason").fill("cloud incident");
    await confirm("Stop repairs");
    await expectText(card("Holds"), "The whole fleet", "cloud incident");
    await follow("Fleet");
    fleet.sim.setCondition("shop", "shop-m2", LONG_NOT_READY);
    await expectText(card("Problems"), /shop-m2.*Held.*cloud incident/);
    await expectText(page.getByRole("main"), "All of Fleetmedic's repairs are stopped");
    expect(fleet.repairs("marked")).toEqual(["pay-m0"]);
    await button("Lift").click();
    await confirm("Lift the hold");
    await fleet.untilWritten("replaced", "shop-m2");
  });

  test("says that it is reconnecting, then resumes from its cursor and catches up", async () => {
    const { page, card, sent, received, untilLive } = await site.open("/");
    await untilLive();
    fleet.sim.setCondition("shop", "shop-m3", NOT_READY);
    await expectText(card("Problems"), "shop-m3");
    const lastCursor = () => received.map((text) => JSON.parse(text).payload?.data?.events?.cursor).findLast(Boolean);
    await until("an event has come over the socket", lastCursor);
    await site.stop();
    await expectText(page.getByRole("main"), "Reconnecting.", "shop-m3");
    fleet.sim.setCondition("shop", "shop-m3", READY);
    fleet.sim.setCondition("shop", "shop-m4", NOT_READY);
    await fleet.api.untilState("shop-m4", "SUSPECT");
    const cursor = lastCursor();
    await site.restart();
    await untilLive();
    await expectText(card("Problems"), "shop-m4");
    await until("it has been sent what it missed", () => lastCursor() !== cursor);
    const subscribed = sent.findLast((text) => text.includes("subscription Changes"));
    expect(JSON.parse(subscribed!).payload.variables.after).toBe(cursor);
    fleet.sim.setCondition("shop", "shop-m4", READY);
  });

  test("says that it is loading, then that the read failed, and tries again", async () => {
    const { page, card, button, follow, untilLive } = await site.open("/explorer");
    await untilLive();
    let fail = () => {};
    const failing = new Promise<void>((resolve) => (fail = resolve));
    await page.route("**/graphql", (route) => failing.then(() => route.abort()));
    try {
      await follow("Policies");
      await expectText(card("Health policies"), "Loading");
      fail();
      await expectText(card("Health policies"), "The service does not answer.");
      await button("Try again", card("Health policies")).waitFor();
    } finally {
      await page.unrouteAll({ behavior: "ignoreErrors" });
    }
    await expectText(card("Health policies"), "workers");
  });

  test("answers a storm of events with a few reads", async () => {
    const { card, sent, untilLive } = await site.open("/");
    await untilLive();
    await emit(fleet.service, [
      ...Array.from({ length: 2000 }, () => ({})),
      { type: "BUDGET_RELEASED", message: "The last of the storm." },
    ]);
    await expectText(card("What Fleetmedic did"), "The last of the storm.");
    expect(sent.filter((text) => text.includes("query FleetMap")).length).toBeLessThan(100);
  });

  test("follows the system's theme until one is chosen", async () => {
    const { page } = await site.open("/nowhere");
    await page.emulateMedia({ colorScheme: "dark" });
    const background = () => page.evaluate("getComputedStyle(document.documentElement).backgroundColor");
    await until("it is dark", async () => (await background()) === "rgb(15, 18, 23)");
    await page.getByLabel("Theme").selectOption("light");
    await page.reload();
    await page.getByLabel("Theme").waitFor();
    expect(await background()).toBe("rgb(244, 245, 247)");
  });

  test("lets an admin override a brake in a requested repair, which is otherwise held", async () => {
    const { page, card, button, dialog, confirm } = await site.open(`/clusters/${clusterIds.shop}?q=shop-m5`);
    await card("Machines").getByRole("link", { name: "shop-m5" }).click();
    await expectText(page.getByRole("heading", { level: 1 }), "shop-m5");
    await button("Hold repairs").click();
    await dialog.getByLabel("Reason").fill("debugging");
    await confirm("Stop repairs");
    fleet.sim.setCondition("shop", "shop-m5", LONG_NOT_READY);
    await expectText(card("Explanation"), "Why Fleetmedic holds back", "debugging", /Ends in \dh/);
    expect(fleet.repairs("marked")).not.toContain("shop-m5");
    await button("Request a repair").click();
    await dialog.getByLabel("Reason").fill("done debugging");
    await dialog.getByLabel("Override this brake: Held").check();
    await confirm("Request the repair");
    await expectText(card("Repairs"), "Replaced", "overrides Held");
    await expectText(page.getByRole("main"), "This Machine went");
    await expectText(card("Timeline"), "Machine OwnerRemediated");
    expect(await card("Timeline").innerText()).not.toContain("DiskPressure");
    await page.goto(`${site.url}/?q=shop-m5`);
    await expectText(card("Machines that are gone"), /shop-m5.*Gone/);
  });

  test("rejects a repair from the fleet page, and reports a cluster that it cannot see", async () => {
    const { card, button, confirm, follow } = await site.open("/");
    fleet.sim.setCondition("pay", "pay-m1", LONG_NOT_READY);
    await button("Reject", card("Problems")).click();
    await confirm("Reject the repair");
    await fleet.api.untilRepair("pay-m1", "REJECTED");
    expect(fleet.repairs("marked")).not.toContain("pay-m1");
    fleet.sim.inject("pay", { kind: "down" });
    await expectText(card("Problems"), "pay is unreachable for");
    await follow("pay", card("Health map"));
    await expectText(card("Connection"), "Unreachable");
    await expectText(card("Machines"), "Unknown");
    fleet.sim.heal("pay");
  });

  test("explores the schema, and runs queries and subscriptions", async () => {
    const { page, card, button } = await site.open("/explorer");
    await button("Use cluster").click();
    await page.getByLabel("Variables").fill("{ name: shop }");
    await button("Run").click();
    await expectText(card("Result"), "The variables are not JSON");
    await page.getByLabel("Variables").fill('{ "name": "shop" }');
    await page.keyboard.press("Control+Enter");
    await expectText(card("Result"), '"qualifiedName": "management/default/shop"');
    await page.getByLabel("GraphQL").fill("subscription { nonsense }");
    await button("Run").click();
    await expectText(card("Result"), 'Cannot query field "nonsense"');

    await page.getByLabel("Find a type").fill("alerts");
    await button("Use remediationAlerts").click();
    const { eventCursor } = await fleet.service.query("{ eventCursor }");
    await page
      .getByLabel("GraphQL")
      .fill(
        (await page.getByLabel("GraphQL").inputValue()).replace("remediationAlerts", `$&(after: "${eventCursor}")`),
      );
    await button("Run").click();
    await expectText(card("Result"), "Listening");
    await emit(fleet.service, [{ type: "BUDGET_RELEASED", message: "Seen in the explorer." }]);
    await expectText(card("Result"), "Seen in the explorer.");
    await button("Stop").click();
    await button("Run").waitFor();
  });
});

describe.skipIf(!CHROMIUM)("the fleet page", () => {
  test("offers an empty fleet its first cluster, which starts observed", async () => {
    const sim = await startSimulator({ nodeBytes: 2000, owner: false });
    onCleanup(() => sim.stop());
    sim.addCluster({ name: "first", machines: 3 });
    const site = await serveSite(await startService());
    const { page, card, button, dialog, confirm, follow } = await site.open("/");
    await button("Register a cluster", card("No clusters yet")).click();
    await dialog.getByLabel("Name").fill("management");
    await dialog.getByLabel("Kubeconfig").fill("not a kubeconfig");
    await button("Register").click();
    await expectText(dialog.getByRole("alert").first(), /kubeconfig/i);
    await dialog.getByLabel("Kubeconfig").fill(sim.kubeconfig());
    await confirm("Register");
    await expectText(page.getByRole("main"), "3 Machines in 1 cluster, 1 only observed", "No check covers 3 Machines");

    await follow("first");
    await button("Change mode").click();
    await dialog.getByLabel("Approve").check();
    await confirm("Set the mode");
    await expectText(card("Connection"), "Approve: repairs once a person approves");
  });

  test("draws 5,000 clusters with few elements, names the sick one, and folds its held Machines", async () => {
    const service = await startService({ role: "api" });
    const held = ["a", "b", "c"].map((name) => ({
      name: `sick-${name}`,
      state: "UNHEALTHY" as const,
      holds: ["TRIGGER_IF" as const],
    }));
    await seedCluster(service, { name: "sick", machines: held });
    const { database } = service.backend;
    const model = await seedCluster(service, { name: "well", machines: [{ name: "well-a" }] });
    await database.$executeRaw`
      INSERT INTO clusters SELECT copy.* FROM clusters c, generate_series(1001, 5998) n,
        jsonb_populate_record(c, jsonb_build_object('id', n, 'uid', n::text, 'name', 'well-' || n)) copy
      WHERE c.id = ${model}`;
    await database.$executeRaw`
      INSERT INTO cluster_statuses SELECT copy.* FROM cluster_statuses s, generate_series(1001, 5998) n,
        jsonb_populate_record(s, jsonb_build_object('cluster_id', n)) copy
      WHERE s.cluster_id = ${model}`;

    const { page, card } = await (await serveSite(service)).open("/");
    const map = card("Health map");
    await expectText(map, /Unhealthy 1 cluster sick .*Healthy 4,999 clusters/);
    await expectText(card("Problems"), /sick-a in sick 2 others/);
    await expectText(card("Clusters"), "5,000 in all");
    expect(await page.locator("*").count()).toBeLessThan(1000);
    expect((await map.boundingBox())?.height).toBeLessThan(900);
    await map.getByRole("application").focus();
    await page.keyboard.press("End");
    await page.keyboard.press("ArrowLeft");
    await expectText(map, "default/well-5997: 1 Machine");
    await page.keyboard.press("Enter");
    await expectText(page.getByRole("heading", { level: 1 }), "well-5997");
  });
});
