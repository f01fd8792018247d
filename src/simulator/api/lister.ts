import { randomUUID } from "node:crypto";
import { type KubeObject, StatusError, type Resource } from "./objects.ts";
import type { Filter } from "./selectors.ts";
import type { Collection } from "./store.ts";

export type Encode = (object: KubeObject) => string;

interface Remainder {
  version: number;
  objects: KubeObject[];
  from: number;
}

const MAX_OPEN_LISTS = 64;

/** Serves lists in pages that all show the moment of the first. */
export class Lister {
  readonly #remainders = new Map<string, Remainder>();

  page(collection: Collection, filter: Filter, query: URLSearchParams, encode: Encode): string {
    const token = query.get("continue");
    const remainder = token
      ? this.#remainders.get(token)
      : { version: collection.version, objects: collection.all().filter(filter), from: 0 };
    if (!remainder) throw new StatusError(410, "the provided continue parameter is too old");
    const { version, objects, from } = remainder;
    const to = from + (Number(query.get("limit")) || objects.length);
    const next = to < objects.length ? this.#keep({ ...remainder, from: to }) : undefined;
    return encodePage(collection.resource, objects.slice(from, to), { version, next }, encode);
  }

  compact(): void {
    this.#remainders.clear();
  }

  #keep(remainder: Remainder): string {
    const token = randomUUID();
    const [oldest] = this.#remainders.keys();
    if (oldest && this.#remainders.size >= MAX_OPEN_LISTS) this.#remainders.delete(oldest);
    this.#remainders.set(token, remainder);
    return token;
  }
}

/** A page of renamed copies of the collection's first object, which always has a next page. */
export function endlessPage(collection: Collection, query: URLSearchParams, encode: Encode): string {
  const [model] = collection.all();
  const copies = Array.from({ length: Number(query.get("limit")) || 1 }).flatMap(() => {
    const uid = randomUUID();
    return model ? { ...model, metadata: { ...model.metadata, name: uid, uid } } : [];
  });
  return encodePage(collection.resource, copies, { version: collection.version, next: randomUUID() }, encode);
}

function encodePage(
  { apiVersion, kind, custom }: Resource,
  objects: KubeObject[],
  { version, next }: { version: number; next: string | undefined },
  encode: Encode,
): string {
  // Items of a built-in kind come without their type.
  const item = (object: KubeObject): string =>
    custom ? encode(object) : encode(object).replace(/^\{"apiVersion":"[^"]*","kind":"\w+",/, "{");
  const head = { kind: `${kind}List`, apiVersion, metadata: { resourceVersion: String(version), continue: next } };
  return `${JSON.stringify(head).slice(0, -1)},"items":[${objects.map(item).join(",")}]}`;
}
