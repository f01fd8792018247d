import { afterEach, expect, it } from "vitest";
import { runCleanups } from "../support/cleanup.ts";
import { startFleet } from "../support/fleet.ts";
import { until } from "../support/until.ts";

afterEach(runCleanups);

const SILENT = { type: "Ready", status: "Unknown", ageSeconds: 400 };

it("an incident that begins while a repair reads its Machine again stops the write", async () => {
  const { sim, api, service, repairs, untilWritten } = await startFleet({ clusters: { first: 9, c1: 9, c2: 9 } });
  const [victim] = sim.machines("first", "zone-b");
  let [reading, released] = [false, false];
  sim.intercept(async ({ method, path }, phase) => {
    if (method !== "GET" || phase !== "before" || !path.includes(`/machines/${victim}`)) return;
    reading = true;
    await until("the test lets the read go on", () => released);
  });
  sim.setCondition("first", victim, SILENT);
  await until("the repair has started", () => reading);

  for (const name of ["c1", "c2"]) sim.setCondition(name, sim.machines(name, "zone-b"), SILENT);
  await until("the incident is found", () => service.backend.database.incident.findFirst());
  released = true;

  await api.untilHeld(victim, "INCIDENT");
  const [lone] = sim.machines("first", "zone-a");
  sim.setCondition("first", lone, SILENT);
  await untilWritten("marked", lone);
  expect(repairs("marked")).toEqual([lone]);
});
