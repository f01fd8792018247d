import { beforeAll, expect, test } from "vitest";
import { startFleet } from "../support/fleet.ts";
import { cli, json, output, pointAt } from "./support.ts";

let fleet: Awaited<ReturnType<typeof startFleet>>;

const modes = async () => Object.fromEntries((await fleet.api.clusters()).map(({ name, mode }) => [name, mode]));
const originOf = async (name: string) => (await json`get cluster ${name}`).modeOrigin;

beforeAll(async () => {
  fleet = await startFleet({ clusters: { one: 2, two: 2, three: 2 } });
  pointAt(fleet.service);
  for (const name of ["one", "two"]) await output`label cluster ${name} env=staging`;
});

test("mode -l pins the clusters that have the labels, and inherit clears their pins", async () => {
  expect(await output`mode -l env=staging observe --dry-run`).toContain("one enforce -> observe (dry run)");
  expect(await modes()).toEqual({ one: "ENFORCE", two: "ENFORCE", three: "ENFORCE" });

  await output`mode -l env=staging observe`;
  expect(await modes()).toEqual({ one: "OBSERVE", two: "OBSERVE", three: "ENFORCE" });
  expect(await originOf("one")).toMatchObject({ decidedBy: "PIN", inheritedMode: "ENFORCE" });

  await output`mode clusters -l env=staging inherit`;
  expect(await modes()).toEqual({ one: "ENFORCE", two: "ENFORCE", three: "ENFORCE" });
  expect(await originOf("one")).toMatchObject({ decidedBy: "REGISTRATION" });
});

test("mode -l refuses a selector that is empty or matches nothing, and a name beside it", async () => {
  expect(await cli`mode -l ${""} observe`).toMatchObject({ code: 2, stderr: expect.stringContaining("is empty") });
  expect(await cli`mode -l env=stagign observe`).toMatchObject({ code: 1 });
  expect(await cli`mode cluster three observe -l env=staging`).toMatchObject({ code: 2 });
  expect(await modes()).toEqual({ one: "ENFORCE", two: "ENFORCE", three: "ENFORCE" });
});
