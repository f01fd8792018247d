import { expect, test } from "vitest";
import { LONG_NOT_READY } from "../../support/fleet.ts";
import { until } from "../../support/until.ts";
import { expectText } from "../browser.ts";
import type { Stage } from "../stage.ts";

export function repairsTests(stage: Stage) {
  test("approves a repair by keyboard alone, and not if the dialog is left", async () => {
    const { fleet, site } = stage;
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
    const { fleet, site } = stage;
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

  test("lets an admin override a brake in a requested repair, which is otherwise held", async () => {
    const { fleet, site, clusterIds } = stage;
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
    await expectText(card("Repairs"), "Replaced", "overrides Held", "Requested by admin: “done debugging”");
    await expectText(page.getByRole("main"), "This Machine went");
    await expectText(card("Timeline"), "Machine OwnerRemediated");
    expect(await card("Timeline").innerText()).not.toContain("DiskPressure");
    await page.goto(`${site.url}/?q=shop-m5`);
    await expectText(card("Machines that are gone"), /shop-m5.*Gone/);
  });

  test("rejects a repair from the fleet page, and reports a cluster that it cannot see", async () => {
    const { fleet, site } = stage;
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
}
