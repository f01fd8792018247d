import { afterEach, describe, expect, it, vi } from "vitest";
import type { Brake } from "../../../src/core/brakes/brake.ts";
import { seeded } from "../../faults/random.ts";
import { EPISODES, startWithoutNetwork } from "./episodes.ts";
import { Site, ZONES } from "./site.ts";

// `SEEDS=10000` searches further, and `FIRST_SEED` says where to begin.
const SEEDS = Number(process.env.SEEDS ?? 200);
const FIRST_SEED = Number(process.env.FIRST_SEED ?? 1);
const EVENTFUL_SECONDS = 3000;
/** Past the end of every episode, and the longest wait for an alert after it. */
const END_SECONDS = 11_000;

/** The brakes that no policy can turn off are removed here. */
const removed = vi.hoisted(() => new Set<string>());
vi.mock("../../../src/core/brakes/lifecycle.ts", async (original) =>
  Object.fromEntries(
    Object.entries(await original<Record<string, Brake>>()).map(([name, brake]) => [
      name,
      name.endsWith("Brake")
        ? { ...brake, check: (situation) => (removed.has(name.replace("Brake", "")) ? null : brake.check(situation)) }
        : brake,
    ]),
  ),
);
afterEach(() => removed.clear());

function run(seed: number, brakes = {}) {
  const random = seeded(seed);
  const site = new Site(random, random.between(0, 1) < 0.3, brakes);
  const [controlPlane, etcd] = random.pick([
    [0, 0],
    [1, 0],
    [3, 0],
    [3, 0],
    [3, 1],
    [2, 3],
  ]);
  const isNew = random.between(0, 1) < 0.15;
  const sizes = { controlPlane, etcd, worker: random.pick([1, 2, 2, 3, 5, 9, 12]) };
  if (isNew) startWithoutNetwork(site);
  for (const role of ["controlPlane", "etcd", "worker"] as const) {
    for (let index = 0; index < sizes[role]; index++) site.add(role, ZONES[index % 3], !isNew || role !== "worker");
  }
  site.reconnect();
  for (let left = random.between(2, 12); left > 0; left--) {
    const episode = random.pick(EPISODES);
    site.world.after(Math.ceil(random.between(2, EVENTFUL_SECONDS)), () => episode(site));
  }
  site.world.runTo(END_SECONDS);
  checkWhatRemains(site);
  return site;
}

function checkWhatRemains({ hosts, world, cluster, violations }: Site) {
  const broken = [...hosts.values()].filter((host) => host.broken);
  const workers = [...hosts.values()].filter((host) => host.role === "worker");
  const firing = world.firing();
  for (const { name, role } of broken) {
    const own = cluster.records.get(name).memory.alert?.key;
    const alerted = firing.some(({ type, alert }) => alert.key === own || type === "OUTAGE_STARTED");
    if (!alerted) violations.push(`the broken ${name} is neither repaired nor alerted`);
    // A fault that returns before its reboot was seen to work is a failed repair, which is alerted and not repeated.
    const tried = cluster.repair(name)?.state === "TIMED_OUT";
    if (!tried && role === "worker" && broken.length === 1 && workers.length > 1)
      violations.push(`the lone fault of ${name} is not repaired`);
  }
  if (broken.length === 0 && firing.length > 0) violations.push(`all is well, but this fires: ${firing[0].message}`);
}

function firstViolation(brakes = {}) {
  for (let seed = 1; seed <= 1000; seed++) {
    const [violation] = run(seed, brakes).violations;
    if (violation) return violation;
  }
  return "none";
}

describe("a cluster in which real faults mix with look-alikes", () => {
  it("loses no sound Machine and no quorum, and has each fault repaired or alerted", {
    timeout: 30_000 + SEEDS * 200,
  }, () => {
    const failures: string[] = [];
    let repaired = 0;
    for (let seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
      const site = run(seed);
      repaired += site.repaired;
      if (site.violations.length > 0) failures.push([`seed ${seed}: ${site.violations[0]}`, ...site.log].join("\n  "));
    }
    expect(failures.length, failures.slice(0, 20).join("\n")).toBe(0);
    expect(repaired).toBeGreaterThan(SEEDS / 2);
  });

  it.each([
    ["clusterOutage", /the sound .* is destroyed/],
    ["zoneOutage", /the sound .* is destroyed/],
    ["upgrading", /the sound .* is destroyed/],
    ["controlPlane", /quorum is lost/],
  ])("comes to harm with the brake %s turned off", (brake, harm) => {
    expect(firstViolation({ [brake]: { enabled: false } })).toMatch(harm);
  });

  it.each(["nodePairing", "leaving", "joining"])("comes to harm with the brake %s removed", (brake) => {
    removed.add(brake);
    expect(firstViolation()).toMatch(/the sound .* is destroyed/);
  });
});
