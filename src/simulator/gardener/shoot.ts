import { valueAt } from "../../manifests/tree.ts";
import { conditionOf, type KubeObject } from "../api/objects.ts";
import type { ApiServer } from "../api/server.ts";
import type { Change, Collection, Store } from "../api/store.ts";
import { ClusterOfNodes, FLEET_AGE_MS, type StandaloneSpec, zoneOf } from "../nodes.ts";
import { stepOf, type ReplacementContext } from "../repairs.ts";
import { inPhase, machineManifest, type Phase, poolManifest, WORKER_LABELS } from "./manifests.ts";

/** Beside Ready, what machine-controller-manager looks at unless it is told otherwise. */
const BAD_CONDITIONS = ["KernelDeadlock", "ReadonlyFilesystem", "DiskPressure", "NetworkUnavailable"];

function isSound(node: KubeObject): boolean {
  const isClear = (type: string): boolean => (conditionOf(node, type)?.status ?? "False") === "False";
  return conditionOf(node, "Ready")?.status === "True" && BAD_CONDITIONS.every(isClear);
}

/**
 * A Gardener shoot: its Nodes, and its Machines in a seed. As machine-controller-manager does, it keeps each Machine's
 * phase and replaces one that is deleted, which the log of repairs counts as a mark. It has no health timeout.
 */
export class Shoot extends ClusterOfNodes {
  readonly namespace: string;
  readonly #seed: Store;
  readonly #machines: Collection;
  readonly #set: KubeObject;
  readonly #context: ReplacementContext;
  /** By Machine name, oldest first. */
  readonly #zones = new Map<string, string>();
  #made = 0;

  constructor({ name, machines }: StandaloneSpec, server: ApiServer, seed: Store, context: ReplacementContext) {
    super(name, server);
    this.namespace = `shoot--simulated--${name}`;
    this.#seed = seed;
    this.#machines = seed.of("Machine");
    this.#context = context;
    const deployment = seed.of("MachineDeployment").put(poolManifest(this.namespace, machines));
    this.#set = seed.of("MachineSet").put(poolManifest(this.namespace, machines, deployment));
    this.nodes.listeners.add((change) => this.#nodeChanged(change));
    this.#machines.listeners.add((change) => this.#machineChanged(change));
    const since = Date.now() - FLEET_AGE_MS;
    for (let index = 0; index < machines; index++) this.#joinNode(this.#addMachine(since), since);
  }

  machines(zone?: string): string[] {
    return [...this.#zones].flatMap(([name, own]) => (zone === undefined || own === zone ? name : []));
  }

  #nodeChanged({ after: node, deleted }: Change): void {
    this.#setPhase(node.metadata.name, !deleted && isSound(node) ? "Running" : "Unknown");
  }

  #machineChanged({ before, after: machine }: Change): void {
    if (!machine.metadata.deletionTimestamp || before?.metadata.deletionTimestamp) return;
    const { timers, pace, steps } = this.#context;
    const { name } = machine.metadata;
    steps.push(stepOf(this.name, machine, "marked"), stepOf(this.name, machine, "deleting"));
    if (!pace) return;
    const { drainMs, bootMs } = pace;
    timers.after(0, () => {
      this.#setPhase(name, "Terminating");
      // The MachineSet does not wait for the old Machine to go.
      const replacement = this.#addMachine(this.#seed.now());
      timers.after(drainMs + bootMs, () => this.#joinNode(replacement, this.server.store.now()));
    });
    timers.after(drainMs, () => {
      this.deleteNode(name);
      this.#machines.remove(this.namespace, name);
      this.#zones.delete(name);
      steps.push(stepOf(this.name, machine, "replaced"));
    });
  }

  #setPhase(name: string, phase: Phase): void {
    const machine = this.#machines.get(this.namespace, name);
    const old = valueAt(machine, ["status", "currentStatus", "phase"]);
    if (machine && old !== phase && old !== "Terminating")
      this.#machines.put(inPhase(machine, phase, this.#seed.now()));
  }

  #addMachine(since: number): string {
    const index = this.#made++;
    const place = { name: `${this.name}-m${index}`, zone: zoneOf(index), since };
    this.#zones.set(place.name, place.zone);
    this.#machines.put(machineManifest(this.#set, place));
    return place.name;
  }

  #joinNode(name: string, since: number): void {
    const zone = this.#zones.get(name);
    if (zone !== undefined) this.addWorkerNode({ name, zone, since }, WORKER_LABELS);
  }
}
