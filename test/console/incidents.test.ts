import { expect, test } from "vitest";
import { output, pointAt } from "../cli/support.ts";
import { LONG_NOT_READY, READY, startFleet, workersPolicy } from "../support/fleet.ts";
import { until } from "../support/until.ts";
import { CHROMIUM, expectText, serveSite } from "./browser.ts";

test.skipIf(!CHROMIUM)("the console shows an incident, its clusters, its end and its replay", async () => {
  const { sim, api, service } = await startFleet({ clusters: { shop: 6, pay: 6 } });
  const fromAt = new Date(service.backend.now()).toISOString();
  const setZone = (change) =>
    ["shop", "pay"].forEach((name) => sim.setCondition(name, sim.machines(name, "zone-b"), change));
  setZone(LONG_NOT_READY);
  const { page, card, follow } = await (await serveSite(service)).open("/");
  await until("its alert is raised", async () => (await api.events({ types: ["OUTAGE_STARTED"] })).length === 1);

  await expectText(page.getByRole("main"), "Zone zone-b has an incident, which holds repairs in 2 clusters.");
  await follow("See the incident");
  await expectText(card("Clusters"), /pay .*2 of 2.* shop .*2 of 2/);
  await follow("Incidents");
  await expectText(card("Under way"), "Zone zone-b", "4 of 4");
  setZone(READY);
  await expectText(card("Ended"), "Zone zone-b", "4 of 4");
  await expectText(card("Under way"), "No incident is under way.");

  const files = [{ name: "draft.json", content: JSON.stringify(workersPolicy({ priority: 1 })) }];
  const { replay } = await api.change("replayStart", { files, fromAt }, "replay { id }");
  await page.goto(new URL(`/replays/${replay.id}`, page.url()).href);
  await expectText(card("Incidents"), "1 incident would have held repairs", "Zone zone-b");
  pointAt(service);
  expect(await output`replay show ${replay.id}`).toMatch(/Incidents.* 4 +the zone zone-b \(simulated\)/s);
});
