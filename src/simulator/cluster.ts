import { randomUUID } from "node:crypto";
import { type KubeObject, timestamp } from "./api/objects.ts";
import type { ApiServer } from "./api/server.ts";
import type { Store } from "./api/store.ts";
import {
  type ClusterSpec,
  clusterManifest,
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
import { ClusterOfNodes, FLEET_AGE_MS, ZONES } from "./nodes.ts";

interface Place {
  template: MachineTemplate;
  zone: string;
}

/** A workload cluster: its Nodes, and its objects in the management cluster. */
export class SimulatedCluster extends ClusterOfNodes {
  readonly identity: Identity;
  /** While true, new Machines never get a Node. */
  brokenImage = false;
  readonly #management: Store;
  readonly #places = new Map<string, Place>();
  /** Being deleted, with nothing to take their place. */
  readonly #surplus = new Set<string>();
  #workerPlace: Place | null = null;
  readonly #made = { m: 0, cp: 0 };

  constructor(identity: Identity, server: ApiServer, management: Store) {
    super(identity.name, server);
    this.identity = identity;
    this.#management = management;
  }

  populate(spec: ClusterSpec): void {
    const { identity } = this;
    const since = Date.now() - FLEET_AGE_MS;
    const put = (object: KubeObject): KubeObject => this.#management.of(object.kind).put(object);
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
    this.nodes.put(nodeManifest(name, place.zone, controlPlane, since, this.server.store.now()));
    const conditions = [...(machine.status?.conditions ?? []), ...joinedConditions(controlPlane, since)];
    machines.put({ ...machine, status: { phase: "Running", nodeRef: { name }, conditions } });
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
