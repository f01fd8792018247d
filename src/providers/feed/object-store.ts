import { equal } from "../../core/equal.ts";
import type { Instant } from "../../core/model/basics.ts";
import type { Parsed } from "../objects/object.ts";

export interface Versioned<Value> {
  value: Value;
  resourceVersion: string;
}

/** What a live read found, kept until the stream has caught up with it. */
type Lead<Value> = { at: Instant } & ({ kind: "found"; found: Versioned<Value> } | { kind: "gone"; uids: string[] });

export interface Change<Value> {
  before: Value | undefined;
  after: Value | undefined;
}

/** A list that is behind a live read older than this means that the cluster was restored, and the list is right. */
const LEAD_OUTLASTS_LIST_MS = 60_000;

/**
 * The newest known state of a collection, from two sources that can overtake each other: a stream (or lists) and
 * live reads. Neither ever takes an object back to an older state.
 */
export class ObjectStore<Value extends Parsed> {
  readonly #groupOf: ((value: Value) => string) | undefined;
  #objects = new Map<string, Versioned<Value>>();
  readonly #leads = new Map<string, Lead<Value>>();
  readonly #groups = new Map<string, Map<string, Value>>();

  constructor(groupOf?: (value: Value) => string) {
    this.#groupOf = groupOf;
  }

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
    const next = new Map(listed);
    for (const [key, lead] of this.#leads) {
      const item = listed.get(key);
      if (!item || now - lead.at > LEAD_OUTLASTS_LIST_MS || !isAhead(lead, item)) this.#leads.delete(key);
      else if (lead.kind === "found") next.set(key, lead.found);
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
    const lead = this.#leads.get(key);
    if (lead && isAhead(lead, item)) return null;
    this.#leads.delete(key);
    return this.#set(key, item);
  }

  streamedDeletion(key: string, uid: string | undefined): Change<Value> | null {
    const lead = this.#leads.get(key);
    if (lead?.kind === "found" && lead.found.value.uid !== uid) return null;
    // The stream has yet to show the coming and going of the later object of this name.
    if (lead?.kind === "gone" && lead.uids.at(-1) !== uid) return null;
    this.#leads.delete(key);
    return this.#set(key, undefined);
  }

  /** `asked` is what was held when the read began: if that is still held, the read is the newer for certain. */
  read(key: string, item: Versioned<Value>, asked: Versioned<Value> | undefined, now: Instant): Change<Value> | null {
    const held = this.#objects.get(key);
    const lead = this.#leads.get(key);
    const overtaken = held ? held !== asked && isNewer(held, item) : asked?.value.uid === item.value.uid;
    if (overtaken || (!held && lead && isAhead(lead, item))) return null;
    if (held?.resourceVersion === item.resourceVersion && held.value.uid === item.value.uid) return null;
    this.#leads.set(key, { kind: "found", found: item, at: now });
    return this.#set(key, item);
  }

  /** `uids` are the objects known under this key when the read began, oldest first. A later one is not affected. */
  readAbsence(key: string, uids: string[], now: Instant): Change<Value> | null {
    const held = this.#objects.get(key);
    if (!held || !uids.includes(held.value.uid)) return null;
    this.#leads.set(key, { kind: "gone", uids, at: now });
    return this.#set(key, undefined);
  }

  #set(key: string, item: Versioned<Value> | undefined): Change<Value> | null {
    const before = this.#objects.get(key)?.value;
    if (item) this.#objects.set(key, item);
    else this.#objects.delete(key);
    if (equal(before, item?.value)) return null;
    if (before) this.#leave(before);
    if (item) this.#join(item.value);
    return { before, after: item?.value };
  }

  #join(value: Value): void {
    const name = this.#groupOf?.(value);
    if (name === undefined) return;
    this.#groups.set(name, (this.#groups.get(name) ?? new Map<string, Value>()).set(value.uid, value));
  }

  #leave(value: Value): void {
    const name = this.#groupOf?.(value);
    if (name === undefined) return;
    const members = this.#groups.get(name);
    if (members?.delete(value.uid) && members.size === 0) this.#groups.delete(name);
  }
}

function isAhead<Value extends Parsed>(lead: Lead<Value>, item: Versioned<Value>): boolean {
  return lead.kind === "found" ? isNewer(lead.found, item) : lead.uids.includes(item.value.uid);
}

/** Within one resource, Kubernetes' versions are whole numbers that only grow. Any other form has no order. */
function isNewer({ resourceVersion: a }: Versioned<unknown>, { resourceVersion: b }: Versioned<unknown>): boolean {
  if (!/^\d+$/.test(a) || !/^\d+$/.test(b)) return false;
  return a.length === b.length ? a > b : a.length > b.length;
}
