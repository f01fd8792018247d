import { randomUUID } from "node:crypto";
import { conditionOf, type KubeCondition, type KubeObject, timestamp } from "./api/objects.ts";
import type { ApiServer } from "./api/server.ts";
import type { Collection, Store } from "./api/store.ts";
import {
  type ClusterSpec,
  clusterManifest,
  condition,
  controlPlaneLabels,
  healthCheckManifest,
  type Identity,
  joinedConditions,
  type MachineTemplate,
  machineManifest,
  nodeManifest,
  ownedBy,
  poolManifest,
  workerLabels,
} from "./manifests.ts";

export interface ConditionChange {
  type: string;
  status: string;
  reason?: string;
  message?: string;
  /** How long ago it changed. */
  ageSeconds?: number;
}

interface Place {
  template: MachineTemplate;
  zone: string;
}

const FLEET_AGE_MS = 30 * 86_400_000;
const ZONES = ["zone-a", "zone-b", "zone-c"];

export function withCondition(object: KubeObject, next: KubeCondition): KubeObject {
  const old = object.status?.conditions ?? [];
  const conditions = conditionOf(object, next.type)
    ? old.map((c) => (c.type === next.type ? next : c))
    : [...old, next];
  return { ...object, status: { ...object.status, conditions } };
}

/** A workload cluster: its Nodes, and its objects in the management cluster. */
export class SimulatedCluster {
  readonly identity: Identity;
  readonly server: ApiServer;
  /** While true, new Machines never get a Node. */
  brokenImage = false;
  readonly #management: Store;
  readonly #nodes: Collection;
  readonly #places = new Map<string, Place>();
  /** Being deleted, with nothing to take their place. */
  readonly #surplus = new Set<string>();
  #workerPlace: Place | null = null;
  readonly #made = { m: 0, cp: 0 };

  constructor(identity: Identity, server: ApiServer, management: Store) {
    this.identity = identity;
    this.server = server;
    this.#management = management;
    this.#nodes = server.store.of("Node");
  }

  populate(spec: ClusterSpec): void {
    const { identity } = this;
    const since = Date.now() - FLEET_AGE_MS;
    const put = (object: KubeObject): KubeObject => this.#management.of(object.kind).put(object);
    this.server.store.of("Namespace").put({ apiVersion: "v1", kind: "Namespace", metadata: { name: "kube-system" } });
    const machineSet = put(poolManifest(identity, spec.machines, put(poolManifest(identity, spec.machines))));
    const controlPlane = {
      apiVersion: "controlplane.cluster.x-k8s.io/v1beta2",
      kind: "KubeadmControlPlane",
      metadata: { name: `${identity.name}-control-plane`, uid: randomUUID() },
    };
    const zones = spec.zones ?? ZONES;
    const fill = (count: number, template: MachineTemplate): void => {
      for (let index = 0; index < count; index++) {
        this.joinNode(this.#addMachine({ template, zone: zones[index % zones.length] ?? "" }, since), since);
      }
    };
    fill(spec.controlPlane ?? 0, {
      controlPlane: true,
      labels: controlPlaneLabels(identity),
      ownerReferences: ownedBy(controlPlane),
    });
    const worker = { controlPlane: false, labels: workerLabels(identity), ownerReferences: ownedBy(machineSet) };
    this.#workerPlace = { template: worker, zone: zones[0] ?? "" };
    fill(spec.machines, worker);
    if (spec.healthCheck) put(healthCheckManifest(identity, spec.healthCheck));
    put(clusterManifest(identity, spec, since));
  }

  remove(): void {
    const { name, namespace } = this.identity;
    this.#management.of("Cluster").remove(namespace, name);
    for (const machine of this.machines()) this.#management.of("Machine").remove(namespace, machine);
    for (const kind of ["MachineHealthCheck", "MachineSet", "MachineDeployment"]) {
      this.#management.of(kind).remove(namespace, `${name}-workers`);
    }
    this.#management.of("Secret").remove(namespace, `${name}-kubeconfig`);
    this.#places.clear();
    this.server.inject({ kind: "down" });
  }

  machines(zone?: string): string[] {
    return [...this.#places].flatMap(([name, place]) => (zone === undefined || place.zone === zone ? name : []));
  }

  machineObjects(): KubeObject[] {
    return this.machines().flatMap((name) => this.#management.of("Machine").get(this.identity.namespace, name) ?? []);
  }

  /** Returns the name of a new worker, which has no Node yet. */
  scaleUp(): string | null {
    return this.#workerPlace && this.#addMachine(this.#workerPlace, this.#management.now());
  }

  /** Starts to delete a Machine that is not to be replaced. */
  scaleDown(machine: KubeObject): void {
    this.#surplus.add(machine.metadata.name);
    const deletionTimestamp = timestamp(this.#management.now());
    this.#management.of("Machine").put({ ...machine, metadata: { ...machine.metadata, deletionTimestamp } });
  }

  has(machine: string): boolean {
    return this.#places.has(machine);
  }

  /** Removes a Machine and its Node, and returns the name of the Machine that takes its place, if any. */
  replace(name: string): string | null {
    const place = this.#places.get(name);
    if (!place) return null;
    this.#places.delete(name);
    this.deleteNode(name);
    this.#management.of("Machine").remove(this.identity.namespace, name);
    return this.#surplus.delete(name) ? null : this.#addMachine(place, this.#management.now());
  }

  joinNode(name: string, since: number = this.server.store.now()): void {
    const machines = this.#management.of("Machine");
    const machine = machines.get(this.identity.namespace, name);
    const place = this.#places.get(name);
    if (!machine || !place || this.brokenImage) return;
    const { controlPlane } = place.template;
    this.#nodes.put(nodeManifest(name, place.zone, controlPlane, since, this.server.store.now()));
    const conditions = [...(machine.status?.conditions ?? []), ...joinedConditions(controlPlane, since)];
    machines.put({ ...machine, status: { phase: "Running", nodeRef: { name }, conditions } });
  }

  setCondition(name: string, { type, status, reason = "Simulated", message, ageSeconds }: ConditionChange): void {
    const node = this.#nodes.get(undefined, name);
    if (!node) throw new Error(`the simulated cluster ${this.identity.name} has no Node ${name}`);
    const now = this.server.store.now();
    const next = condition(type, status, now - 1000 * (ageSeconds ?? 0), reason, message);
    const old = conditionOf(node, type);
    if (old?.status === status && ageSeconds === undefined) next.lastTransitionTime = old.lastTransitionTime;
    this.#nodes.put(withCondition(node, { ...next, lastHeartbeatTime: timestamp(now) }));
  }

  /** A Node whose Ready is Unknown has a kubelet that no longer reports. */
  heartbeat(name: string): void {
    const node = this.#nodes.get(undefined, name);
    if (!node || conditionOf(node, "Ready")?.status === "Unknown") return;
    const lastHeartbeatTime = timestamp(this.server.store.now());
    const conditions = node.status?.conditions?.map((old) => ({ ...old, lastHeartbeatTime }));
    this.#nodes.put({ ...node, status: { ...node.status, conditions } });
  }

  deleteNode(name: string): void {
    this.#nodes.remove(undefined, name);
  }

  #addMachine(place: Place, since: number): string {
    const series = place.template.controlPlane ? "cp" : "m";
    const name = `${this.identity.name}-${series}${this.#made[series]++}`;
    this.#places.set(name, place);
    this.#management
      .of("Machine")
      .put(machineManifest(this.identity, place.template, { name, zone: place.zone, since }));
    return name;
  }
}
