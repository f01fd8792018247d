import type { ServerResponse } from "node:http";
import type { Encode } from "./lister.ts";
import { StatusError } from "./objects.ts";
import type { Filter } from "./selectors.ts";
import type { Change, Collection } from "./store.ts";

export interface WatchRequest {
  collection: Collection;
  filter: Filter;
  query: URLSearchParams;
  response: ServerResponse;
  encode: Encode;
  /** While true, events are held back, as by a watch cache that has fallen behind. */
  lagging: () => boolean;
  indented: boolean;
}

const DEFAULT_SECONDS = 1800;

/** One open watch. */
export class Watch {
  readonly #timer: NodeJS.Timeout;
  readonly #listener = (): void => this.catchUp();
  #sentThrough: number;
  #live = true;

  constructor(private readonly request: WatchRequest) {
    const { collection, filter, query, response, encode } = request;
    this.#timer = setTimeout(() => this.#finish(), 1000 * (Number(query.get("timeoutSeconds")) || DEFAULT_SECONDS));
    collection.listeners.add(this.#listener);
    response.on("close", () => this.freeze());
    response.writeHead(200, { "content-type": "application/json" }).flushHeaders();

    const from = Number(query.get("resourceVersion"));
    this.#sentThrough = from || collection.version;
    if (!from) for (const object of collection.all().filter(filter)) this.#send("ADDED", encode(object));
    this.catchUp();
  }

  catchUp(): void {
    if (!this.#live || this.request.lagging()) return;
    const { collection } = this.request;
    const changes = collection.changesAfter(this.#sentThrough);
    if (!changes) {
      // Not an HTTP status: the response has already begun with 200.
      this.#send(
        "ERROR",
        JSON.stringify(new StatusError(410, `too old resource version: ${this.#sentThrough}`).status),
      );
      return this.#end();
    }
    for (const change of changes) this.#sendChange(change);
    this.#sentThrough = Math.max(this.#sentThrough, collection.version);
  }

  /** Never writes again, and leaves the connection open. */
  freeze(): void {
    this.#live = false;
    clearTimeout(this.#timer);
    this.request.collection.listeners.delete(this.#listener);
  }

  endMidLine(): void {
    if (this.#live) this.#end('{"type":"DELETED","object":{"metadata":{"na');
  }

  #sendChange({ before, after, deleted }: Change): void {
    const { filter, encode } = this.request;
    const was = before !== undefined && filter(before);
    if (!deleted && filter(after)) this.#send(was ? "MODIFIED" : "ADDED", encode(after));
    else if (was) {
      const { resourceVersion } = after.metadata;
      this.#send("DELETED", encode({ ...before, metadata: { ...before.metadata, resourceVersion } }));
    }
  }

  #finish(): void {
    const { collection, query } = this.request;
    this.catchUp();
    if (!this.#live) return;
    if (query.get("allowWatchBookmarks") === "true") {
      const { apiVersion, kind } = collection.resource;
      const metadata = { resourceVersion: String(this.#sentThrough) };
      this.#send("BOOKMARK", JSON.stringify({ apiVersion, kind, metadata }));
    }
    this.#end();
  }

  #send(type: string, object: string): void {
    const event = `{"type":"${type}","object":${object}}`;
    this.request.response.write(`${this.request.indented ? JSON.stringify(JSON.parse(event), null, 2) : event}\n`);
  }

  #end(last?: string): void {
    this.freeze();
    this.request.response.end(last);
  }
}
