import { beforeAll, describe, expect, test } from "vitest";
import { LONG_NOT_READY, startFleet } from "../support/fleet.ts";
import { CHROMIUM, expectText, type Site, serveSite } from "./browser.ts";

describe.skipIf(!CHROMIUM)("on coverage, the console", () => {
  let fleet: Awaited<ReturnType<typeof startFleet>>;
  let site: Site;

  beforeAll(async () => {
    const clusterSelector = { matchLabels: { "fleetmedic/cluster": "one" } };
    fleet = await startFleet({ clusters: { one: 3 }, policy: { clusterSelector } });
    fleet.sim.addCluster({ name: "bare", machines: 4 });
    fleet.sim.setCondition("bare", "bare-m1", LONG_NOT_READY);
    await fleet.api.untilCount({ coverage: ["NONE"], ready: false }, 1);
    site = await serveSite(fleet.service);
  });

  test("lists a dead Node that nothing checks among the problems", async () => {
    const { card, follow } = await site.open("/");
    await expectText(card("Problems"), "Nothing checks 4 Machines", "bare-m1", "nothing will repair it");
    expect(await card("Problems").innerText()).not.toContain("bare-m0");
    await follow("bare-m1");
    await expectText(card("Explanation"), "Nothing checks it: no policy or check selects it.");
  });

  test("says which clusters unregistering leaves with no checks, before it does so", async () => {
    const { id } = (await fleet.api.machine("one-m0")).cluster;
    const { button, dialog } = await site.open(`/clusters/${id}`);
    await button("Unregister management").click();
    await expectText(dialog, "1 cluster will have no checks left: one.");
    expect(await fleet.api.count({})).toBe(7);
  });
});
