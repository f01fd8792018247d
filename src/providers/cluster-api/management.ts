import type { Instant } from "../../core/model/basics.ts";
import type { KubeClient } from "../../kube/client.ts";
import { messageOf } from "../../kube/errors.ts";
import { clientFor } from "../credentials.ts";
import type { LinkOptions } from "../feed/connection.ts";
import { type Freshness, lost, oldestContact, STARTING, worstOf } from "../feed/freshness.ts";
import type { SourceEvent } from "../feed/source.ts";
import { coalesced, jittered, keepCredentialsFresh } from "../feed/timers.ts";
import { Caches } from "./caches.ts";
import { type CapiVersion, VERSIONS } from "./names.ts";
import { discoverVersion } from "./resources.ts";

type Listener = (event: SourceEvent, clusterKey: string | null) => void;

/** Subscribes to every cluster at once. No Cluster has this key. */
export const EVERY_CLUSTER = "*";
const RETRY_MS = 3000;

/** One set of watches on a management cluster, in the best version that it serves, shared by all of its clusters. */
export class Management {
  readonly client: KubeClient;
  readonly #listeners = new Map<string, Set<Listener>>();
  readonly #stopRefreshing: () => void;
  #caches: Caches | null = null;
  #share: ReadonlySet<string> | null = null;
  /** What stands in for the caches' freshness until they have first been read. */
  #beforeReading: Freshness = STARTING;
  #timer: NodeJS.Timeout | undefined;
  #closed = false;

  /** Looks again at which version is served. Never throws. */
  readonly rediscover = coalesced(() => this.#discover());

  constructor(private readonly options: LinkOptions) {
    const { cluster, machines } = options.target.access;
    this.client = clientFor(machines ?? cluster, options);
    this.#stopRefreshing = keepCredentialsFresh(this.client, options.intervals);
    void this.rediscover();
  }

  /** Null unless every one of them is current. */
  current(): Caches | null {
    return this.freshness().kind === "current" ? this.#caches : null;
  }

  freshness(): Freshness {
    const freshness = this.#caches ? worstOf(this.#caches.all().map((cache) => cache.freshness)) : STARTING;
    return freshness.kind === "starting" ? this.#beforeReading : freshness;
  }

  lastContactAt(): Instant | null {
    return oldestContact(this.#caches?.all().map((cache) => cache.lastContactAt) ?? []);
  }

  subscribe(clusterKey: string, listener: Listener): () => void {
    const listeners = this.#listeners.get(clusterKey) ?? new Set();
    this.#listeners.set(clusterKey, listeners.add(listener));
    return () => {
      if (listeners.delete(listener) && listeners.size === 0) this.#listeners.delete(clusterKey);
    };
  }

  async poll(): Promise<void> {
    if (this.options.method !== "POLL") return;
    await this.rediscover();
    await Promise.all(this.#caches?.all().map((cache) => cache.poll()) ?? []);
  }

  /** From now on, reads the Machines of the clusters with these names alone. */
  divide(clusterNames: ReadonlySet<string>): void {
    this.#share = clusterNames;
    this.#caches?.machines.divide(clusterNames);
  }

  /** Has every cluster build its view again. */
  reset(): void {
    this.options.changed();
    for (const listeners of this.#listeners.values())
      for (const listener of listeners) listener({ kind: "reset" }, null);
  }

  resetCluster(clusterKey: string): void {
    this.#route(clusterKey, { kind: "reset" });
  }

  close(): void {
    this.#closed = true;
    clearTimeout(this.#timer);
    this.#stopRefreshing();
    this.#stopCaches();
    this.client.close();
  }

  async #discover(): Promise<void> {
    const found = await discoverVersion(this.client).then(
      (version) => ({ version, failure: `The cluster does not serve Cluster API ${VERSIONS.join(" or ")}.` }),
      (error: unknown) => ({ version: null, failure: `Cannot read the management cluster: ${messageOf(error)}` }),
    );
    if (this.#closed) return;
    if (found.version !== null && this.#shouldUse(found.version)) this.#use(found.version);
    // Once there are caches, they say for themselves whether the cluster can be read.
    else if (!this.#caches) this.#await(found.failure);
    clearTimeout(this.#timer);
    if (this.options.method === "POLL") return;
    const delay = Math.min(this.options.intervals.discoveryMs, this.#caches ? Infinity : RETRY_MS);
    this.#timer = setTimeout(() => void this.rediscover(), jittered(delay)).unref();
  }

  /** An older version is taken only when the newer has stopped working: a starting server lists them one by one. */
  #shouldUse(version: CapiVersion): boolean {
    const used = this.#caches?.version;
    if (used === undefined) return true;
    return VERSIONS.indexOf(version) < VERSIONS.indexOf(used) || (version !== used && this.freshness().kind === "lost");
  }

  #use(version: CapiVersion): void {
    const upgraded = this.#caches !== null;
    const lastContactAt = this.lastContactAt();
    this.#stopCaches();
    this.#caches = new Caches(version, {
      client: this.client,
      namespace: this.options.target.namespace,
      method: this.options.method,
      isShared: this.options.management,
      share: this.#share,
      onCoverage: (clusterNames) => this.#resetNamed(new Set(clusterNames)),
      onClusterEvent: (clusterKey, event) => this.#route(clusterKey, event),
      onInventory: this.options.changed,
      onReset: () => this.reset(),
    });
    if (upgraded) this.#await(`Cluster API now serves ${version}, and is being read again.`, lastContactAt);
  }

  #await(reason: string, sinceAt: Instant | null = null): void {
    this.#beforeReading = lost(reason, sinceAt);
    this.reset();
  }

  #resetNamed(names: Set<string>): void {
    if (names.size === 0) return;
    for (const key of this.#listeners.keys()) {
      if (names.has(key.slice(key.indexOf("/") + 1))) this.resetCluster(key);
    }
  }

  #route(clusterKey: string, event: SourceEvent): void {
    for (const key of [clusterKey, EVERY_CLUSTER]) {
      for (const listener of this.#listeners.get(key) ?? []) listener(event, clusterKey);
    }
  }

  #stopCaches(): void {
    for (const cache of this.#caches?.all() ?? []) cache.stop();
  }
}
