import { expect, test } from "vitest";
import { LONG_NOT_READY, READY, startFleet } from "../support/fleet.ts";
import { until } from "../support/until.ts";

test.each(["Replace", "Cordon"])(
  "a %s that reaches the server after its repair has closed is refused",
  async (action) => {
    const { sim, api, repairs } = await startFleet({
      policy: { remediation: { steps: [{ action, timeoutSeconds: 600 }], recoverySeconds: 0 } },
    });
    let apply: (() => void) | undefined;
    sim.intercept(async ({ method }, phase) => {
      if (method === "PATCH" && phase === "before" && !apply) await new Promise<void>((resolve) => (apply = resolve));
    });
    const patches = () => sim.writes().filter(({ method }) => method === "PATCH");
    sim.setCondition("one", "one-m0", LONG_NOT_READY);
    await until("the write is on its way", () => apply !== undefined);
    sim.setCondition("one", "one-m0", READY);
    await api.untilRepair("one-m0", "RECOVERED");

    apply!();

    await until("the late write is answered", () => patches().length === 2);
    expect(patches().map(({ status }) => status)).toEqual([200, 409]);
    expect(repairs("marked")).toEqual([]);
  },
);
