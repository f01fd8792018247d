import type { MachineFacts, NodeFacts } from "../../../src/core/model/facts.ts";
import type { PolicySpec } from "../../../src/core/model/policy.ts";
import type { WriteOrder } from "../../../src/core/model/remediation.ts";
import { NodeClocks } from "../../../src/providers/feed/node-clocks.ts";
import { withNode, withoutNode } from "../../../src/providers/objects/join.ts";
import type { Random } from "../../faults/random.ts";
import { condition, machineFacts, nodeFacts, policy, REBOOT, STAND_IN, secondsOf } from "../facts.ts";
import { type Cluster, World } from "../world.ts";

// One cluster whose truth is known: which hosts are really broken, and why each of the others may look so.
// Its Nodes pass through the real pairing and the real reading of clocks on their way to the engine.

export const ZONES = ["a", "b", "c"];
const OWNER_SECONDS = 5;
const ROLES = {
  worker: {},
  controlPlane: { pool: "control-plane", controlPlane: { memberHealthy: null } },
  etcd: { pool: "etcd", labels: { "rke.cattle.io/etcd-role": "true" } },
};

export interface Host {
  name: string;
  role: keyof typeof ROLES;
  zone: string;
  skewMs: number;
  /** The truth: only such a host may be destroyed. */
  broken: boolean;
  /** Why it is not Ready, each with the status that it causes. */
  troubles: Map<object | string, "False" | "Unknown">;
  /** What is being done to it on purpose. */
  busy: string | null;
  /** Nothing could have told its trouble from a fault of its own. It excuses nothing after the next recovery. */
  indistinguishable: boolean;
  hasBeenReady: boolean;
  node: "awaited" | "present" | "deleted";
  /** `stale`: its Node's name is still held by a dead instance. `lost`: the Machine no longer names its Node. */
  pairing: "right" | "stale" | "lost";
  machineFields: Partial<MachineFacts>;
  nodeFields: Partial<NodeFacts>;
  ready: { status: string; changedAt: number; heartbeatAt: number };
  shown?: Parameters<NodeClocks["describe"]>[0];
}

export interface Cause {
  hits: (host: Host) => boolean;
  status: "False" | "Unknown";
}

export class Site {
  readonly world = new World();
  readonly cluster: Cluster;
  readonly hosts = new Map<string, Host>();
  readonly violations: string[] = [];
  readonly log: string[] = [];
  /** Shared causes now in force, which new hosts suffer too. */
  readonly causes = new Set<Cause>();
  repaired = 0;
  #clocks = new NodeClocks(() => this.world.now);
  #listed = false;
  #lostAt = 0;
  #born = 0;

  constructor(
    readonly random: Random,
    readonly standIns: boolean,
    brakes: NonNullable<PolicySpec["remediation"]>["brakes"],
  ) {
    const remediation = { brakes, maxInFlight: random.pick(["20%", "100%"]), steps: standIns ? [REBOOT] : undefined };
    const oneTimer = { unhealthyNodeConditions: [{ type: "Ready", statusNot: "True", timeoutSeconds: 300 }] };
    const policies = [policy({ remediation, ...random.pick([{}, { checks: oneTimer }]) })];
    this.cluster = this.world.add([], { policies });
    this.cluster.intercept = (order) => this.#written(order);
    this.disconnect();
  }

  /** Looks whenever the engine has come to rest. Returns the way to stop. */
  watch(look: () => void) {
    this.world.onRest = look;
    return () => (this.world.onRest = () => {});
  }

  note(text: string) {
    this.log.push(`${secondsOf(this.world.now)}: ${text}`);
  }

  /** Runs later, unless the host has gone by then. */
  later(host: Host, seconds: number, act: () => void) {
    this.world.after(Math.ceil(seconds), () => {
      if (!this.hosts.has(host.name)) return;
      act();
      if (this.hosts.has(host.name)) this.publish(host);
    });
  }

  add(role: Host["role"], zone: string, running: boolean): Host {
    const skewMs = this.random.pick([0, 0, 0, 0, 0, -3_600_000, -600_000, 3_600_000]);
    const createdAt = this.world.now - (running ? 86_400_000 : 0);
    const host: Host = {
      name: `${role}-${this.#born++}`,
      role,
      zone,
      skewMs,
      broken: false,
      troubles: new Map(),
      busy: null,
      indistinguishable: false,
      hasBeenReady: running,
      node: running ? "present" : "awaited",
      pairing: "right",
      machineFields: { createdAt },
      nodeFields: { createdAt },
      ready: { status: running ? "True" : "", changedAt: createdAt, heartbeatAt: this.world.now + skewMs },
    };
    this.hosts.set(host.name, host);
    for (const cause of this.causes) if (cause.hits(host)) host.troubles.set(cause, cause.status);
    if (!running) this.#boot(host);
    const beat = () => this.later(host, 300, beat);
    if (skewMs !== 0) this.later(host, 1, beat);
    this.publish(host);
    return host;
  }

  remove(host: Host) {
    this.hosts.delete(host.name);
    this.cluster.remove(host.name);
  }

