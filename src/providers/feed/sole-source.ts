import type { Instant } from "../../core/model/basics.ts";
import type { ClusterFacts, ObjectProblem } from "../../core/model/facts.ts";
import type { KubeClient } from "../../kube/client.ts";
import { clientFor } from "../credentials.ts";
import type { MachineEntry } from "../objects/join.ts";
import type { Parsed } from "../objects/object.ts";
import { objectPath, type Resource } from "../resource.ts";
import type { LiveMachine, Write } from "../writes/live-machine.ts";
import { type Link, type LinkOptions, soleCluster } from "./connection.ts";
import { type Freshness, oldestContact, worstOf } from "./freshness.ts";
import { type AnyCache, type LiveObject, type ObjectCache, preconditionsOf } from "./object-cache.ts";
import type { MachineSource, SourceEvent } from "./source.ts";
import { keepCredentialsFresh } from "./timers.ts";

/** The Machines of a registration that is one cluster, where a Machine is replaced by deleting it. */
export abstract class SoleSource implements MachineSource {
  protected readonly client: KubeClient;
  readonly #listeners = new Set<(event: SourceEvent) => void>();
  readonly #stopRefreshing: () => void;

  constructor(protected readonly options: LinkOptions) {
    const { access } = options.target;
    this.client = clientFor(access.machines ?? access.cluster, options);
    this.#stopRefreshing = keepCredentialsFresh(this.client, options.intervals);
  }

  abstract facts(): ClusterFacts;
  abstract entries(): MachineEntry[];
  abstract problems(): ObjectProblem[];
  abstract read(uid: string): Promise<LiveMachine | null>;
  protected abstract caches(): AnyCache[];

  link(apiVersion: string): Link {
    return {
      // The cluster is known without asking, and its feed says whether it can be read.
      discovery: () => ({ kind: "synced", apiVersion, clusters: [soleCluster(this.options)], classes: [] }),
      source: () => this,
      poll: () => this.refresh(),
      close: () => this.close(),
    };
  }

  freshness(): Freshness {
    return worstOf(this.caches().map((cache) => cache.freshness));
  }

  lastContactAt(): Instant | null {
    return oldestContact(this.caches().map((cache) => cache.lastContactAt));
  }

  subscribe(listener: (event: SourceEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  async refresh(): Promise<void> {
    await Promise.all(this.caches().map((cache) => cache.poll()));
  }

  openWorkload(): KubeClient {
    return clientFor(this.options.target.access.cluster, this.options);
  }

  close(): void {
    this.#stopRefreshing();
    for (const cache of this.caches()) cache.stop();
    this.client.close();
  }

  protected emit(event: SourceEvent): void {
    for (const listener of this.#listeners) listener(event);
  }

  /** Null if no Machine has this UID, even if another has taken its name. */
  protected async readMachine<Machine extends Parsed>(
    machines: ObjectCache<Machine>,
    uid: string,
  ): Promise<LiveObject<Machine> | null> {
    const known = machines.values().find((machine) => machine.uid === uid);
    const read = known && (await machines.read(known.namespace, known.name));
    return read?.value.uid === uid ? read : null;
  }

  /** Its controller then drains the Node, and its owner makes another Machine. */
  protected async deleteMachine<Machine extends Parsed>(
    machines: ObjectCache<Machine>,
    resource: Resource,
    { raw, value: { namespace, name } }: LiveObject<Machine>,
    { signal }: Write,
  ): Promise<boolean> {
    const path = objectPath(resource, namespace, name);
    const deleted = await this.client.deleteIfPresent(path, { preconditions: preconditionsOf(raw) }, { signal });
    // So that a polled view shows the deletion before its next poll.
    if (this.options.method === "POLL") await machines.read(namespace, name).catch(() => null);
    return deleted;
  }
}
