import { mutate } from "../cli/change.ts";
import { request } from "../cli/client.ts";
import { found } from "../cli/exit.ts";
import { ExplainMachine, ListEvents, ListIncidents, StartRollout } from "../cli/generated/operations.ts";
import { latestRollout } from "../cli/lookups.ts";
import { conditionOf } from "../simulator/api/objects.ts";
import {
  APPROVAL_CLUSTER,
  CANARY_CLUSTER,
  DEAD_NODE_CLUSTER,
  LOST_ZONE,
  SHARED_ZONE,
  SICK,
  SMALL_CLUSTER,
} from "./cast.ts";
import { Dice } from "./dice.ts";
import { MEMORY_PRESSURE, NOT_READY, PASSING, SILENT } from "./faults.ts";
import { FLEET } from "./fleet.ts";
import { BAD_POLICY } from "./policies.ts";
import type { Stage } from "./stage.ts";

const CHAPTERS: [title: string, play: (stage: Stage, dice: Dice) => Promise<void>][] = [
  ["A Machine is sick", sickMachine],
  ["A Node dies", deadNode],
  ["A zone is lost", lostZone],
  ["A zone fails under five clusters", sharedZone],
  ["A repair needs approval", approval],
  ["A bad policy is rolled out", badPolicy],
];

const READING_SECONDS = 10;
// These two are the same at any speed: a reader needs time to look at the outage, and the budget counts real minutes.
const ZONE_RETURNS_AFTER_MS = 300_000;
const BETWEEN_DEATHS_MS = 150_000;

/** Ends only by throwing, when the stage's signal aborts. */
export async function tellStory(stage: Stage): Promise<never> {
  const dice = new Dice("story");
  for (const [index, [title, play]] of CHAPTERS.entries()) {
    stage.narrator.heading(`${index + 1}/${CHAPTERS.length} ${title}`);
    await play(stage, dice).catch((error: Error) => {
      stage.signal.throwIfAborted();
      stage.narrator.say(`This part did not go as written, perhaps because of a change of yours. ${error.message}`);
    });
    await stage.pause(READING_SECONDS);
  }
  stage.narrator.heading("The story is over. Small faults keep coming until you press Ctrl-C.");
  stage.narrator.suggest("status", "statistics conditions", "get remediations");
  return smallFaults(stage, dice);
}

async function lookAt(name: string): Promise<{ state: string; holds: string[]; repair: string | undefined }> {
  const { machine } = await request(ExplainMachine, { name });
  const { verdict, decision, remediations } = found(machine, `Machine named ${name}`);
  return { state: verdict.state, holds: decision.holds.map(({ code }) => code), repair: remediations.nodes[0]?.state };
}

async function sickMachine(stage: Stage): Promise<void> {
  const { narrator } = stage;
  await stage.until(`${SICK.machine} is unhealthy`, async () => (await lookAt(SICK.machine)).state === "UNHEALTHY");
  narrator.say(`${SICK.machine} has a read-only filesystem. Its policy says to alert, and not to repair.`);
  narrator.suggest("status", `explain ${SICK.machine}`);
}

async function deadNode(stage: Stage, dice: Dice): Promise<void> {
  const { narrator } = stage;
  const node = dice.pick(stage.workers(DEAD_NODE_CLUSTER));
  stage.strike(DEAD_NODE_CLUSTER, node, SILENT, 12);
  narrator.say(`The kubelet of ${node} has gone silent. When its timeout runs out, its owner is asked to replace it.`);
  await stage.until(`${node} is replaced`, async () => (await lookAt(node)).repair === "REPLACED");
  narrator.say(`${node} was replaced, and the new Node is Ready.`);
  narrator.suggest(`history ${node} --timeline`);
}

async function lostZone(stage: Stage): Promise<void> {
  const { narrator, simulator } = stage;
  const { cluster, zone } = LOST_ZONE;
  const nodes = stage.workers(cluster).filter((name) => simulator.machines(cluster, zone).includes(name));
  stage.strike(cluster, nodes, SILENT, 12);
  narrator.say(`All ${nodes.length} workers of ${cluster} in ${zone} go silent. New Machines there would fail too.`);
  await stage.until("the zone's Machines are held", async () => {
    if (!narrator.relayed.has("OUTAGE_STARTED")) return false;
    const machines = await Promise.all(nodes.map((node) => lookAt(node)));
    return machines.every(({ state, holds }) => state === "UNHEALTHY" && holds.includes("ZONE_OUTAGE"));
  });
  narrator.say("Their timeouts have run out, but they are held as ZONE_OUTAGE. Nothing is deleted.");
  narrator.suggest(`explain cluster/${cluster}`);
}

