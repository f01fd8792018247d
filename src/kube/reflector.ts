import { performance } from "node:perf_hooks";
import type { KubeClient } from "./client.ts";
import { Deadline } from "./deadline.ts";
import { asKubeError, KubeError, messageOf } from "./errors.ts";
import {
  assertWithinLimit,
  connectPacer,
  countKept,
  isRawObject,
  keyOf,
  listAll,
  resourceVersionOf,
  type ListResult,
  type ListSource,
  UNNAMED_PROBLEM,
} from "./list.ts";
import { DEFAULT_TIMING, RetrySchedule, type Timing } from "./timing.ts";
import { type WatchEvent, WatchStream } from "./watch-stream.ts";

export type ReflectorEvent<T> =
  /** `items` and `malformed` were replaced whole, and a watch is open. */
  | { kind: "synced" }
  | { kind: "changed"; key: string; value: T; previous: T | undefined }
  /** `previous` is undefined if the object was malformed. */
  | { kind: "deleted"; key: string; previous: T | undefined }
  /** The object exists but cannot be read. It has moved from `items` to `malformed`. */
  | { kind: "malformed"; key: string; problem: string; previous: T | undefined }
  /** `items` is stale from now until the next `synced`. */
  | { kind: "lost"; error: KubeError; lastContactAt: number | null };

/** Where one reflector stopped, for another whose selector differs. */
export interface Handover<T> {
  view: ListResult<T>;
  /** Whether the view has all that the new selector takes. If not, it stands only until the first list. */
  isComplete: boolean;
  /** A handover is no sign of life, so the view goes stale when it would have. */
  lastContactAt: number;
}

type State<T> =
  | { kind: "list" }
  /** The list is swapped in once its watch is open, so a cluster that lists but cannot be watched never flaps. */
  | { kind: "adopt"; snapshot: ListResult<T> }
  /** The server ended the last watch on time, and the same connection carries the next. */
  | { kind: "renew" }
  /** The last watch broke, and nothing says that an event was missed. */
  | { kind: "resume" }
  | { kind: "wait"; delayMs: number; next: "list" | "resume" };

/** A watch that ends sooner has not worked, whatever its status code. */
const SHORTEST_GOOD_WATCH_MS = 500;

/**
 * Keeps a trimmed copy of one collection up to date.
 *
 * Each watch asks the server to end it within seconds. So a working connection is never silent for long, and one short
 * request proves the whole path, proxies and credentials included, where a ping would prove only the next hop.
 */
export class Reflector<T> {
  readonly #client: KubeClient;
  readonly #source: ListSource<T>;
  readonly #listener: (event: ReflectorEvent<T>) => void;
  readonly #timing: Timing;
  readonly #retries: RetrySchedule;
  readonly #stopping = new AbortController();
  #view: ListResult<T> = { items: new Map(), malformed: new Map(), keptBytes: 0, resourceVersion: "" };
  #status: "starting" | "synced" | "lost" = "starting";
  #lostBecause = "";
  #lastContactAt: number | null = null;
  #staleness: Deadline | null = null;
  /** Stands in for `#staleness` from a handover until the first contact. */
  readonly #inheritedStaleness: Deadline | undefined;
  #wake: (() => void) | null = null;

