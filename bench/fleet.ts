import { setTimeout as sleep } from "node:timers/promises";
import { type RemoteSimulator, spawnSimulator } from "../src/simulator/child.ts";
import type { ClusterSpec } from "../src/simulator/manifests.ts";
import type { ConditionChange } from "../src/simulator/nodes.ts";
import { type BareClient, startBareClient } from "./bare-client.ts";
import { secondsFor, waitFor } from "./measure.ts";
import { type Figure, progress, reported } from "./report.ts";
import { CHECKS, Service, type ServiceOptions, TIMEOUT_SECONDS } from "./service.ts";

export interface Settings extends ServiceOptions {
  /** 1 is the full size. */
  scale: number;
  /** The length of each timed window. */
  seconds: number;
}

export interface Shape {
  clusters: number;
  machinesEach: number;
  nodeBytes: number;
  /** How many clusters have a MachineHealthCheck of their own, and the label `checked=true`. */
  checked?: number;
}

export interface Victim {
  cluster: string;
  node: string;
}

export const HEARTBEAT_SECONDS = 300;
export const READY = { type: "Ready", status: "True" };
export const OVERDUE = { type: "Ready", status: "False", ageSeconds: TIMEOUT_SECONDS + 10 };

export const scaled = (count: number, { scale }: Settings): number => Math.max(1, Math.round(count * scale));

/** A simulated fleet in a process of its own. */
export class Fleet {
  readonly sim: RemoteSimulator;
  readonly clusters: string[];
  readonly machines: number;

  constructor(sim: RemoteSimulator, clusters: string[], machines: number) {
    this.sim = sim;
    this.clusters = clusters;
    this.machines = machines;
  }

  /** Different Nodes, spread as evenly as can be over the clusters. */
  victims(count: number, clusters: readonly string[] = this.clusters): Victim[] {
    const size = this.machines / this.clusters.length;
    const most = size * clusters.length;
    return Array.from({ length: Math.min(count, most) }, (_, index) => {
      const cluster = clusters[index % clusters.length] ?? "";
      // Not the same Machine of each cluster: those share a zone, and would be an incident.
      const machine = ((index % clusters.length) + Math.floor(index / clusters.length)) % size;
      return { cluster, node: `${cluster}-m${machine}` };
    });
  }

  setAtOnce(victims: readonly Victim[], change: ConditionChange): Promise<void> {
    return this.sim.play(
      victims.map(({ cluster, node }) => ({ afterMs: 0, call: ["setCondition", cluster, node, change] })),
    );
  }

  /** Acts on one victim after another, evenly over the time given. */
  async spread(victims: readonly Victim[], seconds: number, act: (victim: Victim) => Promise<void>): Promise<void> {
    await Promise.all(
      victims.map((victim, index) => sleep((1000 * seconds * index) / victims.length, victim).then(act)),
    );
  }

  /** The seconds from a change until the bare client has read it. */
  async bareSecondsFor(bare: BareClient, victims: readonly Victim[], change: ConditionChange): Promise<number> {
    const expected = (await bare.eventsRead()) + victims.length;
    const everyMs = victims.length > 1 ? 20 : 0;
    return secondsFor(async () => {
      await this.setAtOnce(victims, change);
      await waitFor("the bare client has read the change", async () => (await bare.eventsRead()) >= expected, everyMs);
    });
  }
}

export interface Running {
  service: Service;
  /** From the registration until every Machine was judged. */
  syncSeconds: number;
}

/**
 * Measures the bare client, and returns the measurement of the service. Both leave every Node healthy. The two clients
 * never run together, because they would compete for the same cores.
 */
export type FleetRow = (
  fleet: Fleet,
  bare: BareClient,
  settings: Settings,
) => Promise<(running: Running) => Promise<Figure[]>>;

/** The caller stops its simulator. */
export async function simulate({ clusters, machinesEach, nodeBytes, checked = 0 }: Shape): Promise<Fleet> {
  progress(`simulating ${clusters} clusters of ${machinesEach} Machines`);
  const sim = await spawnSimulator({ nodeBytes, owner: false, workloadPorts: 32 });
  const names = Array.from({ length: clusters }, (_, index) => `c${index}`);
  const specOf = (name: string, index: number): ClusterSpec => ({
    name,
    machines: machinesEach,
    labels: { team: `t${index % 7}`, checked: String(index < checked) },
    ...(index < checked && { healthCheck: { checks: CHECKS } }),
  });
  await sim.play(names.map((name, index) => ({ afterMs: 0, call: ["addCluster", specOf(name, index)] })));
  return new Fleet(sim, names, clusters * machinesEach);
}

export async function measureOn(shape: Shape, rows: readonly FleetRow[], settings: Settings): Promise<Figure[]> {
  const fleet = await simulate(shape);
  const { sim } = fleet;
  try {
    const kubeconfig = await sim.call("kubeconfig");

    progress("measuring the bare client");
    const bare = await startBareClient(kubeconfig);
    const secondHalves = [];
    for (const row of rows) secondHalves.push(await row(fleet, bare, settings));
    await bare.stop();

    progress("measuring Fleetmedic");
    const service = await Service.start(settings);
    try {
      const syncSeconds = await secondsFor(() =>
        service.register(kubeconfig).then(() => service.untilHealthy(fleet.machines)),
      );
      progress(`all judged in ${syncSeconds.toFixed(1)} s`);
      const figures: Figure[] = [];
      for (const measure of secondHalves) {
        await service.untilHealthy(fleet.machines);
        await service.untilNoRepairs();
        figures.push(...(await reported(await measure({ service, syncSeconds }))));
      }
      return figures;
    } finally {
      await service.stop();
    }
  } finally {
    await sim.stop();
  }
}