async function sharedZone(stage: Stage): Promise<void> {
  const { narrator, simulator } = stage;
  const struck = FLEET.filter(({ zones }) => zones?.includes(SHARED_ZONE)).map(({ name }) => ({
    cluster: name,
    nodes: simulator.machines(name, SHARED_ZONE),
  }));
  const everyNode = struck.flatMap(({ nodes }) => nodes);
  for (const { cluster, nodes } of struck) stage.strike(cluster, nodes, SILENT, 12);
  narrator.say(
    `All ${everyNode.length} Nodes in ${SHARED_ZONE} go silent. Some clusters have too few there to call it an outage.`,
  );
  const smallest = stage.workers(SMALL_CLUSTER).filter((name) => everyNode.includes(name));
  await stage.until("the incident is announced, and holds its Machines", async () => {
    const { page } = await request(ListEvents, { filter: { types: ["OUTAGE_STARTED"] }, first: 10 });
    const machines = await Promise.all(smallest.map((node) => lookAt(node)));
    const announced = page.nodes.some(({ message }) => message.includes(SHARED_ZONE));
    return announced && machines.every(({ holds }) => holds.includes("INCIDENT"));
  });
  narrator.say("Seen across clusters it is one incident, with one alert, and every Machine in it is held as INCIDENT.");
  narrator.suggest("get incidents");
  await stage.pause(3 * READING_SECONDS);
  for (const { cluster, nodes } of struck) stage.cure(cluster, nodes, SILENT);
  await stage.until("the incident has ended", async () => {
    return (await request(ListIncidents, { filter: { active: true }, first: 1 })).page.nodes.length === 0;
  });
  narrator.say(`${SHARED_ZONE} is back, and no Machine was replaced.`);
  narrator.suggest("get incidents --all -o wide");
}

async function approval(stage: Stage, dice: Dice): Promise<void> {
  const { narrator } = stage;
  const node = dice.pick(stage.workers(APPROVAL_CLUSTER));
  stage.strike(APPROVAL_CLUSTER, node, NOT_READY, 8);
  narrator.say(`${node} is not Ready. Its cluster is in approve mode.`);
  await stage.until("its repair is proposed", async () => (await lookAt(node)).repair !== undefined);
  narrator.say("The repair waits for you, in the console or here:");
  narrator.suggest(`approve ${node} --reason "Its runtime is down"`);
}

async function badPolicy(stage: Stage, dice: Dice): Promise<void> {
  const { narrator, simulator } = stage;
  await mutate(StartRollout, {
    files: [BAD_POLICY],
    note: "Repair Nodes under memory pressure",
    waves: [{ clusterSelector: "env=staging" }, { size: "50%" }, { size: "100%" }],
  });
  narrator.say("A new version of the policy workers repairs any Node under memory pressure. Staging gets it first.");
  await stage.until("staging has the new version", async () => {
    const { state, counts } = await latestRollout("workers");
    return state !== "RUNNING" || counts.active === FLEET.filter(({ labels }) => labels?.env === "staging").length;
  });
  await stage.pause(READING_SECONDS);
  const node = dice.pick(stage.workers(CANARY_CLUSTER));
  simulator.setCondition(CANARY_CLUSTER, node, MEMORY_PRESSURE.onset);
  narrator.say(`${node} runs short of memory for a moment. The old version would have left it alone.`);
  await stage
    .until("the rollout is rolled back", async () => (await latestRollout("workers")).state === "ROLLED_BACK")
    .finally(() => stage.cure(CANARY_CLUSTER, node, MEMORY_PRESSURE));
  await stage.pause(2);
  narrator.say("The rollout was rolled back, and production never had the new version.");
  narrator.suggest("rollout status workers", "policy diff workers 1 2");
}

async function smallFaults(stage: Stage, dice: Dice): Promise<never> {
  const calm = FLEET.filter(
    ({ name, mode }) => mode === "ENFORCE" && ![LOST_ZONE.cluster, SICK.cluster].includes(name),
  );
  let zoneReturnsAt = performance.now() + ZONE_RETURNS_AFTER_MS;
  let nextDeathAt = performance.now() + BETWEEN_DEATHS_MS;
  for (;;) {
    if (performance.now() > zoneReturnsAt) {
      zoneReturnsAt = Infinity;
      stage.narrator.say(`The zone ${LOST_ZONE.zone} comes back.`);
      stage.cure(LOST_ZONE.cluster, stage.simulator.machines(LOST_ZONE.cluster, LOST_ZONE.zone), SILENT);
    }
    const cluster = dice.pick(calm).name;
    const workers = stage.workers(cluster).filter((name) => isReady(stage, cluster, name));
    const node = workers.length > 0 ? [dice.pick(workers)] : [];
    if (performance.now() > nextDeathAt) {
      nextDeathAt = performance.now() + BETWEEN_DEATHS_MS;
      stage.strike(cluster, node, SILENT, 20);
    } else {
      const fault = dice.pick(PASSING);
      stage.simulator.setCondition(cluster, node, fault.onset);
      await stage.pause(dice.between(8, 25));
      stage.cure(cluster, node, fault);
    }
    await stage.pause(dice.between(5, 15));
  }
}

function isReady({ simulator }: Stage, cluster: string, name: string): boolean {
  const node = simulator.get({ kind: "Node", name, cluster });
  return node !== null && conditionOf(node, "Ready")?.status === "True";
}