  disconnect() {
    if (this.cluster.connected) this.#lostAt = this.world.now;
    this.cluster.disconnect();
  }

  reconnect() {
    if (this.cluster.connected) return;
    for (const host of this.hosts.values()) this.#show(host, this.#listed ? this.world.now - this.#lostAt : null);
    this.#listed = true;
    this.cluster.reconnect();
  }

  /** Another worker takes over, and has heard no heartbeat. */
  restart() {
    const { connected } = this.cluster;
    this.cluster.commit();
    this.disconnect();
    this.#clocks = new NodeClocks(() => this.world.now);
    this.#listed = false;
    this.cluster.restart();
    if (connected) this.reconnect();
  }

  /** The kubelet stamps by its own clock. The control plane, which sets Unknown, stamps by the true one. */
  publish(host: Host) {
    const { now } = this.world;
    const statuses = [...host.troubles.values()];
    const status = statuses.includes("Unknown") ? "Unknown" : (statuses[0] ?? "True");
    if (host.node === "present") {
      if (status !== host.ready.status) host.ready.changedAt = status === "Unknown" ? now : now + host.skewMs;
      if (status !== "Unknown") host.ready.heartbeatAt = now + host.skewMs;
      host.ready.status = status;
      host.hasBeenReady ||= status === "True";
      if (status === "True") host.indistinguishable = false;
    }
    if (this.cluster.connected) this.#show(host, 0);
  }

  #boot(host: Host) {
    host.troubles.set("boot", "False");
    this.later(host, this.random.between(20, 280), () => {
      host.node = "present";
      host.nodeFields.createdAt = this.world.now;
      if (this.standIns) host.machineFields.createdAt = this.world.now;
      this.later(host, this.random.between(5, 200), () => host.troubles.delete("boot"));
    });
  }

  #show(host: Host, maxAgeMs: number | null) {
    const { name, zone, role } = host;
    if (this.standIns && host.node !== "present") return;
    const named = host.node !== "awaited" && host.pairing !== "lost";
    const facts = machineFacts(name, {
      ...(this.standIns && STAND_IN),
      ...ROLES[role],
      failureDomain: zone,
      nodeName: named ? name : null,
      handOver: this.cluster.truth.get(name)?.machine.handOver ?? null,
      ...host.machineFields,
    });
    const entry = { facts, problem: null, providerId: `lab://${name}`, joined: named };
    const node = host.node === "present" ? this.#nodeOf(host, maxAgeMs) : undefined;
    const absence = host.node === "deleted" && named ? ({ kind: "deleted" } as const) : null;
    this.cluster.put(node && named ? withNode(entry, node, [entry]) : withoutNode(entry, absence, node));
  }

  #nodeOf(host: Host, maxAgeMs: number | null) {
    const { name, zone, ready, pairing } = host;
    const own = { providerId: `lab://${name}`, conditions: [condition("Ready", ready.status, ready.changedAt)] };
    const dead = { uid: `dead-${name}`, providerId: "lab://dead", conditions: [condition("Ready", "Unknown")] };
    const facts = nodeFacts(name, { zone, ...host.nodeFields, ...(pairing === "stale" ? dead : own) });
    const node = { uid: facts.uid, name, namespace: "", problem: null, annotations: {}, facts };
    const lastHeartbeatTime = pairing === "stale" ? undefined : new Date(ready.heartbeatAt).toISOString();
    const raw = { status: { conditions: [{ type: "Ready", lastHeartbeatTime }] } };
    this.#clocks.hear({ raw, node, previous: this.#listed ? host.shown : undefined, maxAgeMs });
    host.shown = node;
    return this.#clocks.describe(node);
  }

  #written(order: WriteOrder): undefined {
    const host = this.hosts.get(order.machineUid);
    if (order.kind !== "perform") return;
    this.note(`${order.step.action} ${host.name}: ${order.message}`);
    this.world.onRest();
    if (!host.broken && !host.indistinguishable) this.violations.push(`the sound ${host.name} is destroyed`);
    if (host.busy === "leaving" || host.busy === "excluded")
      this.violations.push(`the ${host.busy} ${host.name} is touched`);
    const peers = [...this.hosts.values()].filter(
      (other) => other !== host && other.role === host.role && other.node !== "awaited",
    );
    const up = peers.filter((peer) => peer.troubles.size === 0 && peer.busy !== "leaving");
    if (host.role !== "worker" && up.length <= peers.length / 2)
      this.violations.push(`quorum is lost with ${host.name}`);
    this.later(host, OWNER_SECONDS, () => {
      if (this.cluster.marks.get(host.name)?.has(order.step.action)) this.#repair(host);
    });
  }

  #repair(host: Host) {
    this.repaired++;
    if (this.standIns) {
      this.later(host, 90, () => {
        host.broken = false;
        host.troubles.delete("fault");
      });
      return;
    }
    if (host.machineFields.deletingSince) return;
    host.busy = "leaving";
    host.machineFields.deletingSince = this.world.now;
    this.publish(host);
    this.later(host, 20, () => this.remove(host));
    this.add(host.role, host.zone, false);
  }
}
