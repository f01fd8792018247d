import { afterEach, expect, it } from "vitest";
import { cli, pointAt } from "../cli/support.ts";
import { runCleanups } from "../support/cleanup.ts";
import { LONG_NOT_READY, startFleet } from "../support/fleet.ts";
import { until } from "../support/until.ts";

afterEach(runCleanups);

const HOUR_MS = 3_600_000;

async function failingFleet(owner) {
  const fleet = await startFleet({ simulator: { owner } });
  pointAt(fleet.service);
  fleet.sim.setCondition("one", "one-m0", LONG_NOT_READY);
  const cancellable = async () =>
    (await fleet.service.query("{ remediations { nodes { cancellable } } }")).remediations.nodes[0]?.cancellable;
  return { ...fleet, cancellable };
}

it("refuses to cancel a repair whose Machine is gone, even in a dry run", async () => {
  const { api, cancellable } = await failingFleet({ delayMs: 10, drainMs: 10, bootMs: HOUR_MS });
  const { id } = await api.untilRepair("one-m0", "AWAITING_REPLACEMENT");

  for (const answer of [await cli`cancel one-m0`, await cli`cancel one-m0 --dry-run`])
    expect(answer).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining("too late") });

  expect(await cancellable()).toBe(false);
  expect((await api.machine("one-m0")).remediations.nodes).toMatchObject([{ id, state: "AWAITING_REPLACEMENT" }]);
});

it("refuses to hold a Machine whose deletion has begun, and a wider hold names it", async () => {
  const { cancellable } = await failingFleet({ delayMs: 10, drainMs: HOUR_MS, bootMs: HOUR_MS });
  await until("its owner has begun", async () => (await cancellable()) === false);

  expect(await cli`hold machine/one-m0 --reason x`).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("already being deleted"),
  });
  expect(await cli`hold fleet --reason x`).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("too late for one-m0"),
  });
  expect((await cli`hold machine/one-m1 --reason x`).stderr).not.toContain("too late");
});

it("says cancelled once the mark is gone", async () => {
  const { untilWritten, cancellable } = await failingFleet(false);
  await untilWritten("marked", "one-m0");
  expect(await cancellable()).toBe(true);

  expect((await cli`cancel one-m0`).stdout).toMatch(/is cancelled\. WITHDRAWN|is being cancelled\. WITHDRAWING/);
});
