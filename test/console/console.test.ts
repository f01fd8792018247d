import { beforeAll, describe } from "vitest";
import { fleetBudget, LONG_NOT_READY, NOT_READY } from "../support/fleet.ts";
import { until } from "../support/until.ts";
import { CHROMIUM } from "./browser.ts";
import { accessTests } from "./day/access.ts";
import { explorerTests } from "./day/explorer.ts";
import { fleetSizesTests } from "./day/fleet-sizes.ts";
import { liveTests } from "./day/live.ts";
import { MARKUP } from "./day/markup.ts";
import { readingTests } from "./day/reading.ts";
import { repairsTests } from "./day/repairs.ts";
import { truthTests } from "./day/truth.ts";
import { stageFor } from "./stage.ts";

// One operator's day on one fleet and in one browser, so the tests run in order.
describe.skipIf(!CHROMIUM)("the console", () => {
  const stage = stageFor({
    clusters: { shop: 9, pay: 9, zonal: 12 },
    simulator: { owner: { delayMs: 50, drainMs: 50, bootMs: 50 } },
  });

  beforeAll(async () => {
    const { api, sim } = stage.fleet;
    await api.apply(fleetBudget({ limit: 20, windowSeconds: 3600 }));
    await api.change("clusterUpdate", { id: stage.clusterIds.pay, mode: "APPROVE", setLabels: { team: "pay" } });
    await until("pay is in APPROVE mode", async () => (await api.clusters())[0].mode === "APPROVE");
    sim.setCondition("zonal", sim.machines("zonal", "zone-b"), NOT_READY);
    sim.setCondition("shop", "shop-m1", { ...NOT_READY, message: MARKUP });
    sim.setCondition("pay", "pay-m0", LONG_NOT_READY);
    await api.untilHeld("pay-m0", "AWAITING_APPROVAL");
  });

  accessTests(stage);
  readingTests(stage);
  repairsTests(stage);
  liveTests(stage);
  explorerTests(stage);

  describe("says only what is so, and", () => {
    truthTests(stage);
  });
});

describe.skipIf(!CHROMIUM)("the fleet page", () => {
  fleetSizesTests();
});
