import type { KubeClient } from "./client.ts";
import { type Group, isLabelValue, merged, regroup, selectorOf } from "./division.ts";
import type { ListSource } from "./list.ts";
import { type Handover, Reflector, type ReflectorEvent } from "./reflector.ts";

export interface DivisionOptions<T> {
  label: string;
  /** The label's value on an object. */
  valueOn: (item: T) => string | undefined;
  /** The values to read at first. Null: the whole collection, until `divide` is called. */
  values: ReadonlySet<string> | null;
  /** `covers` has changed its answer for these. It is told after their objects have come, and before they go. */
  onCoverage: (values: string[]) => void;
}

/** One reflector, for a group of values, for the objects without the label (null), or for everything. */
interface Part<T> {
  selects: Group | null | "all";
  reflector: Reflector<T>;
  /** What the listener has been told of: the objects, and the values of which it has them all. */
  items: ReadonlyMap<string, T>;
  covered: Group;
}

const NONE: Group = new Set();

/**
 * As a `Reflector`, for the objects that have one of a changing set of values in a label. While the set changes, the
 * objects of the values that stay never go back to an older state. A group that grows is not watched until it has been
 * listed again, and is lost if that takes as long as any other silence.
 */
export class DividedReflector<T> {
  #parts: Part<T>[] = [];
  #isSynced = false;

  constructor(
    private readonly client: KubeClient,
    private readonly source: ListSource<T>,
    private readonly listener: (event: ReflectorEvent<T>) => void,
    private readonly options: DivisionOptions<T>,
  ) {
    this.#parts = [this.#open(options.values ? null : "all")];
    if (options.values) this.divide(options.values);
  }

  get items(): ReadonlyMap<string, T> {
    return merged(this.#parts.map(({ items }) => items));
  }

  get malformed(): ReadonlyMap<string, string> {
    return merged(this.#parts.map(({ reflector }) => reflector.malformed));
  }

  get lastContactAt(): number | null {
    const contacts = this.#parts.flatMap(({ reflector }) => reflector.lastContactAt ?? []);
    return contacts.length === 0 ? null : Math.min(...contacts);
  }

  get isDivided(): boolean {
    return this.#parts[0]?.selects !== "all";
  }

  /** Whether `items` has every object with this value, for as long as the whole is synced. */
  covers(value: string): boolean {
    return !this.isDivided || !isLabelValue(value) || this.#parts.some(({ covered }) => covered.has(value));
  }

  divide(values: ReadonlySet<string>): void {
    const before = this.#parts;
    const [first, ...grouped] = before;
    if (!first) return;
    const { kept, added } = regroup(grouped.map(groupOf), values, grouped.map(mayGrow));
    if (first.selects === "all") {
      this.#parts = [null, ...added].map((selects) => this.#open(selects, first));
    } else {
      const successors = grouped.flatMap((part, index) => {
        const group = kept[index] ?? NONE;
        return group === part.selects ? part : group.size > 0 ? this.#open(group, part) : [];
      });
      this.#parts = [first, ...successors, ...added.map((group) => this.#open(group))];
    }
    for (const part of before) if (!this.#parts.includes(part)) this.#retire(part);
    this.#announceIfSynced();
  }

  stop(): void {
    for (const { reflector } of this.#parts) reflector.stop();
  }

  #open(selects: Part<T>["selects"], predecessor?: Part<T>): Part<T> {
    const labelSelector = selects === "all" ? undefined : selectorOf(this.options.label, selects);
    const values = [...(selects === "all" ? NONE : (selects ?? NONE))];
    const known = values.filter((value) => predecessor?.selects === "all" || predecessor?.covered.has(value));
    const items = new Map([...(predecessor?.items ?? [])].filter(([, item]) => this.#isIn(selects, item)));
    const handover: Handover<T> | undefined = predecessor?.reflector.handOver(items, known.length === values.length);
    const listener = (event: ReflectorEvent<T>): void => this.#hear(part, event);
    const reflector = new Reflector(this.client, { ...this.source, labelSelector }, listener, undefined, handover);
    const part: Part<T> = { selects, reflector, items, covered: handover ? new Set(known) : NONE };
    return part;
  }

  #isIn(selects: Part<T>["selects"], item: T): boolean {
    const value = this.options.valueOn(item);
    return selects === "all" || (value === undefined ? selects === null : selects?.has(value) === true);
  }

  #retire({ selects, reflector, items, covered }: Part<T>): void {
    reflector.stop();
    const held = selects === "all" ? Array.from(items.values(), (item) => this.options.valueOn(item) ?? "") : covered;
    this.options.onCoverage([...new Set(held)].filter((value) => !this.covers(value)));
    for (const [key, previous] of items) this.#deleteUnlessHeld(key, previous);
  }

  #hear(part: Part<T>, event: ReflectorEvent<T>): void {
    if (event.kind === "deleted") return this.#deleteUnlessHeld(event.key, event.previous);
    if (event.kind === "lost") this.#isSynced = false;
    if (event.kind !== "synced") return this.listener(event);

    const { items: before, covered } = part;
    part.items = part.reflector.items;
    // Groups grow often, and a whole new view has the listener look again at every object, in the other parts too.
    if (this.#isSynced && isGrowing(part) && part.reflector.malformed.size === 0)
      this.#reportChanges(before, part.items);
    else this.#isSynced = false;
    this.#announceIfSynced();
    part.covered = groupOf(part);
    this.options.onCoverage([...part.covered].filter((value) => !covered.has(value)));
  }

  #reportChanges(before: ReadonlyMap<string, T>, after: ReadonlyMap<string, T>): void {
    for (const [key, previous] of before) if (!after.has(key)) this.#deleteUnlessHeld(key, previous);
    for (const [key, value] of after) {
      const previous = before.get(key);
      if (value !== previous) this.listener({ kind: "changed", key, value, previous });
    }
  }

  /** An object whose label changes may enter one part before it leaves another. If not, it is gone in between. */
  #deleteUnlessHeld(key: string, previous: T | undefined): void {
    if (!this.#parts.some(({ items }) => items.has(key))) this.listener({ kind: "deleted", key, previous });
  }

  /** A group that has yet to be listed holds up only its own values. */
  #announceIfSynced(): void {
    const statuses = this.#parts.map(({ reflector }) => reflector.status);
    if (this.#isSynced || statuses[0] !== "synced" || statuses.includes("lost")) return;
    this.#isSynced = true;
    this.listener({ kind: "synced" });
  }
}

function groupOf({ selects }: Pick<Part<unknown>, "selects">): Group {
  return selects === "all" || selects === null ? NONE : selects;
}

function isGrowing(part: Pick<Part<unknown>, "selects" | "covered">): boolean {
  return part.covered.size < groupOf(part).size;
}

/** Growing begins the list anew, which must not put off a view that is in use until it goes stale. */
function mayGrow<T>(part: Part<T>): boolean {
  return part.reflector.status !== "synced" || (!isGrowing(part) && part.reflector.hasTimeToList);
}
