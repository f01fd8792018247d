import { expect, test } from "vitest";
import { raise, resolve } from "../../src/core/alerts/raise.ts";
import { createToken, emit, seedCluster } from "../graphql/seed.ts";
import { startService } from "../support/service.ts";
import { CHROMIUM, expectText, serveSite } from "./browser.ts";

test.skipIf(!CHROMIUM)("the console puts what needs a person on top, to be acknowledged and snoozed", async () => {
  const service = await startService({ role: "api" });
  const clusterId = await seedCluster(service, { name: "shop", machines: [{ name: "shop-m0" }] });
  const now = { clusterId, occurredAt: service.backend.now() - 1000 };
  await emit(service, [
    { ...now, type: "OUTAGE_STARTED", ...raise("Outage", "outage"), message: "<b>All</b> are down." },
  ]);
  const site = await serveSite(service);
  const { page, card, act, follow, button } = await site.open("/");
  const [top, tabs] = [card("Needs attention"), page.getByRole("navigation", { name: "Sections" })];
  await expectText(
    top,
    "Critical: Outage in shop",
    "<b>All</b> are down.",
    "fleetmedic explain cluster/main/default/shop",
  );
  await expectText(tabs, /Attention ?1 open/);
  const runbook = await top.getByRole("link", { name: "Runbook" }).getAttribute("href");
  expect(await (await fetch(new URL(runbook!, site.url))).text()).toContain('<h3 id="outage">');

  await act("Acknowledge", "Acknowledge", top);
  await expectText(top, "acknowledged it");
  await expectText(tabs, /Attention Incidents/);
  await act("Snooze", "Snooze", top);
  await expectText(top, /^(?!.*Outage).*1 snoozed/);
  await follow("List them all");
  await expectText(page.getByRole("main"), "snoozed it, and it is back in");
  await act("Reopen", "Reopen");
  await expectText(tabs, /Attention ?1 open/);

  const viewer = await site.open("/attention", await createToken(service, "viewer", "VIEWER"));
  await expectText(viewer.page.getByRole("main"), "Outage in shop");
  expect([await viewer.button("Snooze").count(), await button("Snooze").count()]).toEqual([0, 1]);
  await emit(service, [{ ...now, type: "OUTAGE_ENDED", ...resolve("outage") }]);
  await expectText(viewer.page.getByRole("main"), "Nothing needs a person.");
});
