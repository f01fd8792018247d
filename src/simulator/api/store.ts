import { randomUUID } from "node:crypto";
import { keyOf } from "../../kube/list.ts";
import { type KubeObject, type Resource, timestamp } from "./objects.ts";

export interface Change {
  version: number;
  at: number;
  before: KubeObject | undefined;
  /** For a deletion, the last state under the deletion's version. */
  after: KubeObject;
  deleted: boolean;
}

/** As long as kube-apiserver's watch cache keeps a change at the least. */
const LOG_MS = 75_000;

/** The objects of one kind, and their recent changes. */
export class Collection {
  readonly listeners = new Set<(change: Change) => void>();
  readonly #objects = new Map<string, KubeObject>();
  #sortedKeys: string[] | null = null;
  #log: Change[] = [];
  #forgottenThrough = 0;

  constructor(
    readonly resource: Resource,
    private readonly store: Store,
  ) {}

  get version(): number {
    return this.store.version;
  }

  get(namespace: string | undefined, name: string): KubeObject | undefined {
    return this.#objects.get(keyOf(this.resource.namespaced ? namespace : undefined, name));
  }

  all(): KubeObject[] {
    this.#sortedKeys ??= [...this.#objects.keys()].sort();
    return this.#sortedKeys.map((key) => this.#objects.get(key)).filter((object) => object !== undefined);
  }

  /** Stores without any check, and fills in what a server would. */
  put(object: KubeObject): KubeObject {
    const key = keyOf(object.metadata.namespace, object.metadata.name);
    const before = this.#objects.get(key);
    const after = this.#stamp(object, before);
    if (!before) this.#sortedKeys = null;
    this.#objects.set(key, after);
    this.#record(before, after, false);
    return after;
  }

  remove(namespace: string | undefined, name: string): void {
    const before = this.get(namespace, name);
    if (!before) return;
    this.#sortedKeys = null;
    this.#objects.delete(keyOf(before.metadata.namespace, name));
    this.#record(before, this.#stamp(before, before), true);
  }

  /** Null if some of them are forgotten. */
  changesAfter(version: number): Change[] | null {
    if (version < this.#forgottenThrough) return null;
    return this.#log.slice(this.#log.findLastIndex((change) => change.version <= version) + 1);
  }

  compact(): void {
    this.#log = [];
    this.#forgottenThrough = ++this.store.version;
  }

  #stamp(object: KubeObject, before: KubeObject | undefined): KubeObject {
    const { uid, creationTimestamp } = { ...before?.metadata, ...object.metadata };
    const metadata = {
      ...object.metadata,
      uid: uid ?? randomUUID(),
      creationTimestamp: creationTimestamp ?? timestamp(this.store.now()),
      resourceVersion: String(++this.store.version),
    };
    return { ...object, metadata };
  }

  #record(before: KubeObject | undefined, after: KubeObject, deleted: boolean): void {
    const change = { version: this.store.version, at: Date.now(), before, after, deleted };
    // In batches, because dropping from the front of a long array is slow.
    if ((this.#log[0]?.at ?? Infinity) < change.at - 1.2 * LOG_MS) {
      const old = this.#log.findLastIndex(({ at }) => at < change.at - LOG_MS);
      this.#forgottenThrough = this.#log.splice(0, old + 1).at(-1)?.version ?? this.#forgottenThrough;
    }
    this.#log.push(change);
    for (const listener of this.listeners) listener(change);
  }
}

/** One cluster's objects. */
export class Store {
  version = 1;
  skewMs = 0;
  readonly collections: Collection[];

  constructor(resources: readonly Resource[]) {
    this.collections = resources.map((resource) => new Collection(resource, this));
  }

  now(): number {
    return Date.now() + this.skewMs;
  }

  serve(resource: Resource): Collection {
    const existing = this.find(resource.apiVersion, resource.plural);
    if (existing) return existing;
    const collection = new Collection(resource, this);
    this.collections.push(collection);
    return collection;
  }

  find(apiVersion: string, plural: string): Collection | undefined {
    return this.collections.find(({ resource }) => resource.plural === plural && resource.apiVersion === apiVersion);
  }

  of(kind: string): Collection {
    const collection = this.collections.find(({ resource }) => resource.kind === kind);
    if (!collection) throw new Error(`the simulated cluster does not serve ${kind}`);
    return collection;
  }
}
