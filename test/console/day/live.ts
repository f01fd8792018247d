import { expect, test } from "vitest";
import { emit } from "../../graphql/seed.ts";
import { NOT_READY, READY } from "../../support/fleet.ts";
import { until } from "../../support/until.ts";
import { expectText } from "../browser.ts";
import type { Stage } from "../stage.ts";

export function liveTests(stage: Stage) {
  test("says that it is reconnecting, then resumes from its cursor and catches up", async () => {
    const { fleet, site } = stage;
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

  test("says that it is loading, then that the read failed, and tries again", async () => {
    const { site } = stage;
    const { page, card, button, follow, untilLive } = await site.open("/explorer");
    await untilLive();
    let fail = () => {};
    const failing = new Promise<void>((resolve) => (fail = resolve));
    await page.route("**/graphql", (route) => failing.then(() => route.abort()));
    try {
      await follow("Policies");
      await expectText(card("Health policies"), "Loading");
      fail();
      await expectText(card("Health policies"), "The service does not answer.");
      await button("Try again", card("Health policies")).waitFor();
    } finally {
      await page.unrouteAll({ behavior: "ignoreErrors" });
    }
    await expectText(card("Health policies"), "workers");
  });

  test("answers a storm of events with a few reads", async () => {
    const { fleet, site } = stage;
    const { card, sent, untilLive } = await site.open("/");
    await untilLive();
    await emit(fleet.service, [
      ...Array.from({ length: 2000 }, () => ({})),
      { type: "BUDGET_RELEASED", message: "The last of the storm." },
    ]);
    await expectText(card("What Fleetmedic did"), "The last of the storm.");
    expect(sent.filter((text) => text.includes("query FleetMap")).length).toBeLessThan(100);
  });
}
