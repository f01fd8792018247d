import { once } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import { createServer, type Server } from "node:https";
import type { AddressInfo } from "node:net";
import { setImmediate } from "node:timers/promises";
import { type Json, type KubeObject, type Resource, resourceOf } from "./api/objects.ts";
import { mergePatch } from "./api/patches.ts";
import { ApiServer, type Fault, type Interceptor, type LoggedWrite, type Shared } from "./api/server.ts";
import { loopbackCertificate } from "./certificate.ts";
import { SimulatedCluster } from "./cluster.ts";
import { reconcileHealthChecks } from "./controllers/health-checks.ts";
import { reconcilePool } from "./controllers/pool.ts";
import { reconcileTopology } from "./controllers/topology.ts";
import { SEED_RESOURCES } from "./gardener/manifests.ts";
import { Shoot } from "./gardener/shoot.ts";
import { startHeartbeats } from "./heartbeats.ts";
import { type ClusterSpec, MANAGEMENT_RESOURCES, secretManifest, WORKLOAD_RESOURCES } from "./manifests.ts";
import { NodeGroup } from "./node-group.ts";
import { paddingEncoder } from "./node-padding.ts";
import type { ClusterOfNodes, ConditionChange, StandaloneSpec } from "./nodes.ts";
import { Owner, type OwnerContext } from "./owner.ts";
import { runPods } from "./pods.ts";
import type { OwnerPace, RepairStep, ReplacementContext } from "./repairs.ts";
import { Timers } from "./timers.ts";

export interface SimulatorOptions {
  port?: number;
  /** More ports, among which the workload clusters are spread. Node accepts one connection on each in a turn. */
  workloadPorts?: number;
  /** The size of a Node as JSON. */
  nodeBytes?: number;
  /** How often each kubelet reports. Unset: never. */
  heartbeatSeconds?: number;
  /** `false`: marked Machines stay. */
  owner?: OwnerPace | false;
  /**
   * Also runs MachineHealthChecks, topologies and MachineDeployments, and indents the workload clusters' watch events
   * as Cluster API's in-memory provider does. Each pass looks at every object, so this is for small fleets.
   */
  controllers?: boolean;
  /** Gives each Node three Pods, for a Drain to work on. Without it a cluster has only the Pods that are put in it. */
  pods?: boolean;
}

export interface ObjectAddress {
  kind: string;
  name: string;
  namespace?: string;
  /** Unset: the management cluster. */
  cluster?: string;
}

/** The methods whose arguments and results are plain data, so that a script or another process can call them. */
export type Command = Exclude<keyof Simulator, "listen" | "stop" | "intercept" | "play">;
export type Call = { [Name in Command]: [Name, ...Parameters<Simulator[Name]>] }[Command];

export interface ScriptStep {
  /** Since the script began. */
  afterMs: number;
  call: Call;
}

const RECONCILE_MS = 100;
const STEPS_PER_TURN = 50;
const WORKLOAD_PATH = /^\/clusters\/([^/]+)\/([^/]+)(\/.*)$/;

const idOf = (namespace = "default", name: string): string => (namespace === "default" ? name : `${namespace}/${name}`);

export async function startSimulator(options: SimulatorOptions = {}): Promise<Simulator> {
  const simulator = new Simulator(options);
  await simulator.listen(options.port ?? 0);
  if (options.heartbeatSeconds) simulator.setHeartbeats(options.heartbeatSeconds);
  return simulator;
}

export function perform(simulator: Simulator, [name, ...args]: Call): unknown {
  return Reflect.apply(simulator[name], simulator, args);
}

/**
 * A Cluster API management cluster and its workload clusters, behind one TLS port on loopback. A cluster is named
 * "name" in the default namespace, and "namespace/name" in any other. Gardener shoots and clusters with only Nodes can
 * be added beside them, unknown to the management cluster.
 */
