import { equal } from "../../core/equal.ts";
import type { Instant } from "../../core/model/basics.ts";
import type { ObjectProblem } from "../../core/model/facts.ts";
import type { KubeClient } from "../../kube/client.ts";
import { DividedReflector, type DivisionOptions } from "../../kube/divided-reflector.ts";
import { isLabelValue, merged, regroup, selectorOf } from "../../kube/division.ts";
import { asKubeError, isKubeError, KubeError } from "../../kube/errors.ts";
import { isRawObject, keyOf, listAll, type RawObject, type ListSource } from "../../kube/list.ts";
import { Reflector, type ReflectorEvent } from "../../kube/reflector.ts";
import type { ObservationMethod } from "../contract.ts";
import { dig } from "../objects/fields.ts";
import type { Parsed } from "../objects/object.ts";
import { collectionPath, objectPath, type Resource } from "../resource.ts";
import { retryUntil } from "../retry.ts";
import { FIELD_MANAGER } from "../tags.ts";
import { CURRENT, type Freshness, lost, STARTING } from "./freshness.ts";
import { type Change, ObjectStore, type Versioned } from "./object-store.ts";
import { coalesced } from "./timers.ts";

export interface CacheOptions<Value> {
  client: KubeClient;
  resource: Resource;
  namespace: string | null;
  method: ObservationMethod;
  /** Many clusters depend on it. */
  isShared?: boolean;
  /** Must not throw: a malformed object is a value with a `problem`. */
  parse: (raw: unknown) => Value;
  groupOf?: (value: Value) => string;
  /** The errors with which it counts as empty: that it is not served, or not permitted. */
  emptyOn?: ("notFound" | "permission")[];
  /** Lets it keep only the objects that have certain values in a label, and those without that label. */
  division?: Pick<DivisionOptions<Value>, "label" | "values" | "onCoverage">;
  onChange: (change: Change<Value>) => void;
  /** Its freshness has changed, or any number of its objects. */
  onReset: () => void;
}

/** One object as a live read found it. `raw` carries the preconditions for a write. */
export interface LiveObject<Value> {
  raw: RawObject;
  value: Value;
}

export type AnyCache = Pick<ObjectCache<Parsed>, "freshness" | "lastContactAt" | "poll" | "stop" | "nameless">;

interface Listed<Value> {
  items: ReadonlyMap<string, Versioned<Value>>;
  malformed: ReadonlyMap<string, string>;
}

/** A poll that fails leaves the view stale for a whole interval, so a short 429 is waited out. */
const POLL_RETRY_MS = 10_000;

/** A trimmed copy of one collection, kept by a watch or by polling. Never calls back from its constructor. */
export class ObjectCache<Value extends Parsed> {
  readonly #store: ObjectStore<Value>;
  readonly #stopping = new AbortController();
  readonly #reflector: Reflector<Versioned<Value>> | DividedReflector<Versioned<Value>> | null = null;
  /** Of a polled division: the values to list, and those that the last list had. Null: all. */
  #polledValues: Record<"wanted" | "listed", ReadonlySet<string> | null>;
  #listed: Listed<Value> = { items: new Map(), malformed: new Map() };
  #freshness: Freshness = STARTING;
  #polledAt: Instant | null = null;
  #withheld = false;

