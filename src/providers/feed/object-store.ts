import { equal } from "../../core/equal.ts";
import type { Instant } from "../../core/model/basics.ts";
import type { Parsed } from "../objects/object.ts";

export interface Versioned<Value> {
  value: Value;
  resourceVersion: string;
  /** In a divided collection, the value of the label that divides it. */
  share?: string;
}

/** What a live read found, kept until the stream has caught up with it: an object, or that this object is gone. */
interface ReadAhead<Value> {
  kind: "found" | "gone";
  item: Versioned<Value>;
  at: Instant;
}

/** A live read that is under way. */
export interface PendingRead<Value> {
  key: string;
  /** What was held when it began. */
  held: Versioned<Value> | undefined;
  /** Whether other news of this key has come since. If not, the answer is the newest for certain. */
  crossed: boolean;
}

export interface Change<Value> {
  before: Value | undefined;
  after: Value | undefined;
}

/** A list that is behind a live read older than this means that the cluster was restored, and the list is right. */
const READ_OUTRANKS_LIST_MS = 60_000;

/**
 * The newest known state of a collection, from two sources that can overtake each other: a stream (or lists) and
 * live reads. Neither ever takes an object back to an older state.
 */
export class ObjectStore<Value extends Parsed> {
  #objects = new Map<string, Versioned<Value>>();
  readonly #readsAhead = new Map<string, ReadAhead<Value>>();
  readonly #pendingReads = new Set<PendingRead<Value>>();
  readonly #groups = new Map<string, Map<string, Value>>();

  constructor(private readonly groupOf?: (value: Value) => string) {}

  get(key: string): Versioned<Value> | undefined {
    return this.#objects.get(key);
  }

  values(): Value[] {
    return Array.from(this.#objects.values(), ({ value }) => value);
  }

  /** The members of a group, by UID. */
  group(name: string): ReadonlyMap<string, Value> {
    return this.#groups.get(name) ?? new Map<string, Value>();
  }

  /** Takes a whole list, and says whether anything differs. */
  replace(listed: ReadonlyMap<string, Versioned<Value>>, now: Instant): boolean {
    for (const pending of this.#pendingReads) pending.crossed = true;
    const next = new Map(listed);
    for (const [key, ahead] of this.#readsAhead) {
      const item = listed.get(key);
      if (!item || now - ahead.at > READ_OUTRANKS_LIST_MS || !isAhead(ahead, item)) this.#readsAhead.delete(key);
      else if (ahead.kind === "found") next.set(key, ahead.item);
      else next.delete(key);
    }
    const old = this.#objects;
    this.#objects = next;
    if (old.size === next.size && [...next].every(([key, { value }]) => equal(value, old.get(key)?.value)))
      return false;
    this.#groups.clear();
    for (const { value } of next.values()) this.#join(value);
    return true;
  }

  streamed(key: string, item: Versioned<Value>): Change<Value> | null {
    const ahead = this.#readsAhead.get(key);
    if (ahead && isAhead(ahead, item)) return null;
    this.#readsAhead.delete(key);
    return this.#set(key, item);
  }

  streamedDeletion(key: string, uid: string | undefined): Change<Value> | null {
    const ahead = this.#readsAhead.get(key);
    // A live read has already seen a later object of this name.
    if (ahead && ahead.item.value.uid !== uid) return null;
    this.#readsAhead.delete(key);
    return this.#set(key, undefined);
  }

  /** Each live read ends with `answer`, or with `abandon`. */
  ask(key: string): PendingRead<Value> {
    const pending = { key, held: this.#objects.get(key), crossed: false };
    this.#pendingReads.add(pending);
    return pending;
  }

  abandon(pending: PendingRead<Value>): void {
    this.#pendingReads.delete(pending);
  }

  /** `item` is null if there was no such object. */
  answer(pending: PendingRead<Value>, item: Versioned<Value> | null, now: Instant): Change<Value> | null {
    const { key, crossed } = pending;
    this.abandon(pending);
    const held = this.#objects.get(key);
    if (item === null) {
      // An object that has come since the read began is not the one that it missed.
      if (held && held.value.uid !== pending.held?.value.uid) return null;
      if (held) this.#readsAhead.set(key, { kind: "gone", item: held, at: now });
      return this.#set(key, undefined);
    }
    if (crossed && !(held && isNewer(item, held))) return null;
    if (held?.resourceVersion === item.resourceVersion && held.value.uid === item.value.uid) return null;
    this.#readsAhead.set(key, { kind: "found", item, at: now });
    return this.#set(key, item);
  }

  #set(key: string, item: Versioned<Value> | undefined): Change<Value> | null {
    for (const pending of this.#pendingReads) if (pending.key === key) pending.crossed = true;
    const before = this.#objects.get(key)?.value;
    if (item) this.#objects.set(key, item);
    else this.#objects.delete(key);
    if (equal(before, item?.value)) return null;
    if (before) this.#leave(before);
    if (item) this.#join(item.value);
    return { before, after: item?.value };
  }

  #join(value: Value): void {
    const name = this.groupOf?.(value);
    if (name === undefined) return;
    this.#groups.set(name, (this.#groups.get(name) ?? new Map<string, Value>()).set(value.uid, value));
  }

  #leave(value: Value): void {
    const name = this.groupOf?.(value);
    if (name === undefined) return;
    const members = this.#groups.get(name);
    if (members?.delete(value.uid) && members.size === 0) this.#groups.delete(name);
  }
}

function isAhead<Value extends Parsed>(ahead: ReadAhead<Value>, item: Versioned<Value>): boolean {
  return isNewer(ahead.item, item) || (ahead.kind === "gone" && ahead.item.value.uid === item.value.uid);
}

/** Within one resource, Kubernetes' versions are whole numbers that only grow. Any other form has no order. */
function isNewer({ resourceVersion: a }: Versioned<unknown>, { resourceVersion: b }: Versioned<unknown>): boolean {
  if (!/^\d+$/.test(a) || !/^\d+$/.test(b)) return false;
  return a.length === b.length ? a > b : a.length > b.length;
}
