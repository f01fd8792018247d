import type { ApiRequest } from "../../src/simulator/api/server.ts";
import { until } from "../support/until.ts";
import type { Failure } from "./failures.ts";
import type { World } from "./world.ts";

// How an episode finds its Machine and its moment.

export type Episode = (world: World) => Promise<void>;

/** How long after its live read a write may still be on its way. */
export const WRITE_WINDOW_MS = 5000;

type Moment = (machine: string) => (request: ApiRequest, phase: string) => boolean;

export const isMark = (machine: string, { method, path }: ApiRequest) =>
  method === "PATCH" && path.includes(`/machines/${machine}/`);
export const readingMachine: Moment = (machine) => (request, phase) =>
  phase === "before" && request.path.endsWith(`/machines/${machine}`);
export const nodeWasRead: Moment = (machine) => (request, phase) =>
  phase === "after" && request.path.endsWith(`/nodes/${machine}`);
export const MOMENTS = {
  before: readingMachine,
  during: (machine) => (request, phase) => phase === "before" && isMark(machine, request),
  after: (machine) => (request, phase) => phase === "after" && isMark(machine, request),
} satisfies Record<string, Moment>;

/** A healthy Machine in a calm cluster, and the process that watches it. */
export function target(world: World, preferred?: string) {
  const order = preferred ? [preferred] : world.random.shuffled(world.clusters.calm);
  return until("a calm cluster is watched and has a healthy Machine", async () => {
    const owners = await world.owners();
    const cluster = order.find((name) => owners.has(name));
    const machine = cluster && world.failures.spare(cluster);
    if (!cluster || !machine) return null;
    const healthy = (await world.api.machine(machine)).verdict.state === "HEALTHY";
    return healthy && world.failures.spare(cluster) === machine && { cluster, machine, worker: owners.get(cluster)! };
  });
}

export const isMarked = ({ sim }: World, machine: string) =>
  sim.repairs().some((step) => step.machine === machine && step.kind === "marked");

export function untilMarked(world: World, { machine }: Failure) {
  return until(`${machine} is marked`, () => isMarked(world, machine), 90);
}

export async function untilSeen(world: World, { machine }: Failure) {
  await until(
    `${machine}'s failure is seen`,
    async () => (await world.api.machine(machine))?.verdict.state !== "HEALTHY",
  );
}

/** A new owner is not enough: the view that a dead worker left still shows as connected. */
export function untilWatched(world: World, since: number) {
  return until("every calm cluster has been read again", async () => {
    const owners = await world.owners(since);
    return world.clusters.calm.every((cluster) => owners.has(cluster));
  });
}
