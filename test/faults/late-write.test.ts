import { expect, test } from "vitest";
import { LONG_NOT_READY, READY, startFleet } from "../support/fleet.ts";
import { until } from "../support/until.ts";

test("a mark that the server applies after its repair has closed is reported as stray", async () => {
  const { sim, api, service, repairs } = await startFleet();
  let apply: (() => void) | undefined;
  sim.intercept(async ({ method }, phase) => {
    if (method === "PATCH" && phase === "before" && !apply) await new Promise<void>((resolve) => (apply = resolve));
  });
  sim.setCondition("one", "one-m0", LONG_NOT_READY);
  await until("the mark is on its way", () => apply !== undefined);
  sim.setCondition("one", "one-m0", READY);
  await api.untilRepair("one-m0", "RECOVERED");

  apply!();

  await until("the mark is reported", async () => {
    const { machine } = await service.query('{ machine(name: "one-m0") { decision { message } } }');
    return machine.decision.message.includes("remains on it with no repair open");
  });
  expect(repairs("marked")).toEqual(["one-m0"]);
});
