import type { Instant } from "../../core/model/basics.ts";
import type { ClusterFacts, MirroredCheck, ObjectProblem } from "../../core/model/facts.ts";
import { matchesSelector } from "../../core/selector.ts";
import type { KubeClient } from "../../kube/client.ts";
import type { ObservationMethod } from "../contract.ts";
import { CURRENT, type Freshness, lost, STARTING } from "../feed/freshness.ts";
import type { MachineSource, SourceEvent } from "../feed/source.ts";
import type { GuardSource } from "../guard/contract.ts";
import { compareText } from "../objects/fields.ts";
import { withGuard } from "../objects/health-check.ts";
import type { MachineEntry } from "../objects/join.ts";
import { problemsOf, qualifiedName } from "../objects/object.ts";
import type { LiveMachine } from "../writes/live-machine.ts";
import type { Caches } from "./caches.ts";
import type { CapiCluster } from "./cluster.ts";
import type { CapiClass } from "./cluster-class.ts";
import { clusterFacts } from "./cluster-facts.ts";
import { capiGuard } from "./guard.ts";
import type { CapiHealthCheck } from "./health-check.ts";
import { CapiLiveMachine } from "./live-machine.ts";
import { EVERY_CLUSTER, type Management } from "./management.ts";
import { capiResource } from "./resources.ts";

/** Which Cluster a source follows. Without a UID, whichever has that name. */
export interface ClusterChoice {
  kind: "chosen";
  namespace: string;
  name: string;
  uid: string | null;
}

export interface SourceOptions {
  management: Management;
  /** That of the management cluster's objects. */
  method: ObservationMethod;
  /** The key under which this cluster's events come. */
  subscription: string;
  guardLease: string | undefined;
  choice(): ClusterChoice | Exclude<Freshness, { kind: "current" }>;
  openWorkload(): KubeClient;
}

interface Found {
  caches: Caches;
  cluster: CapiCluster;
  key: string;
}

/** One Cluster's share of a management cluster's objects. */
export class CapiSource implements MachineSource {
  #isCatchingUp = false;

  constructor(private readonly options: SourceOptions) {}

  freshness(): Freshness {
    const freshness = this.options.management.freshness();
    const isShared = this.options.subscription !== EVERY_CLUSTER;
    if (freshness.kind === "lost" && isShared) return { ...freshness, cause: "management" };
    if (freshness.kind !== "current") return freshness;
    const choice = this.options.choice();
    if (choice.kind !== "chosen") return choice;
    if (this.#isCatchingUp || !this.options.management.current()?.machines.covers(choice.name)) return STARTING;
    const cluster = this.#find()?.cluster;
    if (!cluster) return lost(`The Cluster ${qualifiedName(choice)} no longer exists.`);
    return cluster.problem ? lost(`The Cluster is malformed: ${cluster.problem.message}`) : CURRENT;
  }

  lastContactAt(): Instant | null {
    return this.options.management.lastContactAt();
  }

  facts(): ClusterFacts {
    const found = this.#require();
    const clusterClass = classOf(found);
    const checks = checksOf(found).map((check) => withGuard(check, this.options.guardLease));
    return clusterFacts(found.cluster, checks, clusterClass?.problem ? undefined : clusterClass);
  }

  entries(): MachineEntry[] {
    const { caches, key } = this.#require();
    return [...caches.machines.group(key).values()];
  }

  problems(): ObjectProblem[] {
    const found = this.#find();
    if (!found) return [];
    const objects = [found.cluster, classOf(found), ...checksOf(found)].filter((object) => object !== undefined);
    return [...problemsOf(objects), ...found.caches.all().flatMap((cache) => cache.nameless())];
  }

  subscribe(listener: (event: SourceEvent) => void): () => void {
    void this.#catchUp();
    return this.options.management.subscribe(this.options.subscription, (event, clusterKey) => {
      const choice = this.options.choice();
      if (clusterKey === null || (choice.kind === "chosen" && clusterKey === qualifiedName(choice))) listener(event);
    });
  }

  async refresh(): Promise<void> {
    const found = this.#find();
    if (!found) return;
    const { caches, cluster } = found;
    // After an upgrade v1beta1 is still served, but no owner heeds a mark written through it.
    if (caches.version === "v1beta1") await this.options.management.rediscover();
    if (this.options.method === "POLL") {
      await Promise.all([
        caches.clusters.read(cluster.namespace, cluster.name),
        caches.checks.poll(),
        caches.machines.poll(),
      ]);
    }
  }

  async read(uid: string): Promise<LiveMachine | null> {
    const found = this.#require();
    const { caches, key } = found;
    const known = caches.machines.group(key).get(uid);
    const read = known && (await caches.machines.read(known.namespace, known.name));
    if (!read || read.value.uid !== uid) return null;
    const checks = (): MirroredCheck[] =>
      checksOf(found).flatMap(({ check }) =>
        check && matchesSelector(check.selector, read.value.facts.labels) ? check : [],
      );
    return new CapiLiveMachine({
      client: this.options.management.client,
      resource: capiResource(caches.version, "Machine"),
      machines: caches.machines,
      read,
      checks,
    });
  }

  openWorkload(): KubeClient {
    return this.options.openWorkload();
  }

  guard(): GuardSource {
    const lease = this.options.guardLease;
    return capiGuard({ lease, find: () => this.#find(), subscribe: (listener) => this.subscribe(listener) });
  }

  /** Another worker may have discovered the Cluster since our last poll, so its absence from that proves nothing. */
  async #catchUp(): Promise<void> {
    const { management, method } = this.options;
    const [caches, choice] = [management.current(), this.options.choice()];
    if (method !== "POLL" || !caches || choice.kind !== "chosen" || choice.uid === null) return;
    if (caches.clusters.get(choice.namespace, choice.name)?.uid === choice.uid) return;
    this.#isCatchingUp = true;
    await management.poll();
    this.#isCatchingUp = false;
    management.resetCluster(qualifiedName(choice));
  }

  #find(): Found | null {
    const caches = this.options.management.current();
    const choice = this.options.choice();
    if (!caches || choice.kind !== "chosen" || !caches.machines.covers(choice.name)) return null;
    const cluster = caches.clusters.get(choice.namespace, choice.name);
    if (!cluster || (choice.uid !== null && cluster.uid !== choice.uid)) return null;
    return { caches, cluster, key: qualifiedName(cluster) };
  }

  #require(): Found {
    const found = this.#find();
    if (!found) throw new Error("The view of the management cluster is not current.");
    return found;
  }
}

function classOf({ caches, cluster }: Found): CapiClass | undefined {
  const ref = cluster.topology?.classRef;
  return ref && caches.classes.get(ref.namespace, ref.name);
}

function checksOf({ caches, key }: Found): CapiHealthCheck[] {
  return [...caches.checks.group(key).values()].sort((a, b) => compareText(a.name, b.name));
}