  /** Starts at once. The listener is never called from within the constructor, nor after `stop`. */
  constructor(
    client: KubeClient,
    source: ListSource<T>,
    listener: (event: ReflectorEvent<T>) => void,
    timing?: Partial<Timing>,
    handover?: Handover<T>,
  ) {
    this.#client = client;
    this.#source = source;
    this.#listener = listener;
    this.#timing = timing ? { ...DEFAULT_TIMING, ...timing } : DEFAULT_TIMING;
    this.#retries = new RetrySchedule(this.#timing);
    if (handover) {
      [this.#view, this.#status] = [handover.view, "synced"];
      this.#lastContactAt = handover.lastContactAt;
      this.#inheritedStaleness = new Deadline(this.#freshForMs(), () => this.#goStale());
    }
    void this.#run({ kind: handover?.isComplete ? "resume" : "list" });
  }

  get items(): ReadonlyMap<string, T> {
    return this.#view.items;
  }

  get malformed(): ReadonlyMap<string, string> {
    return this.#view.malformed;
  }

  get status(): "starting" | "synced" | "lost" {
    return this.#status;
  }

  get lastContactAt(): number | null {
    return this.#lastContactAt;
  }

  /** Whether a successor would have at least half of the usual time to list, before the view goes stale. */
  get hasTimeToList(): boolean {
    return this.#freshForMs() >= this.#timing.staleMs / 2;
  }

  /** `items` are some of its own. Undefined unless they are current. The caller stops it before the next event. */
  handOver(items: Map<string, T>, isComplete: boolean): Handover<T> | undefined {
    const lastContactAt = this.#lastContactAt;
    if (this.#status !== "synced" || lastContactAt === null) return undefined;
    const { malformed, resourceVersion } = this.#view;
    return { view: { items, malformed: new Map(malformed), keptBytes: 0, resourceVersion }, isComplete, lastContactAt };
  }

  /** Cuts a back-off short. */
  retryNow(): void {
    this.#wake?.();
  }

  stop(): void {
    this.#stopping.abort();
    this.#staleness?.cancel();
    this.#inheritedStaleness?.cancel();
    this.#wake?.();
  }

  async #run(first: State<T>): Promise<void> {
    let state = first;
    while (!this.#stopping.signal.aborted) {
      try {
        state = await this.#step(state);
      } catch (error) {
        state = this.#afterFailure(asKubeError(error, "protocol"), state);
      }
    }
  }

  async #step(state: State<T>): Promise<State<T>> {
    switch (state.kind) {
      case "list":
        return { kind: "adopt", snapshot: await this.#list() };
      case "adopt":
        return this.#watch(state.snapshot);
      case "renew":
        return this.#status === "synced" ? this.#watch(this.#view) : { kind: "list" };
      case "resume": {
        const release = await connectPacer.enter(this.#stopping.signal, this.#source.isShared ? "shared" : "first");
        try {
          return this.#status === "synced" ? await this.#watch(this.#view, release) : { kind: "list" };
        } finally {
          release();
        }
      }
      case "wait":
        await this.#sleep(state.delayMs);
        return { kind: state.next };
    }
  }

  #afterFailure(error: KubeError, state: State<T>): State<T> {
    const { delayMs, overdue } = this.#retries.failed(error);
    const hopeless = !error.retryable && error.kind !== "expired" && this.#status === "starting";
    if (overdue || hopeless) this.#lose(error);
    const onView = state.kind === "adopt" ? state.snapshot === this.#view : state.kind !== "list";
    // A lost view is listed anew: a resumed watch would pass through old states and never say when it had caught up.
    const mayHaveMissedEvents = error.kind === "expired" || error.kind === "protocol" || error.kind === "timeout";
    return {
      kind: "wait",
      delayMs,
      next: onView && this.#status === "synced" && !mayHaveMissedEvents ? "resume" : "list",
    };
  }

  #list(): Promise<ListResult<T>> {
    return listAll(this.#client, this.#source, {
      signal: this.#stopping.signal,
      previous: this.#view.items,
      turn: this.#status === "lost" ? "retry" : "first",
    });
  }

  async #watch(snapshot: ListResult<T>, onOpened?: () => void): Promise<State<T>> {
    const { path, labelSelector, fieldSelector } = this.#source;
    // Varied, so that watches that began together drift apart.
    const seconds = Math.ceil(this.#timing.watchSeconds * (0.9 + 0.1 * Math.random()));
    const query = {
      labelSelector,
      fieldSelector,
      watch: "true",
      resourceVersion: snapshot.resourceVersion,
      allowWatchBookmarks: "true",
      timeoutSeconds: String(seconds),
    };
    const stream = new WatchStream((event) => this.#apply(event));
    const halfwayAt = performance.now() + (seconds * 1000) / 2;
    let openedAt = Infinity;
    const opened = (): void => {
      openedAt = performance.now();
      onOpened?.();
      if (snapshot !== this.#view) this.#adopt(snapshot);
      else this.#confirm();
    };
    const received = (chunk: Buffer): void => {
      this.#throwIfLost();
      stream.push(chunk);
    };
    const lasted = (): boolean => performance.now() - openedAt >= SHORTEST_GOOD_WATCH_MS;
    try {
      const options = { query, signal: this.#stopping.signal, timeoutMs: this.#timing.silenceMs };
      await this.#client.stream(path, { opened, received }, options);
      if (stream.midEvent) throw new KubeError("address", "the watch ended in the middle of an event");
    } catch (error) {
      // A quiet watch that is merely cut has missed nothing. One that had something to say, and got nowhere, has.
      const stuck = snapshot.resourceVersion === query.resourceVersion && (stream.midEvent || stream.refused);
      if (lasted() && !stuck) this.#retries.recovered();
      throw error;
    }
    // A proxy may hold the head back until there is a body, so that a quiet watch opens only as it ends.
    if (!lasted() && performance.now() < halfwayAt) throw new KubeError("server", "the server ends each watch at once");
    this.#confirm();
    this.#retries.recovered();
    return { kind: "renew" };
  }

  #adopt(snapshot: ListResult<T>): void {
    this.#view = snapshot;
    this.#status = "synced";
    this.#lostBecause = "";
    this.#touch();
    this.#emit({ kind: "synced" });
  }

  #apply({ type, object }: WatchEvent): void {
    if (type !== "BOOKMARK") {
      // It could be any object, so only a list can say what is true now.
      if (!isRawObject(object)) throw new KubeError("protocol", UNNAMED_PROBLEM);
      const key = keyOf(object.metadata.namespace, object.metadata.name);
      const event = this.#store(key, (previous) =>
        type === "DELETED" ? undefined : this.#source.parse(object, previous),
      );
      if (event) this.#emit(event);
      if (event && "key" in event) countKept(this.#view, this.#source, event);
      assertWithinLimit(this.#view.items.size + this.#view.malformed.size, this.#source);
    }
    this.#view.resourceVersion = resourceVersionOf(object) ?? this.#view.resourceVersion;
    this.#touch();
  }

  #store(key: string, read: (previous: T | undefined) => T | undefined): ReflectorEvent<T> | null {
    const { items, malformed } = this.#view;
    const previous = items.get(key);
    let value: T | undefined;
    try {
      value = read(previous);
    } catch (error) {
      const problem = messageOf(error);
      if (malformed.get(key) === problem) return null;
      items.delete(key);
      malformed.set(key, problem);
      return { kind: "malformed", key, problem, previous };
    }
    const wasMalformed = malformed.delete(key);
    if (value === undefined) return items.delete(key) || wasMalformed ? { kind: "deleted", key, previous } : null;
    if (value === previous) return null;
    items.set(key, value);
    return { kind: "changed", key, value, previous };
  }

  /** A lost view's watch must end at its next bytes, whatever they are: a proxy's empty lines can go on for ever. */
  #throwIfLost(): void {
    if (this.#status !== "synced") throw new KubeError("timeout", this.#lostBecause);
  }

  #confirm(): void {
    this.#throwIfLost();
    this.#touch();
  }

  #touch(): void {
    if (this.#stopping.signal.aborted) return;
    this.#lastContactAt = Date.now();
    this.#inheritedStaleness?.cancel();
    this.#staleness ??= new Deadline(this.#timing.staleMs, () => this.#goStale());
    this.#staleness.extend();
  }

  #freshForMs(): number {
    const silentMs = Math.max(0, Date.now() - (this.#lastContactAt ?? 0));
    return Math.max(0, this.#timing.staleMs - silentMs);
  }

  #goStale(): void {
    if (this.#status !== "synced") return;
    const seconds = Math.round(this.#timing.staleMs / 1000);
    this.#lose(new KubeError("timeout", `nothing has arrived from the cluster for ${seconds} s`));
  }

  #lose(error: KubeError): void {
    if (this.#status === "lost" && this.#lostBecause === error.message) return;
    this.#status = "lost";
    this.#lostBecause = error.message;
    this.#emit({ kind: "lost", error, lastContactAt: this.#lastContactAt });
  }

  #emit(event: ReflectorEvent<T>): void {
    if (!this.#stopping.signal.aborted) this.#listener(event);
  }

  #sleep(delayMs: number): Promise<void> {
    return new Promise((resolve) => {
      const wake = (): void => {
        clearTimeout(timer);
        this.#wake = null;
        resolve();
      };
      const timer = setTimeout(wake, delayMs);
      this.#wake = wake;
    });
  }
}
