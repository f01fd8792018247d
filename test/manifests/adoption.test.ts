import { expect, it } from "vitest";
import { matchesSelector } from "../../src/core/selector.ts";
import { mergeChecks, prefixFor } from "../../src/manifests/adoption.ts";
import { mirror, notReadyFor } from "../core/facts.ts";

const DEPLOYMENT = "cluster.x-k8s.io/deployment-name";
const CLUSTER = "cluster.x-k8s.io/cluster-name";

function cluster(name, namespace = "a", env = "prod") {
  const identity = { "fleetmedic/cluster": name, "fleetmedic/namespace": namespace, "fleetmedic/management": "hub" };
  return { name, labels: { ...identity, env } };
}

function own(cluster, pool = "md-0", seconds = 300) {
  const name = `${cluster.name}-${pool}`;
  const selector = { matchLabels: { [CLUSTER]: cluster.name, [DEPLOYMENT]: name } };
  return { cluster, check: mirror({ name, selector, checks: notReadyFor(seconds) }) };
}

const PROD = { matchLabels: { env: "prod" } };
const merge = (checks, fleet) =>
  mergeChecks(checks, { prefix: prefixFor(PROD), widestFor: () => PROD, fleet, takenNames: new Set() });

it("makes two policies of the two checks of 300 clusters", () => {
  const fleet = Array.from({ length: 300 }, (_, index) => cluster(`c${index}`));
  const merged = merge(
    fleet.flatMap((each) => [own(each), own(each, "gpu", 900)]),
    fleet,
  );
  expect(merged.map(({ name }) => name).toSorted()).toEqual(["prod-gpu", "prod-md-0"]);
  expect(merged.map(({ clusterSelector }) => clusterSelector)).toEqual([PROD, PROD]);
});

it("takes rules in another order for the same, and another timeout for different", () => {
  const fleet = ["a", "b", "c"].map((name) => cluster(name));
  const [a, b, c] = [own(fleet[0]), own(fleet[1]), own(fleet[2], "md-0", 301)];
  b.check.checks.unhealthyNodeConditions.reverse();
  expect(merge([a, b, c], fleet)).toMatchObject([
    { name: "prod-md-0", members: [a, b] },
    { name: expect.stringMatching(/^prod-md-0-\w{6}$/), members: [c] },
  ]);
});

it("gives every Machine the very checks that it had, whatever the clusters are called", () => {
  let seed = 11;
  const pick = (items) => items[(seed = (seed * 48_271) % 2_147_483_647) % items.length];
  const pools = ["md-0", "west-md-0", "gpu"];
  for (let round = 0; round < 200; round++) {
    const fleet = ["eu", "eu-west", "us"].flatMap((name) =>
      ["a", "b"].map((namespace) => cluster(name, namespace, pick(["prod", "prod", "dev"]))),
    );
    const checks = fleet
      .filter(({ labels }) => labels.env === "prod")
      .flatMap((each) => pools.filter(() => pick([true, false])).map((pool) => own(each, pool, pick([300, 300, 600]))));
    const merged = merge(checks, fleet);
    expect(new Set(merged.map(({ name }) => name)).size).toBe(merged.length);
    for (const each of fleet) {
      for (const pool of pools) {
        const labels = { [CLUSTER]: each.name, [DEPLOYMENT]: `${each.name}-${pool}` };
        const had = checks.filter(({ cluster, check }) => cluster === each && matchesSelector(check.selector, labels));
        const has = merged.filter(
          ({ clusterSelector, selector }) =>
            matchesSelector(clusterSelector, each.labels) && matchesSelector(selector, labels),
        );
        expect(has.map(({ members }) => members[0].check.checks)).toEqual(had.map(({ check }) => check.checks));
      }
    }
  }
});
