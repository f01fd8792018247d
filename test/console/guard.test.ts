import { expect, test } from "vitest";
import { checkOf, guardApi, HEALTH_CHECK } from "../controller/guard/support.ts";
import { simulator } from "../simulator/support.ts";
import { LONG_NOT_READY } from "../support/fleet.ts";
import { startService } from "../support/service.ts";
import { CHROMIUM, expectText, serveSite } from "./browser.ts";

test.skipIf(!CHROMIUM)(
  "an admin guards a cluster, and sees what a hand-back would mark before confirming it",
  async () => {
    const sim = await simulator({ nodeBytes: 1000, owner: false });
    sim.addCluster({ name: "one", namespace: "one", machines: 3, healthCheck: HEALTH_CHECK });
    const service = await startService();
    const api = guardApi(service);
    await api.register({ kubeconfig: sim.kubeconfig(), mode: "ENFORCE" });
    await api.untilCount({}, 3);
    const { page, card, button, dialog, confirm, follow } = await (await serveSite(service)).open("/");
    await expectText(page.getByRole("main"), "Its own checks");
    await follow("one", page.getByRole("table"));

    await button("Turn guard on").click();
    await dialog.getByLabel("Go on without a watchdog").check();
    await confirm("Turn guard on");
    await expectText(card("Who repairs"), "Fleetmedic enforces the cluster's own checks", "one-workers");
    await expectText(page.getByRole("main"), "on standby, under guard");
    expect(await page.getByText("brakes do not apply").count()).toBe(0);

    sim.setCondition("one/one", sim.machines("one/one"), LONG_NOT_READY);
    await api.untilHeld("one-m2", "CLUSTER_OUTAGE");
    await button("Turn guard off").click();
    await expectText(dialog, "has an outage", "mark 3 Machines", "one/one-m2");
    await dialog.getByLabel("Hand back during the outage").check();
    await confirm("Turn guard off");
    await expectText(card("Who repairs"), "Its own checks act, with no brakes");
    expect(checkOf(sim, "one").annotations()).toEqual({});
  },
);
