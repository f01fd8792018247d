import { describe, expect, test } from "vitest";
import { alert, signalApi } from "../services/signals/support.ts";
import { startFleet } from "../support/fleet.ts";
import { CHROMIUM, expectText, serveSite } from "./browser.ts";

describe.skipIf(!CHROMIUM)("the console", () => {
  test("lists signals, those that match no Node apart, and shows one on its Machine", async () => {
    const fleet = await startFleet({
      policy: { checks: { unhealthyAlerts: [{ name: "Xid", timeoutSeconds: 3600 }] } },
    });
    const annotations = { summary: "GPU 3 <b>is gone</b>" };
    await signalApi(fleet.service).post([alert("one", "one-m2", { annotations }), alert("onw", "one-m3")]);
    const { card, follow } = await (await serveSite(fleet.service)).open("/signals");
    await expectText(card("Matching no Node"), "one-m3", "in onw", "No cluster that its sender may report on");
    await expectText(card("Firing"), "one-m2", annotations.summary);
    expect(await card("Firing").innerText()).not.toContain("one-m3");
    await follow("one-m2");
    await expectText(card("Explanation"), "The alert Xid is firing");
    await expectText(card("Conditions"), "Alertmanager Xid Firing");
    await expectText(card("Timeline"), "Alert Xid");
  });
});
