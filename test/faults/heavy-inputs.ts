import { costlyRequests } from "../../bench/costly-requests.ts";
import type { Untyped } from "../support/client.ts";
import { READY } from "../support/fleet.ts";
import { until } from "../support/until.ts";
import { type Episode, isMarked, target, untilMarked } from "./aiming.ts";

const MEGABYTE = "x".repeat(1_000_000);

/** One Node fails and another stays Ready, each with a message of 1 MB. */
export const hugeMessages: Episode = async (world) => {
  const failing = await target(world);
  const failure = world.failures.failIn(failing.cluster, failing.machine, 0, MEGABYTE);
  const sound = await target(world);
  world.sim.setCondition(sound.cluster, sound.machine, { ...READY, message: MEGABYTE });
  await untilMarked(world, failure);
};

/** An operator sends each costly input until a Machine that failed meanwhile is marked. Each must be refused in words. */
export const costlyCaller: Episode = async (world) => {
  const { client } = world.deployment.apis[1];
  const name = `costly-${world.failures.ledger.size}`;
  const { secret } = await world.api.change("tokenCreate", { name, role: "OPERATOR" }, "secret");
  const isRefusal = ({ status, errors, data }: Untyped) =>
    status < 500 &&
    (errors ? errors[0].extensions?.code !== "INTERNAL_SERVER_ERROR" : data.manifestsApply?.userErrors.length > 0);
  for (const [what, requests] of Object.entries(costlyRequests())) {
    const { cluster, machine } = await target(world);
    world.note(`an operator sends ${what}`);
    world.failures.failIn(cluster, machine, 0.5);
    const send = async () => {
      const answers = await Promise.all(
        requests.map(({ query, variables }) => client.request(query, variables, secret)),
      );
      for (const answer of answers.filter((each) => !isRefusal(each))) {
        world.violations.push(`not refused: ${what} got ${JSON.stringify(answer).slice(0, 300)}`);
      }
      return isMarked(world, machine);
    };
    await until(`${machine} is marked during ${what}`, send, 90);
  }
};

/** A watched and a polled cluster list made-up Nodes without end. Both must turn stale and say why, and no other. */
export const endlessLists: Episode = async (world) => {
  const { sim, clusters, deployment } = world;
  async function flood(cluster: string) {
    sim.inject(cluster, { kind: "endless" });
    const saysWhy = async () => {
      const { clusters } = await deployment.query(
        "{ clusters(first: 100) { nodes { name connection { state message } } } }",
      );
      const { connection } = clusters.nodes.find(({ name }: Untyped) => name === cluster);
      if (!connection.message?.includes("past the limit")) throw new Error(JSON.stringify(connection));
      return connection.state !== "CONNECTED";
    };
    await until(`${cluster} says that its list is too long`, saysWhy, 120);
    sim.heal(cluster);
  }
  const { cluster, machine } = await target(world);
  const floods = [...clusters.flooded, world.random.pick(clusters.polled)].map(flood);
  await Promise.all([...floods, untilMarked(world, world.failures.failIn(cluster, machine, 0))]);
};
