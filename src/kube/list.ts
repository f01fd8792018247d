import { setImmediate as nextTurn } from "node:timers/promises";
import pLimit from "p-limit";
import { isRecord } from "../core/json.ts";
import type { KubeClient } from "./client.ts";
import { isKubeError, KubeError, messageOf } from "./errors.ts";
import { Pacer, type Priority } from "./pacer.ts";

export interface RawObject {
  metadata: { name: string; namespace?: string; uid?: string; resourceVersion?: string; [field: string]: unknown };
  [field: string]: unknown;
}

/** A collection of objects, and how to keep only what is needed of each. */
export interface ListSource<T> {
  path: string;
  labelSelector?: string;
  fieldSelector?: string;
  /** Many clusters depend on it, so it waits behind none of their own lists. */
  isShared?: boolean;
  /** A larger collection cannot be read. */
  maxItems?: number;
  /** Nor can one whose kept values are longer than this as JSON. */
  maxKeptBytes?: number;
  /** Throws for a malformed object. Returns `previous` if nothing of interest changed, and undefined to leave it out. */
  parse(raw: RawObject, previous: T | undefined): T | undefined;
}

export interface ListResult<T> {
  items: Map<string, T>;
  /** What is wrong with each object that exists but could not be read. */
  malformed: Map<string, string>;
  /** Counted only for a source that limits it. */
  keptBytes: number;
  resourceVersion: string;
}

export interface ListOptions<T> {
  signal?: AbortSignal;
  previous?: ReadonlyMap<string, T>;
  turn?: Priority;
}

/** Stands for objects without a name in `malformed`. No real key has a space. */
const UNNAMED = "(no name)";
export const UNNAMED_PROBLEM = "an object has no valid name, namespace, uid or resourceVersion";

/** About 7 MB of Nodes, which is all that is ever held untrimmed. */
const PAGE_SIZE = 250;
/** A page of these fits in an answer even if each is as large as etcd allows. */
const SMALL_PAGE_SIZE = 25;
const MAX_ITEMS = 500_000;
/** To fill one page, the server may have to read every object that the selector leaves out. It gives up after this. */
const SELECTED_PAGE_TIMEOUT_MS = 60_000;
/** Reading so much is costly, and is unlikely to end differently soon. */
const OVERSIZED_RETRY_MS = 60_000;

/** Shared by the whole process, whose CPU and memory it protects when thousands of clusters connect at once. */
export const connectPacer = new Pacer({ slots: 32, idleMs: 400, holdMs: 2000 });
/**
 * One list begins in each turn of the event loop. Slow clusters still fill every slot, but quick ones cannot make a
 * turn long, and each statement of a commit waits for a turn.
 */
const oneAtATime = pLimit(1);

export function keyOf(namespace: string | null | undefined, name: string): string {
  return namespace ? `${namespace}/${name}` : name;
}

const isOptionalText = (value: unknown): boolean => value === undefined || typeof value === "string";

export function isRawObject(value: unknown): value is RawObject {
  if (!isRecord(value) || !isRecord(value.metadata)) return false;
  const { name, namespace, uid, resourceVersion } = value.metadata;
  return typeof name === "string" && name !== "" && [namespace, uid, resourceVersion].every(isOptionalText);
}

export function resourceVersionOf(value: unknown): string | null {
  const version = isRecord(value) && isRecord(value.metadata) ? value.metadata.resourceVersion : null;
  return typeof version === "string" && version ? version : null;
}

export function assertWithinLimit(
  count: number,
  { path, maxItems = MAX_ITEMS }: Pick<ListSource<never>, "path" | "maxItems">,
): void {
  if (count <= maxItems) return;
  const message = `${path} goes on past the limit of ${maxItems.toLocaleString("en")} objects`;
  throw new KubeError("tooLarge", message, { retryAfterMs: OVERSIZED_RETRY_MS });
}

