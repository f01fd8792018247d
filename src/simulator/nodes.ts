import { conditionOf, type KubeCondition, type KubeObject, timestamp } from "./api/objects.ts";
import type { ApiServer } from "./api/server.ts";
import type { Collection } from "./api/store.ts";
import { condition, nodeManifest } from "./manifests.ts";

export interface ConditionChange {
  type: string;
  status: string;
  reason?: string;
  message?: string;
  /** How long ago it changed. */
  ageSeconds?: number;
}

/** A cluster that is registered by itself. */
export interface StandaloneSpec {
  name: string;
  machines: number;
}

export const FLEET_AGE_MS = 30 * 86_400_000;
export const ZONES = ["zone-a", "zone-b", "zone-c"];

export const zoneOf = (index: number): string => ZONES[index % ZONES.length] ?? "";

export function withCondition(object: KubeObject, next: KubeCondition): KubeObject {
  const old = object.status?.conditions ?? [];
  const conditions = conditionOf(object, next.type)
    ? old.map((c) => (c.type === next.type ? next : c))
    : [...old, next];
  return { ...object, status: { ...object.status, conditions } };
}

/** What every kind of simulated cluster has: an API server, and Nodes whose kubelets report to it. */
export abstract class ClusterOfNodes {
  protected readonly nodes: Collection;

  constructor(
    readonly name: string,
    readonly server: ApiServer,
  ) {
    this.nodes = server.store.of("Node");
    server.store.of("Namespace").put({ apiVersion: "v1", kind: "Namespace", metadata: { name: "kube-system" } });
  }

  /** A Machine and its Node have the same name. */
  abstract machines(zone?: string): string[];

  setCondition(name: string, { type, status, reason = "Simulated", message, ageSeconds }: ConditionChange): void {
    const node = this.nodes.get(undefined, name);
    if (!node) throw new Error(`the simulated cluster ${this.name} has no Node ${name}`);
    const now = this.server.store.now();
    const next = condition(type, status, now - 1000 * (ageSeconds ?? 0), reason, message);
    const old = conditionOf(node, type);
    if (old?.status === status && ageSeconds === undefined) next.lastTransitionTime = old.lastTransitionTime;
    this.nodes.put(withCondition(node, { ...next, lastHeartbeatTime: timestamp(now) }));
  }

  /** A Node whose Ready is Unknown has a kubelet that no longer reports. */
  heartbeat(name: string): void {
    const node = this.nodes.get(undefined, name);
    if (!node || conditionOf(node, "Ready")?.status === "Unknown") return;
    const lastHeartbeatTime = timestamp(this.server.store.now());
    const conditions = node.status?.conditions?.map((old) => ({ ...old, lastHeartbeatTime }));
    this.nodes.put({ ...node, status: { ...node.status, conditions } });
  }

  deleteNode(name: string): void {
    this.nodes.remove(undefined, name);
  }

  /** Adds a Ready Node that bears no trace of Cluster API. */
  protected addWorkerNode(
    { name, zone, since }: { name: string; zone: string; since: number },
    labels: Record<string, string>,
  ): void {
    const node = nodeManifest(name, zone, false, since, this.server.store.now());
    const metadata = { ...node.metadata, labels: { ...node.metadata.labels, ...labels }, annotations: {} };
    this.nodes.put({ ...node, metadata });
  }
}
