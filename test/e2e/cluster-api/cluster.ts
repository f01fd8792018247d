import type { Untyped } from "../../support/client.ts";
import type { KubeServer } from "../../support/kube-server.ts";
import { conditionOf } from "../../support/objects.ts";
import { until } from "../../support/until.ts";

export const CAPI = "/apis/cluster.x-k8s.io/v1beta2";
export const CLASS_NAME = "in-memory";
/** Longer than any case takes, so that the class's own check never fires. */
export const CLASS_TIMEOUT_SECONDS = 3000;

export interface ClusterShape {
  controlPlane: number;
  workers: number;
  /** Whether its workers get their class's MachineHealthCheck. */
  checked: boolean;
}

/** Cluster API's controllers, or the simulator in their place. */
export interface Controllers {
  server: KubeServer;
  /** A Cluster with a class of its own, in a namespace of the same name. Its MachineDeployment is `workers`. */
  addCluster(name: string, shape: ClusterShape): Promise<void>;
  setReady(cluster: string, node: string, status: string, ageSeconds: number): Promise<void>;
  /** The longest wait for anything that they do. */
  waitSeconds: number;
}

/** One Cluster, as an administrator sees and changes it through the management cluster. */
export class ManagedCluster {
  readonly name: string;
  readonly server: KubeServer;
  readonly #controllers: Controllers;
  readonly #base: string;

  constructor(controllers: Controllers, name: string) {
    this.name = name;
    this.server = controllers.server;
    this.#controllers = controllers;
    this.#base = `${CAPI}/namespaces/${name}`;
  }

  static async create(controllers: Controllers, name: string, shape: ClusterShape) {
    await controllers.addCluster(name, shape);
    const cluster = new ManagedCluster(controllers, name);
    await cluster.untilRunning(shape.controlPlane + shape.workers);
    return cluster;
  }

  async list(plural: string): Promise<Untyped[]> {
    return (await this.server.get(`${this.#base}/${plural}`)).items;
  }

  /** Undefined if it is gone. */
  async machine(name: string) {
    return (await this.list("machines")).find(({ metadata }) => metadata.name === name);
  }

  async names(part: "controlPlane" | "workers"): Promise<string[]> {
    return (await this.list("machines"))
      .filter(({ metadata }) => "cluster.x-k8s.io/control-plane" in metadata.labels === (part === "controlPlane"))
      .map(({ metadata }) => metadata.name);
  }

  async setReady(machine: string, status: string, ageSeconds = 0) {
    const node = (await this.machine(machine)).status.nodeRef.name;
    await this.#controllers.setReady(this.name, node, status, ageSeconds);
  }

  /** Patches the one object of a kind. */
  async patch(plural: string, patch: object) {
    const [{ metadata }] = await this.list(plural);
    await this.server.patch(`${this.#base}/${plural}/${metadata.name}`, patch);
  }

  /** Changes the entry of `workers` in the Cluster's topology or in its class. */
  editWorkers(plural: "clusters" | "clusterclasses", fields: object) {
    const path = `/spec${plural === "clusters" ? "/topology" : ""}/workers/machineDeployments/0`;
    const patch = Object.entries(fields).map(([field, value]) => ({ op: "add", path: `${path}/${field}`, value }));
    const name = plural === "clusters" ? this.name : CLASS_NAME;
    const options = { contentType: "application/json-patch+json" };
    return this.server.request("PATCH", `${this.#base}/${plural}/${name}`, patch, options);
  }

  async pauseMachineSet(paused: boolean) {
    await this.patch("machinesets", { metadata: { annotations: { "cluster.x-k8s.io/paused": paused ? "" : null } } });
    await this.until("the MachineSet has seen its pause change", async () => {
      const [set] = await this.list("machinesets");
      return conditionOf(set, "Paused")?.status === (paused ? "True" : "False");
    });
  }

  deleteMachine(name: string) {
    return this.server.delete(`${this.#base}/machines/${name}`);
  }

  until<Value>(what: string, check: () => Promise<Value>) {
    return until(`${this.name}: ${what}`, check, this.#controllers.waitSeconds);
  }

  untilMachine(name: string, what: string, holds: (machine: Untyped) => unknown) {
    return this.until(`${name} ${what}`, async () => {
      const machine = await this.machine(name);
      if (!holds(machine)) throw new Error(JSON.stringify(machine?.status));
      return machine;
    });
  }

  /** There are just `count` Machines, all with Nodes, and none of `gone`. */
  untilRunning(count: number, gone: string[] = []) {
    return this.until(`${count} Machines run, without ${gone.join()}`, async () => {
      const machines = await this.list("machines");
      const runs = ({ metadata, status }: Untyped) =>
        status?.nodeRef && !metadata.deletionTimestamp && !gone.includes(metadata.name);
      return machines.length === count && machines.every(runs);
    });
  }
}