  /** Lists a polled collection again. Never throws. */
  readonly poll = coalesced(() => this.#list());

  constructor(private readonly options: CacheOptions<Value>) {
    this.#store = new ObjectStore(options.groupOf);
    const { client, method, division } = options;
    this.#polledValues = { wanted: division?.values ?? null, listed: null };
    const listener = (event: ReflectorEvent<Versioned<Value>>): void => this.#onStreamEvent(event);
    if (method === "POLL") void this.poll();
    else if (!division) this.#reflector = new Reflector(client, this.#source(), listener);
    else
      this.#reflector = new DividedReflector(client, this.#source(), listener, {
        ...division,
        valueOn: ({ share }) => share,
      });
  }

  get freshness(): Freshness {
    return this.#freshness;
  }

  get lastContactAt(): Instant | null {
    if (this.#withheld) return Date.now();
    return this.#reflector ? this.#reflector.lastContactAt : this.#polledAt;
  }

  /** Whether it has every object with this value in the dividing label, for as long as it is current. */
  covers(value: string): boolean {
    if (this.#reflector instanceof DividedReflector) return this.#reflector.covers(value);
    return this.#polledValues.listed?.has(value) !== false || !isLabelValue(value);
  }

  /** From now on, keeps the objects of these values alone. */
  divide(values: ReadonlySet<string>): void {
    if (this.#reflector instanceof DividedReflector) return this.#reflector.divide(values);
    this.#polledValues.wanted = values;
    if (this.#freshness.kind !== "current" || this.#lacksWantedValues()) void this.poll();
  }

  get(namespace: string, name: string): Value | undefined {
    return this.#store.get(keyOf(namespace, name))?.value;
  }

  values(): Value[] {
    return this.#store.values();
  }

  group(name: string): ReadonlyMap<string, Value> {
    return this.#store.group(name);
  }

  /** Objects so broken that not even their name could be read. */
  nameless(): ObjectProblem[] {
    const { kind } = this.options.resource;
    return Array.from(this.#listed.malformed, ([name, message]) => ({ kind, name, message }));
  }

  /** Asks the server, and takes in the answer. Null only if Kubernetes says that there is no such object. */
  async read(namespace: string, name: string): Promise<LiveObject<Value> | null> {
    const { client, resource } = this.options;
    const path = objectPath(resource, namespace, name);
    return this.#ask(namespace, name, () => client.find(path, { signal: this.#stopping.signal }));
  }

  /** Writes a merge patch that the server refuses unless the object is still as it was read. */
  async patch(
    read: LiveObject<Value>,
    patch: Record<string, unknown> & { metadata?: object },
    options: { signal: AbortSignal; subresource?: "status" },
  ): Promise<LiveObject<Value>> {
    const { client, resource } = this.options;
    const { namespace = "", name } = read.raw.metadata;
    const path = objectPath(resource, namespace, name) + (options.subresource ? `/${options.subresource}` : "");
    const body = { ...patch, metadata: { ...patch.metadata, ...preconditionsOf(read.raw) } };
    const query = { fieldManager: FIELD_MANAGER };
    const written = await this.#ask(namespace, name, () =>
      client.patch(path, "merge", body, { query, signal: options.signal }),
    );
    return written ?? read;
  }

  stop(): void {
    this.#stopping.abort();
    this.#reflector?.stop();
  }

  #source(): ListSource<Versioned<Value>> {
    const { resource, namespace, isShared } = this.options;
    return {
      path: collectionPath(resource, namespace),
      isShared,
      maxItems: resource.maxItems,
      maxKeptBytes: resource.maxKeptBytes,
      parse: (raw, previous) => {
        const item = this.#versioned(raw, previous);
        if (item.value !== previous?.value || item.share !== previous.share) return item;
        previous.resourceVersion = item.resourceVersion;
        return previous;
      },
    };
  }

  /** An unchanged value is shared with the one before, so a heartbeat keeps nothing new. */
  #versioned(raw: RawObject, previous: Versioned<Value> | undefined): Versioned<Value> {
    const value = this.options.parse(raw);
    const label = this.options.division?.label;
    const share = label === undefined ? undefined : dig(raw, "metadata", "labels", label);
    return {
      share: typeof share === "string" ? share : undefined,
      value: previous && equal(previous.value, value) ? previous.value : value,
      resourceVersion: raw.metadata.resourceVersion ?? "",
    };
  }

  async #ask(namespace: string, name: string, request: () => Promise<unknown>): Promise<LiveObject<Value> | null> {
    const pending = this.#store.ask(keyOf(namespace, name));
    try {
      const raw = await request();
      if (raw !== null && !(isRawObject(raw) && raw.metadata.name === name)) {
        throw new KubeError("protocol", `the answer for ${this.options.resource.kind} ${name} is not that object`);
      }
      const item = raw && this.#versioned(raw, this.#store.get(pending.key));
      this.#notify(this.#store.answer(pending, item, Date.now()));
      return raw && item && { raw, value: item.value };
    } finally {
      this.#store.abandon(pending);
    }
  }

  #onStreamEvent(event: ReflectorEvent<Versioned<Value>>): void {
    if (event.kind === "changed") this.#notify(this.#store.streamed(event.key, event.value));
    else if (event.kind === "deleted") this.#notify(this.#store.streamedDeletion(event.key, event.previous?.value.uid));
    else if (event.kind === "lost") this.#fail(event.error, event.lastContactAt);
    else if (event.kind === "synced" && this.#reflector) {
      this.#withheld = false;
      this.#adopt(this.#reflector);
    }
  }

  async #list(): Promise<void> {
    if (this.options.method !== "POLL" || this.#stopping.signal.aborted) return;
    const { wanted, listed: had } = this.#polledValues;
    const listed = await this.#listAll(wanted).catch((error: unknown) => asKubeError(error, "protocol"));
    if (this.#stopping.signal.aborted) return;
    if (listed instanceof KubeError) return this.#fail(listed, this.#polledAt);
    this.#polledAt = Date.now();
    this.#withheld = false;
    this.#polledValues.listed = wanted;
    this.#adopt(listed);
    if (had && wanted) this.options.division?.onCoverage([...wanted].filter((value) => !had.has(value)));
    // A value that came back during this list was still covered then, and so asked for no other.
    if (this.#lacksWantedValues()) void this.poll();
  }

  #lacksWantedValues(): boolean {
    return [...(this.#polledValues.wanted ?? [])].some((value) => !this.covers(value));
  }

  async #listAll(values: ReadonlySet<string> | null): Promise<Listed<Value>> {
    const { client, division } = this.options;
    const options = { signal: this.#stopping.signal, previous: this.#listed.items };
    const list = (labelSelector?: string): Promise<Listed<Value>> =>
      retryUntil(performance.now() + POLL_RETRY_MS, ["throttled"], () =>
        listAll(client, { ...this.#source(), labelSelector }, options),
      );
    if (!division || !values) return list();
    const lists = await Promise.all(
      [null, ...regroup([], values).added].map((group) => list(selectorOf(division.label, group))),
    );
    return {
      items: merged(lists.map(({ items }) => items)),
      malformed: merged(lists.map(({ malformed }) => malformed)),
    };
  }

  #adopt({ items, malformed }: Listed<Value>): void {
    const changed = this.#store.replace(items, Date.now()) || malformed.size !== this.#listed.malformed.size;
    const recovered = this.#freshness.kind !== "current";
    // A reflector keeps its own, and may go on to drop most of them.
    this.#listed = { items: this.#reflector ? new Map() : items, malformed };
    this.#freshness = CURRENT;
    if (changed || recovered) this.options.onReset();
  }

  #fail(error: KubeError, lastContactAt: Instant | null): void {
    const { emptyOn, resource, onReset } = this.options;
    if (emptyOn && isKubeError(error, ...emptyOn)) {
      this.#withheld = true;
      return this.#adopt({ items: new Map(), malformed: new Map() });
    }
    // What was never readable has no last contact, and its absence was current until now.
    const since = this.#freshness.kind === "lost" ? this.#freshness.sinceAt : this.#withheld ? null : lastContactAt;
    this.#withheld = false;
    this.#freshness = lost(`Cannot read ${resource.plural}: ${error.message}`, since);
    onReset();
  }

  #notify(change: Change<Value> | null): void {
    if (change && !this.#stopping.signal.aborted) this.options.onChange(change);
  }
}

export function preconditionsOf({ metadata }: RawObject): { uid: string; resourceVersion: string } {
  const { uid, resourceVersion } = metadata;
  if (!uid || !resourceVersion)
    throw new KubeError("invalid", "the object has no UID or resourceVersion to guard a write");
  return { uid, resourceVersion };
}
