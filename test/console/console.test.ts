import { beforeAll, describe, expect, test } from "vitest";
import { createToken, emit } from "../api/seed.ts";
import { fleetBudget, LONG_NOT_READY, NOT_READY, READY, startFleet, workersPolicy } from "../support/fleet.ts";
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
    await expectText(card("What Fleetmedic did"), "Remediation proposed", "Outage started");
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
    await page.getByLabel("Cluster labels").fill("team in (");
    await expectText(page.getByRole("alert"), /selector/i);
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
    const { page, card, dialog } = await site.open("/");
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
    const { page } = await site.open("/explorer", undefined, { colorScheme: "dark" });
    const background = () => page.evaluate("getComputedStyle(document.documentElement).backgroundColor");
    expect(await background()).toBe("rgb(15, 18, 23)");
    await page.getByLabel("Theme").selectOption("light");
    await page.reload();
    await page.getByLabel("Theme").waitFor();
    expect(await background()).toBe("rgb(244, 245, 247)");
  });

  test("previews, replays and rolls out an edit, and shows its diff and plot", async () => {
    const { page, card, button, dialog, confirm, follow } = await site.open("/policies");
    const main = page.getByRole("main");
    await follow("workers", card("Health policies"));
    await follow("Edit, preview or replay");
    const editor = page.getByLabel("YAML");
    const original = await editor.inputValue();
    await editor.fill(original.replace("timeoutSeconds", "timeoutSecs"));
    await button("Preview").click();
    await expectText(card("Preview"), /Line \d+/, "timeoutSecs");
    await editor.fill(original.replaceAll("300", "900"));
    await button("Preview").click();
    await expectText(card("Preview"), "4 spared", "workers would be updated");
    await button("Replay").click();
    await confirm("Start the replay");
    await expectText(main, "Replay of workers", "Completed", "shop-m2");
    await page.goBack();
    expect(await editor.inputValue()).toContain("900");

    await button("Roll out").click();
    await dialog.getByLabel("after each wave", { exact: false }).first().fill("1, lots");
    await button("Start the rollout").click();
    await dialog.getByRole("alert").waitFor();
    await dialog.getByLabel("Clusters that have it").fill("1, 100%");
    await dialog.getByLabel("Minutes").fill("0");
    await dialog.getByLabel("Wait for a person").check();
    await confirm("Start the rollout");
    await expectText(main, "Awaiting promotion", /Wave 1 . ?Done.*Wave 2 . ?Waiting/);
    await button("Promote").click();
    await confirm("Promote the rollout");
    await expectText(main, "Completed", "3 of 3 clusters");

    await follow("workers", card("Waves"));
    await expectText(card("Changes"), /- timeoutSeconds: 300 \+ timeoutSeconds: 900/);
    await expectText(
      card("How long conditions last"),
      /Ready=False \d+ spells: 3 cleared unaided, 0 of them after the timeout/,
      "Timeout 15m",
    );
    await button("Put in force").click();
    await confirm("Put it in force");
    await expectText(main, "v3 in force", "Ready=False for 5m");
    await follow("Policies");
    await follow("Rollouts");
    await expectText(main, "workers v2", "Completed");
    await follow("Replays");
    await expectText(card("The last seven days"), "workers", "Completed");
  });

  test("does not let an old draft overwrite a newer version", async () => {
    const { page, button, dialog } = await site.open("/draft?from=workers");
    await page.getByLabel("YAML").waitFor();
    await fleet.api.apply(workersPolicy({ priority: 5 }));
    await button("Apply at once").click();
    await button("Apply").click();
    await expectText(dialog.getByRole("alert"), /version/i);
    expect(
      (await fleet.service.query(`{ healthPolicy(name: "workers") { latestVersion { version } } }`)).healthPolicy
        .latestVersion.version,
    ).toBe(4);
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

  test("shows class defaults", async () => {
    const { sim, api, service } = fleet;
    const { checks } = workersPolicy().spec;
    sim.put({
      apiVersion: "cluster.x-k8s.io/v1beta2",
      kind: "ClusterClass",
      metadata: { name: "standard", namespace: "default" },
      spec: { workers: { machineDeployments: [{ class: "worker", healthCheck: { checks } }] } },
    });
    await until(
      "the class is known",
      async () => (await service.query("{ clusterClasses { totalCount } }")).clusterClasses.totalCount,
    );
    const { card } = await site.open("/classes");
    await expectText(card("standard"), "worker None Native check");
    await api.change("clusterClassDefaultSet", {
      target: { name: "standard", machineDeploymentClass: "worker" },
      spec: { checks },
      policyName: "by-class",
    });
    await expectText(card("standard"), "by-class v1", "Ready=Unknown for 5m");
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
