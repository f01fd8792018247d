import { setTimeout as sleep } from "node:timers/promises";
import { Unavailable } from "../client.ts";
import { currentCursor, followEvents } from "../follow.ts";
import { Columns, isStructured, printStreamed } from "../output.ts";
import { type ListOptions, limitFor } from "./listing.ts";
import type { Filters, Resource, Row } from "./resource.ts";

/** Leaves out the times that move on when nothing has changed. */
function fingerprint({ value }: Row): string {
  return JSON.stringify(value, (key, field: unknown) => (key === "observedAt" || key === "seenAt" ? undefined : field));
}

const COALESCE_MS = 300;
/** Some short lists, such as tokens and replays, change with no event, so they are read this often anyway. */
const QUIET_MS = 5000;
/** Beyond this many changed names, one listing is cheaper than a request for each. */
const MAX_NAMES = 50;

/** Keeps the rows that were last printed, and prints those that differ. */
class Watcher {
  readonly #known = new Map<string, { row: Row; fingerprint: string }>();
  readonly #columns = new Columns();
  readonly #resource: Resource;
  readonly #filters: Filters;
  readonly #options: ListOptions;
  #heading: string[] | null = null;

  constructor(resource: Resource, filters: Filters, options: ListOptions) {
    this.#resource = resource;
    this.#filters = filters;
    this.#options = options;
    const wide = options.output === "wide";
    if (!isStructured(options) && options.headers !== false) this.#heading = resource.headers(wide);
  }

  /** With `names`, reads only the items of those names. */
  async refresh(names: ReadonlySet<string> | null): Promise<void> {
    const resource = this.#resource;
    const narrowed = names && names.size <= MAX_NAMES && this.#filters.name === undefined ? [...names] : null;
    const limit = resource.defaultLimit ? limitFor(resource, this.#filters, this.#options) : Number.POSITIVE_INFINITY;
    const rows: Row[] = [];
    for (const name of narrowed ?? [this.#filters.name]) {
      for (const row of (await resource.rows({ ...this.#filters, name }, limit)).items) rows.push(row);
    }
    const keys = new Set(rows.map(({ key }) => key));
    const left = [...this.#known.values()]
      .map(({ row }) => row)
      .filter(({ key, name = "" }) => !keys.has(key) && (!narrowed || narrowed.includes(name)));
    const changed = rows.filter((row) => this.#known.get(row.key)?.fingerprint !== fingerprint(row));
    for (const { key } of left) this.#known.delete(key);
    for (const row of changed) this.#known.set(row.key, { row, fingerprint: fingerprint(row) });
    // A log is printed oldest first, and its old entries leave the list by age alone.
    await (resource.defaultLimit ? this.#print(changed.toReversed(), []) : this.#print(changed, left));
  }

  async #print(changed: Row[], left: Row[]): Promise<void> {
    if (isStructured(this.#options)) {
      for (const { value } of changed) await printStreamed({ type: "CHANGED", object: value }, this.#options);
      for (const { value } of left) await printStreamed({ type: "REMOVED", object: value }, this.#options);
      return;
    }
    const wide = this.#options.output === "wide";
    const rows = [
      ...changed.map((row) => row.cells(wide)),
      ...left.map((row) => [...row.cells(wide).slice(0, 2), "no longer listed"]),
    ];
    this.#columns.print(this.#heading ? [this.#heading, ...rows] : rows);
    this.#heading = null;
  }
}

/** Gathers what events touch, until it is stopped. */
class Changes {
  readonly #abort = new AbortController();
  #names = new Set<string>();
  #failure: Error | null = null;

  constructor({ nameIn = () => "" }: Resource, cursor: string) {
    const gather = async (): Promise<void> => {
      for await (const event of followEvents({}, cursor, this.#abort.signal)) {
        const name = nameIn(event);
        if (name !== null) this.#names.add(name);
      }
    };
    gather().catch((error: unknown) => {
      this.#failure = error instanceof Error ? error : new Error(String(error));
    });
  }

  /** The names since the last call. Throws if the stream has failed for good. */
  take(): Set<string> {
    if (this.#failure) throw this.#failure;
    const names = this.#names;
    this.#names = new Set();
    return names;
  }

  putBack(names: ReadonlySet<string>): void {
    for (const name of names) this.#names.add(name);
  }

  stop(): void {
    this.#abort.abort();
  }
}

async function keepRefreshing(watcher: Watcher, changes: Changes, byName: boolean): Promise<never> {
  let readAt = Date.now();
  for (;;) {
    await sleep(COALESCE_MS);
    const names = changes.take();
    if (names.size === 0 && (byName || Date.now() < readAt + QUIET_MS)) continue;
    readAt = Date.now();
    try {
      await watcher.refresh(byName ? names : null);
    } catch (error) {
      if (!(error instanceof Unavailable)) throw error;
      changes.putBack(names);
    }
    // A costly listing must not keep the service busy all the time.
    await sleep(Math.min(QUIET_MS, 2 * (Date.now() - readAt)));
  }
}

/** Lists, and then prints each row that changes. Ends only by throwing. */
export async function watchListing(resource: Resource, filters: Filters, options: ListOptions): Promise<never> {
  const cursor = await currentCursor();
  const watcher = new Watcher(resource, filters, options);
  await watcher.refresh(null);
  const changes = new Changes(resource, cursor);
  return keepRefreshing(watcher, changes, resource.nameIn !== undefined).finally(() => changes.stop());
}
