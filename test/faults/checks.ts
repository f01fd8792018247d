import { isDeepStrictEqual } from "node:util";
import { MARKED_REASON } from "../../src/providers/cluster-api/hand-over.ts";
import type { LoggedWrite } from "../../src/simulator/api/server.ts";
import { until } from "../support/until.ts";
import { BUDGET_LIMIT, type World } from "./world.ts";

// Everything here is seen from outside: the clusters' own logs, the ledger of failures, and the API.

/** Room for a few conditions at their limit, and far below what a Node may say. */
const MAX_EVENT_CHARACTERS = 50_000;

interface LoggedEvent {
  cursor: string;
  type: string;
  message: string;
  machineName: string | null;
  machine: { id: string } | null;
  details: { from?: string; to?: string };
}

async function readEvents({ deployment, startCursor }: World): Promise<LoggedEvent[]> {
  const source = `query($after: String) { events(first: 100, after: $after) {
    pageInfo { hasNextPage endCursor } nodes { cursor type message machineName machine { id } details } } }`;
  const all: LoggedEvent[] = [];
  for (let page = { hasNextPage: true, endCursor: startCursor }; page.hasNextPage; ) {
    const { events } = await deployment.query(source, { after: page.endCursor });
    all.push(...events.nodes);
    page = events.pageInfo;
  }
  return all;
}

const marksOf = ({ sim }: World) => sim.repairs().filter(({ kind }) => kind === "marked");
const repeatsIn = (names: unknown[]) => [...new Set(names.filter((name, index) => names.indexOf(name) !== index))];

/** Cluster API's Machines get conditions, Gardener's are deleted, and a Node with no Machine is cordoned. */
function isRepair({ method, path, body }: LoggedWrite): boolean {
  if (method === "DELETE") return path.includes("/machines/");
  return [MARKED_REASON, '"unschedulable":true'].some((text) => JSON.stringify(body).includes(text));
}

function unreplaced(world: World): string[] {
  const { failures, sim, clusters } = world;
  return [...failures.ledger.values()]
    .filter(({ cluster, dueAt }) => dueAt !== null && !clusters.budgeted.includes(cluster))
    .filter(({ cluster, machine }) => sim.machines(cluster).includes(machine))
    .map(({ machine }) => machine);
}

function missed(world: World): Promise<string[]> {
  const describe = async (name: string) =>
    `missed: ${name} was due and has not been replaced. The API has ${JSON.stringify(await world.api.machine(name))}`;
  return Promise.all(unreplaced(world).map(describe));
}

function wrong(world: World): string[] {
  return marksOf(world).flatMap(({ machine, at }) => {
    const dueAt = world.failures.ledger.get(machine)?.dueAt ?? null;
    if (dueAt === null) return `wrongly repaired: ${machine} was not due`;
    return at < dueAt ? `wrongly repaired: ${machine} was marked ${dueAt - at} ms early` : [];
  });
}

function miscounted(world: World, events: LoggedEvent[]): string[] {
  const started = events.filter(({ type }) => type === "REMEDIATION_STARTED").map(({ machineName }) => machineName);
  const marked = marksOf(world).map(({ machine }) => machine);
  // The owner's log has a mark once, however often it is written while it stands.
  const written = world.sim
    .writes()
    .filter((write) => write.status === 200 && isRepair(write))
    .map(({ path }) => path);
  return [
    ...repeatsIn(written).map((path) => `repaired twice: a mark was written again to ${String(path)}`),
    ...(written.length < marked.length ? [`unseen: ${marked.length} marks came of ${written.length} writes`] : []),
    ...repeatsIn(marked).map((name) => `repaired twice: ${String(name)} was marked again`),
    ...repeatsIn(started).map((name) => `repaired twice: ${String(name)} has two REMEDIATION_STARTED events`),
    ...marked.filter((name) => !started.includes(name)).map((name) => `unrecorded: ${name} was marked with no event`),
  ];
}

/** With one writer, each change of a Machine's verdict starts where the last one ended. */
function forked(events: LoggedEvent[]): string[] {
  const states = new Map<string | undefined, string | undefined>();
  return events
    .filter(({ type }) => type === "VERDICT_CHANGED")
    .flatMap(({ machine, machineName, details: { from, to } }) => {
      // By id, since a Node that is seen before its Machine stands in for it under the same name.
      const last = states.get(machine?.id) ?? from;
      states.set(machine?.id, to);
      return last === from ? [] : `two writers: ${machineName} was ${last}, and then went from ${from} to ${to}`;
    });
}

function overBudget(world: World): string[] {
  const spent = marksOf(world).filter(({ cluster }) => world.clusters.budgeted.includes(cluster)).length;
  return spent > BUDGET_LIMIT ? [`over budget: ${spent} repairs where ${BUDGET_LIMIT} are allowed`] : [];
}

function oversized(events: LoggedEvent[]): string[] {
  return events
    .filter((event) => JSON.stringify(event).length > MAX_EVENT_CHARACTERS)
    .map(({ type, machineName }) => `oversized: the ${type} event of ${machineName}`);
}

async function misdelivered({ subscribers }: World, events: LoggedEvent[]): Promise<string[]> {
  const logged = events.map(({ cursor }) => cursor);
  const caughtUp = () => subscribers.every(({ cursors }) => cursors.length >= logged.length);
  await until("the subscribers have caught up", caughtUp, 30).catch(() => {});
  return subscribers
    .filter(({ cursors }) => !isDeepStrictEqual(cursors.slice(0, logged.length), logged))
    .map(
      ({ name, cursors }) => `misdelivered: over ${name} came ${cursors.length} events, not the log's ${logged.length}`,
    );
}

/** Waits for the fleet to settle, and returns every broken promise. Each begins with its kind and a colon. */
export async function check(world: World) {
  await until("every due Machine is replaced", () => unreplaced(world).length === 0, 90).catch(() => {});
  const events = await readEvents(world);
  const violations = [
    ...world.violations,
    ...world.deployment.crashes.map((crash) => `crashed: ${crash}`),
    ...(await missed(world)),
    ...wrong(world),
    ...miscounted(world, events),
    ...forked(events),
    ...overBudget(world),
    ...oversized(events),
    ...(await misdelivered(world, events)),
  ];
  const budgetTripped = events.some(({ type }) => type === "BUDGET_TRIPPED");
  const repaired = new Set(marksOf(world).map(({ cluster }) => cluster));
  const unrepaired = Object.entries(world.clusters).flatMap(([kind, names]) =>
    names.some((name) => repaired.has(name)) ? [] : kind,
  );
  return { violations, unrepaired, repairs: marksOf(world).length, events: events.length, budgetTripped };
}