/** Counts one value in place of another, and throws once too much is kept. */
export function countKept<T>(
  snapshot: ListResult<T>,
  { path, maxKeptBytes }: ListSource<T>,
  { value, previous }: { value?: T; previous?: T },
): void {
  if (maxKeptBytes === undefined) return;
  const lengthOf = (kept: T | undefined): number => (kept === undefined ? 0 : JSON.stringify(kept).length);
  snapshot.keptBytes += lengthOf(value) - lengthOf(previous);
  if (snapshot.keptBytes <= maxKeptBytes) return;
  const message = `${path} goes on past the limit of ${maxKeptBytes / 2 ** 20} MiB of labels, taints and conditions`;
  throw new KubeError("tooLarge", message, { retryAfterMs: OVERSIZED_RETRY_MS });
}

/** Reads a whole collection as of one moment, or throws: there is no partial result. */
export async function listAll<T>(
  client: KubeClient,
  source: ListSource<T>,
  options: ListOptions<T> = {},
): Promise<ListResult<T>> {
  const turn = source.isShared && options.turn !== "retry" ? "shared" : options.turn;
  const release = await connectPacer.enter(options.signal, turn);
  try {
    await oneAtATime(() => nextTurn());
    return await readPages(client, source, options).catch((error: unknown) => {
      // The moment that the pages share can be compacted away between two of them.
      if (isKubeError(error, "expired")) return readPages(client, source, options);
      throw error;
    });
  } finally {
    release();
  }
}

async function readPages<T>(
  client: KubeClient,
  source: ListSource<T>,
  options: ListOptions<T>,
): Promise<ListResult<T>> {
  const { path, labelSelector, fieldSelector } = source;
  const snapshot: ListResult<T> = { items: new Map(), malformed: new Map(), keptBytes: 0, resourceVersion: "" };
  const timeoutMs = labelSelector ? SELECTED_PAGE_TIMEOUT_MS : undefined;
  const tokens = new Set<string | undefined>();
  let token: string | undefined;
  let pageSize = PAGE_SIZE;
  let count = 0;
  const readPage = async (): Promise<unknown> => {
    const query = { labelSelector, fieldSelector, limit: String(pageSize), continue: token };
    try {
      return await client.get(path, { query, signal: options.signal, timeoutMs });
    } catch (error) {
      if (!isKubeError(error, "tooLarge") || pageSize === SMALL_PAGE_SIZE) throw error;
      pageSize = SMALL_PAGE_SIZE;
      return readPage();
    }
  };
  do {
    if (tokens.has(token)) throw new KubeError("protocol", `the pages of ${path} go round in a circle`);
    tokens.add(token);
    const page = asPage(await readPage(), path);
    // Empty pages count too, or they could go on for ever.
    count += Math.max(page.items.length, page.next ? SMALL_PAGE_SIZE : 0);
    assertWithinLimit(count, source);
    for (const item of page.items) add(snapshot, item, source, options.previous);
    snapshot.resourceVersion ||= page.resourceVersion;
    token = page.next;
  } while (token);
  return snapshot;
}

// Any other JSON must not pass for an empty list, which would read as "everything was deleted".
function asPage(body: unknown, path: string): { items: unknown[]; resourceVersion: string; next: string | undefined } {
  const resourceVersion = resourceVersionOf(body);
  if (
    isRecord(body) &&
    isRecord(body.metadata) &&
    resourceVersion &&
    (body.items === null || Array.isArray(body.items))
  ) {
    const next = body.metadata.continue;
    return { items: body.items ?? [], resourceVersion, next: typeof next === "string" && next ? next : undefined };
  }
  throw new KubeError("protocol", `the answer for ${path} is not a Kubernetes list`);
}

function add<T>(
  snapshot: ListResult<T>,
  item: unknown,
  source: ListSource<T>,
  previous?: ReadonlyMap<string, T>,
): void {
  if (!isRawObject(item)) {
    snapshot.malformed.set(UNNAMED, UNNAMED_PROBLEM);
    return;
  }
  const key = keyOf(item.metadata.namespace, item.metadata.name);
  try {
    const value = source.parse(item, previous?.get(key));
    if (value !== undefined) snapshot.items.set(key, value);
  } catch (error) {
    snapshot.malformed.set(key, messageOf(error));
  }
  countKept(snapshot, source, { value: snapshot.items.get(key) });
}
