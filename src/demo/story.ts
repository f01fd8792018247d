import { mutate } from "../cli/change.ts";
import { request } from "../cli/client.ts";
import { found } from "../cli/exit.ts";
import { ExplainMachine, ListAttention, ListEvents, ListIncidents, StartRollout } from "../cli/generated/operations.ts";
import { latestRollout } from "../cli/lookups.ts";
import { conditionOf } from "../simulator/api/objects.ts";
import { podManifest } from "../simulator/pods.ts";
import {
  APPROVAL_CLUSTER,
  CANARY_CLUSTER,
  DEAD_NODE_CLUSTER,
  DRAIN_CLUSTER,
  LOST_ZONE,
  SHARED_ZONE,
  SICK,
  SMALL_CLUSTER,
} from "./fault-targets.ts";
import { SeededRandom } from "./seeded-random.ts";
import { MEMORY_PRESSURE, NOT_READY, PASSING, PID_PRESSURE, SILENT } from "./faults.ts";
import { FLEET } from "./fleet.ts";
import { gpuAlert } from "./gpu-alert.ts";
import { guardedOutage } from "./guard-story.ts";
import { BAD_POLICY } from "./policies.ts";
import type { Scenario } from "./scenario.ts";

const CHAPTERS: [title: string, play: (scenario: Scenario, random: SeededRandom) => Promise<void>][] = [
  ["A Machine is sick", sickMachine],
  ["A Node dies", deadNode],
  ["A Node is drained first", drainedNode],
  ["Prometheus finds a lost GPU", gpuAlert],
  ["A guarded cluster has an outage", guardedOutage],
  ["A zone is lost", lostZone],
  ["A zone fails under five clusters", sharedZone],
  ["A repair needs approval", approval],
  ["A bad policy is rolled out", badPolicy],
  ["What needs a person", whatNeedsAPerson],
];

const READING_SECONDS = 10;
// These two are the same at any speed: a reader needs time to look at the outage, and the budget counts real minutes.
const ZONE_RETURNS_AFTER_MS = 300_000;
const BETWEEN_DEATHS_MS = 150_000;

/** Ends only by throwing, when the scenario's signal aborts. */
export async function tellStory(scenario: Scenario): Promise<never> {
  const random = new SeededRandom("story");
  for (const [index, [title, play]] of CHAPTERS.entries()) {
    scenario.narrator.heading(`${index + 1}/${CHAPTERS.length} ${title}`);
    await play(scenario, random).catch((error: Error) => {
      scenario.signal.throwIfAborted();
      scenario.narrator.say(`This part did not go as written, perhaps because of a change of yours. ${error.message}`);
    });
    await scenario.pause(READING_SECONDS);
  }
  scenario.narrator.heading("The story is over. Small faults keep coming until you press Ctrl-C.");
  scenario.narrator.suggest("status", "statistics conditions", "get remediations");
  return smallFaults(scenario, random);
}

async function lookAt(name: string): Promise<{ state: string; holds: string[]; repair: string | undefined }> {
  const { machine } = await request(ExplainMachine, { name });
  const { verdict, decision, remediations } = found(machine, `Machine named ${name}`);
  return { state: verdict.state, holds: decision.holds.map(({ code }) => code), repair: remediations.nodes[0]?.state };
}

async function sickMachine(scenario: Scenario): Promise<void> {
  const { narrator } = scenario;
  await scenario.until(`${SICK.machine} is unhealthy`, async () => (await lookAt(SICK.machine)).state === "UNHEALTHY");
  narrator.say(`${SICK.machine} has a read-only filesystem. Its policy says to alert, and not to repair.`);
  narrator.suggest("status", `explain ${SICK.machine}`);
}

async function deadNode(scenario: Scenario, random: SeededRandom): Promise<void> {
  const { narrator } = scenario;
  const node = random.pick(scenario.workers(DEAD_NODE_CLUSTER));
  scenario.injectFault(DEAD_NODE_CLUSTER, node, SILENT, 12);
  narrator.say(`The kubelet of ${node} has gone silent. When its timeout runs out, its owner is asked to replace it.`);
  await scenario.until(`${node} is replaced`, async () => (await lookAt(node)).repair === "REPLACED");
  narrator.say(`${node} was replaced, and the new Node is Ready.`);
  narrator.suggest(`history ${node} --timeline`);
}

