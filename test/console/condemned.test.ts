import { beforeAll, describe, expect, test } from "vitest";
import { policyApi } from "../services/policies/support.ts";
import { LONG_NOT_READY, startFleet, workersPolicy } from "../support/fleet.ts";
import { CHROMIUM, expectText, type Site, serveSite } from "./browser.ts";

describe.skipIf(!CHROMIUM)("before Machines are condemned, the console", () => {
  let fleet: Awaited<ReturnType<typeof startFleet>>;
  let site: Site;

  beforeAll(async () => {
    fleet = await startFleet({ clusters: { one: 3, two: 5 }, policy: { priority: 1 } });
    site = await serveSite(fleet.service);
  });

  test("says which repairs enforcing would start", async () => {
    const { id } = (await fleet.api.machine("two-m3")).cluster;
    await fleet.api.change("clusterUpdate", { id, mode: "OBSERVE" });
    const { button, dialog } = await site.open(`/clusters/${id}`);
    await button("Change mode").click();
    await dialog.getByLabel("Enforce").check();
    await expectText(dialog, "No repair would start now");
    await dialog.getByLabel("Approve").check();
    fleet.sim.setCondition("two", "two-m3", LONG_NOT_READY);
    await fleet.api.untilHeld("two-m3", "OBSERVE_ONLY");
    await dialog.getByLabel("Enforce").check();
    await expectText(dialog, "1 repair will start", "two/two-m3");
    expect(fleet.repairs("marked")).toEqual([]);
  });

  test("lists those that an edit would condemn, and goes on once a person allows them", async () => {
    const checks = { unhealthyExpressions: [{ name: "always", expression: "true", timeoutSeconds: 86_400 }] };
    await fleet.api.apply({ ...workersPolicy({ checks }), metadata: { name: "beneath" } });
    const archivedAt = async () => (await policyApi(fleet.service).get("workers")).archivedAt;
    const { button, dialog, confirm } = await site.open("/policies/workers");
    await button("Archive").click();
    await button("Archive", dialog).click();
    await expectText(dialog, "newly condemn 3 Machines", "one/one-m0", "one/one-m2");
    expect(await archivedAt()).toBeNull();
    await dialog.getByLabel("Allow 3 Machines to be condemned").check();
    await confirm("Archive");
    expect(await archivedAt()).not.toBeNull();
  });
});
