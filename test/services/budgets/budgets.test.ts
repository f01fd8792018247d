import { beforeAll, expect, it } from "vitest";
import { LONG_NOT_READY, workersPolicy } from "../../support/fleet.ts";
import { until } from "../../support/until.ts";
import { budget, codes, watchedFleet, where } from "../policies/support.ts";

const NAMES = ["a", "b", "c", "d", "e", "f", "g"];
let world: Awaited<ReturnType<typeof watchedFleet>>;

beforeAll(async () => {
  world = await watchedFleet(
    28,
    (sim) => {
      for (const name of NAMES) sim.addCluster({ name, machines: 4, labels: { env: "prod" } });
    },
    "ENFORCE",
  );
});

const status = async (name: string) => (await world.api.budgets()).find((each) => each.name === name);
const marked = () => world.sim.repairs().filter(({ kind }) => kind === "marked").length;
const untilBudget = (name: string, expected: object) =>
  until(`budget ${name} is ${JSON.stringify(expected)}`, async () => {
    expect(await status(name)).toMatchObject(expected);
    return true;
  });

it("brings back the built-in budget when its replacement is deleted", async () => {
  const { api } = world;
  expect(await status("fleet")).toMatchObject({ builtIn: true, limit: 10, windowSeconds: 600, machineCount: 28 });
  expect(codes(await api.deleteBudget({ name: "fleet" }))).toEqual(["REFUSED"]);

  await api.apply([budget("fleet", { limit: "25%", windowSeconds: 60 })]);
  expect(await status("fleet")).toMatchObject({ builtIn: false, limit: 7, remaining: 7, windowSeconds: 60 });
  expect((await api.deleteBudget({ name: "fleet", dryRun: true })).budget.builtIn).toBe(true);
  expect((await status("fleet")).builtIn).toBe(false);
  await api.deleteBudget({ name: "fleet" });
  expect(await status("fleet")).toMatchObject({ builtIn: true, limit: 10 });
});

it("shows a trip, keeps it through an edit, judges afresh on a reset, and holds nothing once deleted", async () => {
  const { api, sim, fleet } = world;
  const prod = { limit: 2, windowSeconds: 3600, ...where({ env: "prod" }) };
  await api.apply([workersPolicy(), budget("prod", prod)]);
  await fleet.untilCount({ states: ["HEALTHY"] }, 28);
  for (const name of NAMES) sim.setCondition(name, `${name}-m0`, LONG_NOT_READY);
  await untilBudget("prod", { tripped: true, spent: 2, remaining: 0, waiting: 5 });

  await api.apply([budget("prod", { ...prod, windowSeconds: 7200 })]);
  expect(await status("prod")).toMatchObject({ tripped: true, spent: 2 });

  expect((await api.resetBudget({ name: "prod", reason: "The detector is fixed" })).budget).toMatchObject({
    tripped: false,
    spent: 0,
  });
  await untilBudget("prod", { tripped: true, spent: 2, waiting: 3 });
  await until("four are marked", () => marked() === 4);

  expect((await api.deleteBudget({ name: "prod" })).budget).toBeNull();
  await until("all are marked", () => marked() === 7);
  const alerts = await fleet.events({ types: ["BUDGET_TRIPPED", "BUDGET_RELEASED"] });
  expect(alerts.map(({ alertStatus }) => alertStatus)).toEqual(["FIRING", "RESOLVED", "FIRING", "RESOLVED"]);
  expect(new Set(alerts.map(({ alertKey }) => alertKey)).size).toBe(1);
  expect(codes(await api.resetBudget({ name: "prod" }))).toEqual(["NOT_FOUND"]);
});

it("refuses an edit of a budget that expects another version", async () => {
  const { api } = world;
  const apply = (limit: number, version: number, name = "guarded") =>
    api.apply([budget("guarded", { limit })], { expectedVersions: [{ budget: name, version }] });
  expect(codes(await apply(50, 0))).toEqual([]);
  expect(codes(await apply(60, 0))).toEqual(["VERSION_CONFLICT"]);
  expect(codes(await apply(60, 1, "misspelt"))).toEqual(["INVALID"]);
  expect(codes(await apply(60, 1))).toEqual([]);
  expect(codes(await api.deleteBudget({ name: "guarded", expectedVersion: 1 }))).toEqual(["VERSION_CONFLICT"]);
  expect(codes(await api.deleteBudget({ name: "guarded", expectedVersion: 2 }))).toEqual([]);
});