async function drainedNode(scenario: Scenario, random: SeededRandom): Promise<void> {
  const { narrator, simulator } = scenario;
  const node = random.pick(scenario.workers(DRAIN_CLUSTER));
  const pod = simulator.put(podManifest(node, "orders-db", "StatefulSet"), DRAIN_CLUSTER).metadata.name;
  const spec = { minAvailable: 2, selector: { matchLabels: { app: "orders-db" } } };
  const budget = { apiVersion: "policy/v1", kind: "PodDisruptionBudget", metadata: { name: "orders-db" }, spec };
  simulator.put({ ...budget, status: { disruptionsAllowed: 0 } }, DRAIN_CLUSTER);
  simulator.setCondition(DRAIN_CLUSTER, node, PID_PRESSURE.onset);
  narrator.say(`${node} runs out of process ids. The rule for that drains the Node before it is replaced.`);
  await scenario.until("a disruption budget blocks the drain", async () => {
    const { machine } = await request(ExplainMachine, { name: node });
    return machine?.decision.message.includes(pod) === true;
  });
  narrator.say(`Its other Pods are evicted, but a disruption budget protects ${pod}. The drain waits.`);
  narrator.suggest(`explain ${node}`);
  await scenario.pause(2 * READING_SECONDS);
  simulator.put({ ...budget, status: { disruptionsAllowed: 1 } }, DRAIN_CLUSTER);
  await scenario.until(`${node} is handed over`, async () =>
    simulator.repairs().some(({ machine }) => machine === node),
  );
  narrator.say(`The budget has room again, so the drain has finished and ${node} is handed to its owner.`);
}

async function lostZone(scenario: Scenario): Promise<void> {
  const { narrator, simulator } = scenario;
  const { cluster, zone } = LOST_ZONE;
  const nodes = scenario.workers(cluster).filter((name) => simulator.machines(cluster, zone).includes(name));
  scenario.injectFault(cluster, nodes, SILENT, 12);
  narrator.say(`All ${nodes.length} workers of ${cluster} in ${zone} go silent. New Machines there would fail too.`);
  await scenario.until("the zone's Machines are held", async () => {
    if (!narrator.relayed.has("OUTAGE_STARTED")) return false;
    const machines = await Promise.all(nodes.map((node) => lookAt(node)));
    return machines.every(({ state, holds }) => state === "UNHEALTHY" && holds.includes("ZONE_OUTAGE"));
  });
  narrator.say("Their timeouts have run out, but they are held as ZONE_OUTAGE. Nothing is deleted.");
  narrator.suggest(`explain cluster/${cluster}`);
}

async function sharedZone(scenario: Scenario): Promise<void> {
  const { narrator, simulator } = scenario;
  const struck = FLEET.filter(({ zones }) => zones?.includes(SHARED_ZONE)).map(({ name }) => ({
    cluster: name,
    nodes: simulator.machines(name, SHARED_ZONE),
  }));
  const everyNode = struck.flatMap(({ nodes }) => nodes);
  for (const { cluster, nodes } of struck) scenario.injectFault(cluster, nodes, SILENT, 12);
  narrator.say(
    `All ${everyNode.length} Nodes in ${SHARED_ZONE} go silent. Some clusters have too few there to call it an outage.`,
  );
  const smallest = scenario.workers(SMALL_CLUSTER).filter((name) => everyNode.includes(name));
  await scenario.until("the incident is announced, and holds its Machines", async () => {
    const { page } = await request(ListEvents, { filter: { types: ["OUTAGE_STARTED"] }, first: 10 });
    const machines = await Promise.all(smallest.map((node) => lookAt(node)));
    const announced = page.nodes.some(({ message }) => message.includes(SHARED_ZONE));
    return announced && machines.every(({ holds }) => holds.includes("INCIDENT"));
  });
  narrator.say("Seen across clusters it is one incident, with one alert, and every Machine in it is held as INCIDENT.");
  narrator.suggest("get incidents");
  await scenario.pause(3 * READING_SECONDS);
  for (const { cluster, nodes } of struck) scenario.clearFault(cluster, nodes, SILENT);
  await scenario.until("the incident has ended", async () => {
    return (await request(ListIncidents, { filter: { active: true }, first: 1 })).page.nodes.length === 0;
  });
  narrator.say(`${SHARED_ZONE} is back, and no Machine was replaced.`);
  narrator.suggest("get incidents --all -o wide");
}