export class Simulator {
  readonly #certificate = loopbackCertificate();
  readonly #timers = new Timers();
  readonly #clusters = new Map<string, SimulatedCluster>();
  readonly #standalone = new Map<string, ClusterOfNodes>();
  readonly #seeds = new Map<string, ApiServer>();
  readonly #context: ReplacementContext;
  readonly #shared: Shared;
  readonly #management: ApiServer;
  readonly #owner: Owner;
  /** The management cluster is on the first. */
  readonly #listeners: Server[];
  readonly #pods: boolean;
  #stopHeartbeats: (() => void) | null = null;

  constructor({
    nodeBytes = 30_000,
    owner = {},
    controllers = false,
    pods = false,
    workloadPorts = 0,
  }: SimulatorOptions) {
    this.#pods = pods;
    this.#shared = { encode: paddingEncoder(nodeBytes), writes: [], interceptor: null, indentWatches: controllers };
    this.#management = new ApiServer(null, MANAGEMENT_RESOURCES, this.#shared);
    const clusterOf: OwnerContext["clusterOf"] = (namespace, name) => {
      const cluster = this.#clusters.get(idOf(namespace, name));
      return cluster && { id: idOf(namespace, name), cluster };
    };
    const context = { management: this.#management.store, timers: this.#timers, clusterOf, checksRun: controllers };
    const pace = owner && {
      delayMs: owner.delayMs ?? 500,
      drainMs: owner.drainMs ?? 500,
      bootMs: owner.bootMs ?? 1000,
    };
    this.#owner = new Owner(context, pace);
    this.#context = { timers: this.#timers, pace, steps: this.#owner.steps };
    if (controllers) this.#reconcile();
    this.#listeners = Array.from({ length: 1 + workloadPorts }, () =>
      createServer({ ...this.#certificate, keepAliveTimeout: 90_000 }, (request, response) => {
        this.#dispatch(request, response).catch(() => response.destroy());
      }),
    );
  }

  async listen(port: number): Promise<void> {
    for (const [index, listener] of this.#listeners.entries()) {
      await once(listener.listen({ port: index === 0 ? port : 0, host: "127.0.0.1", backlog: 4096 }), "listening");
    }
  }

