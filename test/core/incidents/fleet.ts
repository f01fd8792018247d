import { isIncidentShare } from "../../../src/core/incidents/events.ts";
import { factorOf } from "../../../src/core/incidents/factors.ts";
import type { NodeFacts } from "../../../src/core/model/facts.ts";
import { CONTROL_PLANE, healthy, notReadyFor, policy, workers } from "../facts.ts";
import { type Cluster, World } from "../world.ts";

export const AWS = { cloud: "aws", region: "us-east-1" };

/** Workers a0, a1 and so on in each of the zones a, b and c. */
export function threeZones(each: number, node: Partial<NodeFacts> = {}, prefix = "") {
  return ["a", "b", "c"].flatMap((zone) => workers(each, prefix + zone, {}, { ...AWS, zone, ...node }));
}

/** One worker and one control-plane Machine in each zone. */
export function smallCluster() {
  const controlPlane = ["a", "b", "c"].map((zone) => healthy(`${zone}-cp`, CONTROL_PLANE, { ...AWS, zone }));
  return [...threeZones(1), ...controlPlane];
}

export function fleetOf(clusters: ReturnType<typeof threeZones>[], timeoutSeconds = 300, spec = {}) {
  const world = new World();
  const policies = [policy({ checks: notReadyFor(timeoutSeconds), ...spec })];
  for (const machines of clusters) world.add(machines, { policies, labels: { "fleetmedic/management": "hub" } });
  return world.findIncidents().runTo(0);
}

export const times = <Item>(count: number, make: (index: number) => Item) =>
  Array.from({ length: count }, (_, index) => make(index));

/** Ten clusters with three Nodes in each zone, and two with two. */
export const twelveClusters = (timeoutSeconds = 300, spec = {}) =>
  fleetOf([...times(10, () => threeZones(3)), smallCluster(), smallCluster()], timeoutSeconds, spec);

/** Sets `Ready` on every Node whose name begins so. */
export function setReady(clusters: Cluster[], prefix: string, status: string) {
  for (const cluster of clusters)
    cluster.set(
      [...cluster.truth.keys()].filter((name) => name.startsWith(prefix)),
      "Ready",
      status,
    );
}

export const openIncidents = (world: World) =>
  world.detector.open.map(({ factor }) => factorOf(factor)).map(({ kind, name }) => `${kind} ${name}`);

/** Every alert that a reader of the whole fleet has seen raised. */
export const fleetAlerts = (world: World) =>
  world.events.filter((event) => event.alert?.status === "FIRING" && !isIncidentShare(event));