async function approval(scenario: Scenario, random: SeededRandom): Promise<void> {
  const { narrator } = scenario;
  const node = random.pick(scenario.workers(APPROVAL_CLUSTER));
  scenario.injectFault(APPROVAL_CLUSTER, node, NOT_READY, 8);
  narrator.say(`${node} is not Ready. Its cluster is in approve mode.`);
  await scenario.until("its repair is proposed", async () => (await lookAt(node)).repair !== undefined);
  narrator.say("The repair waits for you, in the console or here:");
  narrator.suggest(`approve ${node} --reason "Its runtime is down"`);
}

async function badPolicy(scenario: Scenario, random: SeededRandom): Promise<void> {
  const { narrator, simulator } = scenario;
  await mutate(StartRollout, {
    files: [BAD_POLICY],
    note: "Repair Nodes under memory pressure",
    waves: [{ clusterSelector: "env=staging" }, { size: "50%" }, { size: "100%" }],
  });
  narrator.say("A new version of the policy workers repairs any Node under memory pressure. Staging gets it first.");
  await scenario.until("staging has the new version", async () => {
    const { state, counts } = await latestRollout("workers");
    return state !== "RUNNING" || counts.active === FLEET.filter(({ labels }) => labels?.env === "staging").length;
  });
  await scenario.pause(READING_SECONDS);
  const node = random.pick(scenario.workers(CANARY_CLUSTER));
  simulator.setCondition(CANARY_CLUSTER, node, MEMORY_PRESSURE.onset);
  narrator.say(`${node} runs short of memory for a moment. The old version would have left it alone.`);
  await scenario
    .until("the rollout is rolled back", async () => (await latestRollout("workers")).state === "ROLLED_BACK")
    .finally(() => scenario.clearFault(CANARY_CLUSTER, node, MEMORY_PRESSURE));
  await scenario.pause(2);
  narrator.say("The rollout was rolled back, and production never had the new version.");
  narrator.suggest("rollout status workers", "policy diff workers 1 2");
}

async function whatNeedsAPerson({ narrator }: Scenario): Promise<void> {
  const { nodes } = (await request(ListAttention, { first: 10 })).page;
  narrator.say("The routine repair asked for nobody, and the incident left by itself. This is what still needs you:");
  for (const { severity, cause, cluster } of nodes) {
    narrator.say(`- ${cause}${cluster ? ` in ${cluster.name}` : ""} (${severity.toLowerCase()})`);
  }
  narrator.suggest(
    "get attention",
    ...nodes.slice(0, 1).map(({ uid }) => `acknowledge ${uid} --reason "Looking into it"`),
  );
}

async function smallFaults(scenario: Scenario, random: SeededRandom): Promise<never> {
  const calm = FLEET.filter(
    ({ name, mode }) => mode === "ENFORCE" && ![LOST_ZONE.cluster, SICK.cluster].includes(name),
  );
  let zoneReturnsAt = performance.now() + ZONE_RETURNS_AFTER_MS;
  let nextDeathAt = performance.now() + BETWEEN_DEATHS_MS;
  for (;;) {
    if (performance.now() > zoneReturnsAt) {
      zoneReturnsAt = Infinity;
      scenario.narrator.say(`The zone ${LOST_ZONE.zone} comes back.`);
      scenario.clearFault(LOST_ZONE.cluster, scenario.simulator.machines(LOST_ZONE.cluster, LOST_ZONE.zone), SILENT);
    }
    const cluster = random.pick(calm).name;
    const workers = scenario.workers(cluster).filter((name) => isReady(scenario, cluster, name));
    const node = workers.length > 0 ? [random.pick(workers)] : [];
    if (performance.now() > nextDeathAt) {
      nextDeathAt = performance.now() + BETWEEN_DEATHS_MS;
      scenario.injectFault(cluster, node, SILENT, 20);
    } else {
      const fault = random.pick(PASSING);
      scenario.simulator.setCondition(cluster, node, fault.onset);
      await scenario.pause(random.between(8, 25));
      scenario.clearFault(cluster, node, fault);
    }
    await scenario.pause(random.between(5, 15));
  }
}

function isReady({ simulator }: Scenario, cluster: string, name: string): boolean {
  const node = simulator.get({ kind: "Node", name, cluster });
  return node !== null && conditionOf(node, "Ready")?.status === "True";
}
