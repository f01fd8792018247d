import { beforeAll, expect, test } from "vitest";
import { readyFor, where } from "../services/policies/support.ts";
import { startRolloutFleet } from "../services/rollouts/support.ts";
import { folder, manifest, writeFiles } from "./repository.ts";
import { cli, file, json, output, pointAt } from "./support.ts";

// The tests run in order.
let fleet: Awaited<ReturnType<typeof startRolloutFleet>>;
let root: string;

const base = (name: string, seconds: number, rollout?: object) =>
  manifest("HealthPolicy", name, { ...readyFor(seconds), rollout });
const child = (name: string, more: object = {}) =>
  manifest("HealthPolicy", name, { extends: "workers", ...where({ "fleetmedic/cluster": name }), ...more });
const apply = () => cli`apply -f ${root} --source main --prune --no-preview`;

beforeAll(async () => {
  fleet = await startRolloutFleet({ clusters: { shop: 2, pay: 2 } });
  pointAt(fleet.service);
  root = folder({ "base.yaml": base("workers", 300), "shop.yaml": child("shop"), "pay.yaml": child("pay") });
  await output`apply -f ${root} --source main --no-preview`;
});

test("a rollout that is taken back is no edit by hand", async () => {
  writeFiles(root, { "base.yaml": base("workers", 400, { soakSeconds: 3600 }) });
  expect((await apply()).code).toBe(0);
  await output`rollout abort workers`;
  expect((await cli`rollout status workers --wait`).stdout).toContain("ROLLED_BACK");

  expect(await output`get sources`).not.toContain("yes");
  expect((await cli`diff -f ${root} --source main --no-preview`).stderr).not.toContain("was edited");
  await output`apply -f ${file(base("workers", 500))} --no-preview`;
  expect(await output`get sources`).toMatch(/workers +yes/);
});

test("a team is told of its policy's part in its base's rollouts, and of no other policy", async () => {
  writeFiles(root, { "base.yaml": base("workers", 600, { waves: ["100%"], soakSeconds: 0 }) });
  expect((await apply()).code).toBe(0);
  await output`rollout status workers --wait`;

  pointAt({ url: fleet.service.url, token: await fleet.tokenFor("VIEWER", "fleetmedic/cluster=shop") });
  const { items } = await json`get events --type POLICY_CHANGED`;
  pointAt(fleet.service);
  expect(items.map(({ message }) => message).toSorted()).toEqual([
    "Version 2 of HealthPolicy shop is being rolled out by admin, with other policies.",
    "Version 2 of HealthPolicy shop is not in force, as its rollout was rolled back.",
    "Version 4 of HealthPolicy shop is being rolled out by admin, with other policies.",
    "Version 4 of HealthPolicy shop is in force, as its rollout has completed.",
    "admin put version 1 of HealthPolicy shop in force.",
    "admin put version 3 of HealthPolicy shop in force.",
  ]);
});

test("a base is not pruned while its children move to another in waves, but is when they move at once", async () => {
  const moved = { "shop.yaml": child("shop", { extends: "next" }), "pay.yaml": child("pay", { extends: "next" }) };
  writeFiles(root, { "base.yaml": base("next", 600, {}), ...moved });
  expect((await apply()).stderr).toMatch(
    /shop.yaml.* extends workers until its rollout ends.*Keep workers in the files/,
  );
  writeFiles(root, { "base.yaml": base("next", 600) });
  expect((await apply()).stdout).toContain("healthpolicy/workers archived");
});
