import { expect, it } from "vitest";
import { until } from "../../support/until.ts";
import { codes, policy, readyFor, watchedFleet } from "./support.ts";

it("refuses edits while a rollout runs, and takes them again once it has ended", async () => {
  const { api, fleet, service } = await watchedFleet(4, (sim) => sim.addClusters(2, { machines: 2 }));
  await api.apply([policy("workers")]);
  const { rollout } = await fleet.change(
    "rolloutStart",
    {
      files: [{ name: "next.json", content: JSON.stringify(policy("workers", readyFor(200))) }],
      waves: [{ size: "1" }, { size: "100%" }],
      soakSeconds: 3600,
      shadowSeconds: 0,
    },
    "rollout { id }",
  );
  const inForce = async () => {
    const { healthPolicy } = await api.query(
      '{ healthPolicy(name: "workers") { clusters { nodes { version pinned } } } }',
    );
    return healthPolicy.clusters.nodes.toSorted((a, b) => a.version - b.version);
  };
  await until("the first wave has version 2", async () => (await inForce())[1].version === 2);
  expect(await inForce()).toMatchObject([{ version: 1 }, { version: 2, pinned: true }]);

  const refused = [
    await api.apply([policy("workers", readyFor(100)), policy("bystander")]),
    await api.rollBack({ name: "workers", toVersion: 1 }),
    await api.archive({ name: "workers" }),
  ];
  expect(refused.flatMap(codes)).toEqual(["WRONG_STATE", "WRONG_STATE", "WRONG_STATE"]);
  expect(await api.names()).toEqual(["workers"]);

  await service.mutate("mutation($id: ID!) { rolloutAbort(input: { id: $id }) { userErrors { message } } }", rollout);
  await until("it has ended", async () => codes(await api.apply([policy("workers", readyFor(100))])).length === 0);
  expect(await inForce()).toEqual([
    { version: 3, pinned: false },
    { version: 3, pinned: false },
  ]);
});
