import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { LONG_NOT_READY, startFleet } from "../support/fleet.ts";
import { CHROMIUM, expectText, serveSite } from "./browser.ts";

test.skipIf(!CHROMIUM)("the console reports on a trial, and gives the report as a file", async () => {
  const { sim, api, service } = await startFleet({ clusters: { shop: 5 }, registration: { mode: "OBSERVE" } });
  const down = sim.machines("shop").slice(0, 4);
  sim.setCondition("shop", down, LONG_NOT_READY);
  await api.untilHeld("shop-m0", "CLUSTER_OUTAGE");
  const conditions = ["HealthCheckSucceeded", "OwnerRemediated"].map((type) => ({
    type,
    status: "False",
    reason: "WaitingForRemediation",
    lastTransitionTime: new Date().toISOString(),
  }));
  sim.patch({ kind: "Machine", name: "shop-m0" }, { status: { conditions } });
  await api.untilCount({ actions: ["DEFER"] }, 1);
  sim.replaceMachine("shop", "shop-m0");
  await api.untilCount({ states: ["UNHEALTHY"] }, 3);

  const { page, card, button } = await (await serveSite(service)).open("/report");
  await expectText(card("Summary"), "Faults 4 0", "our brakes would have held 1 0", "Coverage 100% -");
  await expectText(card("Replacements that we would have held"), /shop shop-m0 Ready=False .*Cluster outage/);
  await card("Faults")
    .getByRole("img", { name: /: 4 faults, and 0 in the range before/ })
    .waitFor();
  await expectText(card("Worst hosts"), "shop-m3");
  await page.getByLabel("Group by").selectOption("CAUSE");
  await expectText(card("By cause"), "Ready=False 4 (0)");

  const [download] = await Promise.all([page.waitForEvent("download"), button("CSV").click()]);
  expect(readFileSync(await download.path(), "utf8")).toMatch(/^cause,faults,.*\nReady=False,4,3,/);
});