  async stop(): Promise<void> {
    this.setHeartbeats(null);
    this.#timers.stop();
    const closed = this.#listeners.map((listener) => new Promise((resolve) => listener.close(resolve)));
    for (const listener of this.#listeners) listener.closeAllConnections();
    await Promise.all(closed);
  }

  /** Each call issues a new token. `user` shows in the log of writes. */
  kubeconfig(options: { cluster?: string; user?: string; readOnly?: boolean } = {}): string {
    const { cluster, user = "admin", readOnly = false } = options;
    const path = cluster === undefined ? "" : `/clusters/${cluster.includes("/") ? cluster : `default/${cluster}`}`;
    const others = cluster === undefined ? 0 : this.#listeners.length - 1;
    const listener = this.#listeners[others === 0 ? 0 : 1 + (this.#clusters.size % others)];
    const { port } = (listener as Server).address() as AddressInfo;
    const server = `https://127.0.0.1:${port}${path}`;
    const ca = Buffer.from(this.#certificate.cert).toString("base64");
    const name = "simulated";
    return JSON.stringify({
      apiVersion: "v1",
      kind: "Config",
      "current-context": name,
      contexts: [{ name, context: { cluster: name, user: name } }],
      clusters: [{ name, cluster: { server, "certificate-authority-data": ca } }],
      users: [{ name, user: { token: this.#server(cluster).issueToken({ name: user, readOnly }) } }],
    });
  }

  addCluster(spec: ClusterSpec): void {
    const { name, namespace = "default", className } = spec;
    const id = idOf(namespace, name);
    const server = this.#newServer(id, WORKLOAD_RESOURCES);
    const cluster = new SimulatedCluster({ name, namespace, className }, server, this.#management.store);
    this.#clusters.set(id, cluster);
    this.rotateCredentials(id);
    cluster.populate(spec);
  }

  addClusters(count: number, { prefix = "c", ...spec }: Omit<ClusterSpec, "name"> & { prefix?: string }): string[] {
    return Array.from({ length: count }, (_, index) => {
      this.addCluster({ ...spec, name: `${prefix}${index}` });
      return idOf(spec.namespace, `${prefix}${index}`);
    });
  }

  /** Returns what a registration needs of its seed: the name to give `kubeconfig`, and the shoot's namespace there. */
  addShoot(spec: StandaloneSpec): { seed: string; namespace: string } {
    const seed = `${spec.name}-seed`;
    const [own, ofSeed] = [this.#newServer(spec.name, WORKLOAD_RESOURCES), this.#newServer(seed, SEED_RESOURCES)];
    const shoot = new Shoot(spec, own, ofSeed.store, this.#context);
    this.#standalone.set(spec.name, shoot);
    this.#seeds.set(seed, ofSeed);
    return { seed, namespace: shoot.namespace };
  }

  addNodesOnly(spec: StandaloneSpec): void {
    const server = this.#newServer(spec.name, WORKLOAD_RESOURCES);
    this.#standalone.set(spec.name, new NodeGroup(spec, server, this.#context));
  }

  removeCluster(cluster: string): void {
    const { identity } = this.#cluster(cluster);
    this.#cluster(cluster).remove();
    this.#clusters.delete(idOf(identity.namespace, identity.name));
  }

  clusters(): string[] {
    return [...this.#clusters.keys(), ...this.#standalone.keys()];
  }

  /** A Machine and its Node have the same name. */
  machines(cluster: string, zone?: string): string[] {
    return this.#nodesOf(cluster).machines(zone);
  }

  setCondition(cluster: string, nodes: string | string[], change: ConditionChange): void {
    for (const node of [nodes].flat()) this.#nodesOf(cluster).setCondition(node, change);
  }

  deleteNode(cluster: string, node: string): void {
    this.#nodesOf(cluster).deleteNode(node);
  }

  heartbeat(cluster: string, node: string): void {
    this.#nodesOf(cluster).heartbeat(node);
  }

  setHeartbeats(seconds: number | null): void {
    this.#stopHeartbeats?.();
    this.#stopHeartbeats = seconds ? startHeartbeats(() => this.#everyCluster(), seconds) : null;
  }

  /** Does the owner's work at once, and returns the name of the new Machine, which has no Node yet. */
  replaceMachine(cluster: string, machine: string): string | null {
    return this.#cluster(cluster).replace(machine);
  }

  joinNode(cluster: string, machine: string): void {
    this.#cluster(cluster).joinNode(machine);
  }

  /** While the image is broken, replacements never get a Node. */
  breakImage(cluster: string, broken = true): void {
    this.#cluster(cluster).brokenImage = broken;
  }

  rotateCredentials(cluster: string): void {
    const { server, identity } = this.#cluster(cluster);
    server.revokeTokens();
    this.put(secretManifest(identity, this.kubeconfig({ cluster })));
  }

  skewClock(cluster: string | null, skewMs: number): void {
    this.#server(cluster).store.skewMs = skewMs;
  }

  /** Null is the management cluster. */
  inject(cluster: string | null, fault: Fault, forMs?: number): void {
    const server = this.#server(cluster);
    server.inject(fault);
    if (forMs !== undefined) this.#timers.after(forMs, () => server.fault === fault && server.heal());
  }

  heal(cluster: string | null): void {
    this.#server(cluster).heal();
  }

  /** Stores any object with no check, outside the log of writes. */
  put(object: KubeObject, cluster?: string): KubeObject {
    const collection = this.#server(cluster).store.serve(resourceOf(object.apiVersion, object.kind));
    const home = collection.resource.namespaced ? { namespace: "default" } : {};
    return collection.put({ ...object, metadata: { ...home, ...object.metadata } });
  }

  patch(address: ObjectAddress, patch: Json): KubeObject {
    const object = this.get(address);
    if (!object) throw new Error(`the simulator has no ${address.kind} ${address.name}`);
    return this.put(mergePatch(object, patch) as KubeObject, address.cluster);
  }

  get({ kind, name, namespace = "default", cluster }: ObjectAddress): KubeObject | null {
    return this.#server(cluster).store.of(kind).get(namespace, name) ?? null;
  }

  list(kind: string, cluster?: string): KubeObject[] {
    return this.#server(cluster).store.of(kind).all();
  }

  remove({ kind, name, namespace = "default", cluster }: ObjectAddress): void {
    this.#server(cluster).store.of(kind).remove(namespace, name);
  }

  /** Every write that came over HTTP, refused ones included. */
  writes(): LoggedWrite[] {
    return [...this.#shared.writes];
  }

  repairs(): RepairStep[] {
    return [...this.#owner.steps];
  }

  /** How many workload clusters have an open watch. */
  watched(): number {
    return this.#everyCluster().filter(({ server }) => server.watched).length;
  }

  /** Each request waits for the interceptor before it is carried out, and again before it is answered. */
  intercept(interceptor: Interceptor | null): void {
    this.#shared.interceptor = interceptor;
  }

  /** Never settles if the simulator stops first. */
  async play(script: readonly ScriptStep[]): Promise<void> {
    const beganAt = performance.now();
    for (const [index, { afterMs, call }] of script.toSorted((a, b) => a.afterMs - b.afterMs).entries()) {
      const waitMs = beganAt + afterMs - performance.now();
      if (waitMs > 0) await new Promise<void>((resolve) => this.#timers.after(waitMs, resolve));
      // Or nothing would be sent until the last of thousands of steps had been made.
      else if (index % STEPS_PER_TURN === STEPS_PER_TURN - 1) await setImmediate();
      perform(this, call);
    }
  }

  #reconcile(): void {
    const { store } = this.#management;
    for (const cluster of this.#clusters.values()) {
      reconcileTopology(store, cluster);
      reconcileHealthChecks(store, cluster);
      const added = reconcilePool(store, cluster);
      if (added) this.#timers.after(RECONCILE_MS, () => cluster.joinNode(added));
    }
    this.#timers.after(RECONCILE_MS, () => this.#reconcile());
  }

  async #dispatch(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = new URL(request.url ?? "/", "https://127.0.0.1");
    const [, namespace, name, path] = WORKLOAD_PATH.exec(url.pathname) ?? [];
    if (path) url.pathname = path;
    await this.#server(name && idOf(namespace, name)).handle(request, response, url);
  }

  #server(cluster: string | null | undefined): ApiServer {
    return cluster ? (this.#seeds.get(cluster) ?? this.#nodesOf(cluster).server) : this.#management;
  }

  #newServer(id: string, resources: readonly Resource[]): ApiServer {
    const isTaken = [this.#clusters, this.#standalone, this.#seeds].some((known) => known.has(id));
    if (isTaken) throw new Error(`the simulator already has a cluster ${id}`);
    const server = new ApiServer(id, resources, this.#shared);
    if (this.#pods) runPods(server.store);
    return server;
  }

  #everyCluster(): ClusterOfNodes[] {
    return [...this.#clusters.values(), ...this.#standalone.values()];
  }

  #nodesOf(id: string): ClusterOfNodes {
    return this.#standalone.get(id) ?? this.#cluster(id);
  }

  #cluster(id: string): SimulatedCluster {
    const cluster = this.#clusters.get(id.replace(/^default\//, ""));
    if (!cluster)
      throw new Error(`the simulator has no ${this.#standalone.has(id) ? "Cluster API " : ""}cluster ${id}`);
    return cluster;
  }
}
