import { beforeAll, expect, test } from "vitest";
import { fleetBudget, LONG_NOT_READY, NOT_READY, workersPolicy } from "../../support/fleet.ts";
import { until } from "../../support/until.ts";
import { output, pointAt } from "../../cli/support.ts";
import { expectText } from "../browser.ts";
import type { Stage } from "../stage.ts";

const LONG_LINK = `https://tickets.example.com/${"x".repeat(300)}`;
const TEAM = `?selector=${encodeURIComponent("team=web")}`;

/** Each has clusters or Machines of its own, so that the day's other tests do not show in it. */
export function truthTests(stage: Stage) {
  const ids: Record<string, string> = {};

  beforeAll(async () => {
    const { sim, api, service } = stage.fleet;
    pointAt(service);
    for (const namespace of ["team-a", "team-b"]) sim.addCluster({ name: "web", namespace, machines: 12 });
    await api.untilCount({ search: "web-m", states: ["HEALTHY"] }, 24);
    for (const { id, name, namespace } of await api.clusters()) {
      if (name !== "web") continue;
      ids[namespace] = id;
      await api.change("clusterUpdate", { id, setLabels: { team: "web" } });
    }
  });

  test("tells namesakes apart, and pins a mode only when asked to, with a way back", async () => {
    const { page, card, button, dialog, confirm, act, follow } = await stage.site.open(`/${TEAM}`);
    await expectText(card("Clusters"), "team-a/web", "team-b/web");
    await follow("team-b/web", card("Health map"));
    const pin = async () =>
      (await stage.fleet.service.query(`{ cluster(name: "team-b/web") { overrides { mode } } }`)).cluster.overrides
        .mode;
    await act("Change mode", "Set the mode");
    expect(await pin()).toBeNull();
    for (const [choice, stored] of [
      ["Observe:", "OBSERVE"],
      ["Inherit: follows the registration management", null],
    ] as const) {
      await button("Change mode").click();
      await expectText(dialog, "in team-b/web?");
      await dialog.getByLabel(choice).check();
      await confirm("Set the mode");
      expect(await pin()).toBe(stored);
    }
    await expectText(page.getByRole("main"), "Enforce: repairs by itself");
    const checks = { unhealthyExpressions: [{ name: "always", expression: "true", timeoutSeconds: 600 }] };
    const content = JSON.stringify(workersPolicy({ checks, clusterSelector: { matchLabels: { team: "web" } } }));
    const edit = stage.fleet.api.change("manifestsApply", { files: [{ name: "all.json", content }], dryRun: true });
    await expect(edit).rejects.toThrow(/team-a\/web\/web-m0.*team-b\/web\/web-m0/s);
  });

  test("says why a budget tripped, and which Machines it holds", async () => {
    const { sim, api } = stage.fleet;
    const clusterSelector = {
      matchExpressions: [{ key: "fleetmedic/cluster", operator: "In", values: ["shop", "zonal"] }],
    };
    await api.apply({
      ...fleetBudget({ limit: 1, windowSeconds: 3600, clusterSelector }),
      metadata: { name: "tight" },
    });
    // One cluster alone cannot trip a budget.
    sim.setCondition("shop", "shop-m6", LONG_NOT_READY);
    sim.setCondition("zonal", "zonal-m2", LONG_NOT_READY);
    const { card } = await stage.site.open("/remediations");
    await expectText(
      card("Held by the budget tight"),
      "share the condition Ready=False",
      /shop-m6 in shop|zonal-m2 in zonal/,
    );
    expect(await output`get machines --budget tight`).toMatch(/shop-m6|zonal-m2/);
    expect(await output`get machines --budget fleet`).not.toMatch(/shop-m6|zonal-m2/);
  });

  test("counts no proposal as under repair, keeps it queued while unreachable, and lists repairs by their ends", async () => {
    const { sim, api, service } = stage.fleet;
    for (const [namespace, id] of Object.entries(ids)) {
      await api.change("clusterUpdate", { id, mode: "APPROVE" });
      sim.setCondition(`${namespace}/web`, "web-m0", { ...NOT_READY, ageSeconds: 7200 });
      await api.untilCount({ clusterId: id, holdCodes: ["AWAITING_APPROVAL"] }, 1);
    }
    const [first, second] = Object.keys(ids).map((namespace) => `${namespace}/web`) as [string, string];
    const { page, card, button, dialog, confirm, act } = await stage.site.open(`/${TEAM}`);
    await expectText(card("Problems"), new RegExp(`web-m0 in ${first} . ?Unhealthy for 2h`));
    sim.inject(first, { kind: "down" });
    await api.untilCount({ cluster: first, states: ["UNKNOWN"] }, 12);
    await expectText(card("Problems"), `${first} is unreachable`);
    await expectText(page.locator(".tiles"), "2 waiting for approval 0 under repair");
    expect(await output`status -l team=web`).toContain("2 open, 2 awaiting approval\n");

    await page.getByRole("link", { name: "waiting for approval" }).click();
    expect(new URL(page.url()).search).toBe(TEAM);
    const rowOf = (name: string) => card("Waiting for approval").getByRole("row").filter({ hasText: name });
    await act("Reject", "Reject the repair", rowOf(second));
    await api.untilCount({ cluster: second, holdCodes: ["AWAITING_APPROVAL"] }, 0);
    await button("Approve", rowOf(first)).click();
    await expectText(dialog, `web-m0 in ${first}?`);
    await dialog.getByLabel("Reason").fill(LONG_LINK);
    await confirm("Approve the repair");
    const held = card("Proposed, and held by a brake");
    await expectText(held, "approved by admin: “https://tickets");
    await expectText(card("Under way"), "No repair is under way");
    expect(await held.locator(".table").evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
    expect((await service.query(`{ fleet(filter: { selector: "team=web" }) { underRepairCount } }`)).fleet).toEqual({
      underRepairCount: 0,
    });
    await act("Cancel repair", "Cancel the repair", held);
    await expectText(card("Finished"), new RegExp(`${first} . ?Withdrawn.*${second} . ?Rejected`));
  });

  test("folds only the same fault, and shows and lifts the hold of a healthy Machine", async () => {
    const { sim, api } = stage.fleet;
    const clusterId = ids["team-b"];
    await api.change("clusterUpdate", { id: clusterId, mode: "OBSERVE" });
    await api.change("holdPlace", { clusterId, reason: "new drivers", durationSeconds: 600 });
    sim.setCondition("team-b/web", ["web-m2", "web-m5"], { ...LONG_NOT_READY, message: "disk is full" });
    sim.setCondition("team-b/web", "web-m3", { ...LONG_NOT_READY, message: "PLEG is stuck" });
    const { page, card, act } = await stage.site.open(`/clusters/${clusterId}`);
    await expectText(card("Machines"), /1 other .*disk is full/, "PLEG is stuck");
    expect(await output`explain web-m9 --cluster team-b/web`).toMatch(/Held by people.*new drivers/s);
    await page.goto(`${stage.site.url}/machines/${(await api.machine("web-m9", "team-b/web")).id}`);
    await expectText(page.getByRole("main"), "Healthy", "team-b/web is held by admin: “new drivers”");
    await act("Lift", "Lift the hold");
    await page.getByText("new drivers").waitFor({ state: "detached" });
  });

  test("comes back to a list's page, closes dialogs on Back, and leaves a page that has emptied", async () => {
    const { api, service } = stage.fleet;
    for (const hold of (await service.query("{ holds { nodes { id } } }")).holds.nodes)
      await api.change("holdLift", hold);
    const holds = [];
    for (let index = 0; index < 16; index++) {
      const input = { clusterId: ids["team-b"], reason: `hold ${index}.`, durationSeconds: 600 };
      holds.push((await api.change("holdPlace", input, "hold { id }")).hold);
    }
    const { page, card, button, dialog, follow } = await stage.site.open("/remediations");
    await button("Next", card("Holds")).click();
    await expectText(card("Holds"), "hold 0.", "Page 2");
    await follow("team-b/web", card("Holds"));
    await button("Hold repairs").click();
    await page.goBack();
    await dialog.waitFor({ state: "detached" });
    await expectText(card("Holds"), "hold 0.", "Page 2");
    await api.change("holdLift", holds.shift());
    await expectText(card("Holds"), "hold 15.");
    for (const hold of holds) await api.change("holdLift", hold);
  });

  test("claims nothing of a cluster that it never read, or of one that is removed", async () => {
    const { sim, api } = stage.fleet;
    sim.addCluster({ name: "dark", machines: 3 });
    sim.inject("dark", { kind: "down" });
    await until(
      "its alert is raised",
      async () => (await api.events({ cluster: "dark", types: ["CLUSTER_UNREACHABLE"] })).length,
    );
    const { id } = (await api.clusters()).find(({ name }) => name === "dark");
    const { page, card } = await stage.site.open(`/clusters/${id}`);
    await expectText(card("Connection"), "Unreachable", "Data from never");
    await expectText(card("Machines"), "not known until it can be read");
    expect(await page.locator("main .sign.good").count()).toBe(0);
    expect(await output`get clusters dark`).toContain("not known");
    sim.removeCluster("dark");
    await expectText(card("What Fleetmedic did"), "Alert dropped dark", "was removed");
    expect(await api.events({ clusterId: id, types: ["CLUSTER_REACHABLE"] })).toEqual([]);
  });

  test.each(["clusters", "replays"])("says that /%s/xyz does not exist", async (kind) => {
    const { page } = await stage.site.open(`/${kind}/xyz`);
    await expectText(page.getByRole("heading", { level: 1 }), new RegExp(`^No such ${kind.slice(0, -1)}$`, "i"));
  });

  test("keeps a pending change through Escape, gives its result after Back, and ends a toast with its sign-in", async () => {
    const { page, button, dialog, follow } = await stage.site.open("/policies");
    let answer = () => {};
    const answered = new Promise<void>((resolve) => (answer = resolve));
    await page.route("**/graphql", async (route) => {
      if (route.request().postData()?.includes("mutation ClusterRegister")) await answered;
      await route.continue();
    });
    try {
      await follow("Fleet");
      await button("Register a cluster").click();
      await dialog.getByLabel("Name").fill("slow");
      await dialog.getByLabel("Kubeconfig").fill("not a kubeconfig");
      await button("Register").click();
      for (let press = 0; press < 3; press++) await page.keyboard.press("Escape");
      await button("Working…", dialog).waitFor();
      await page.goBack();
      await dialog.waitFor({ state: "detached" });
      answer();
      await expectText(page.locator(".toast"), "“Register” failed.", /kubeconfig/i);
    } finally {
      await page.unrouteAll({ behavior: "ignoreErrors" });
    }
    await button("Sign out").click();
    await page.getByLabel("Token").fill(stage.fleet.service.token);
    await page.keyboard.press("Enter");
    await button("Sign out").waitFor();
    expect(await page.locator(".toast").textContent()).toBe("");
  });
}
