import { isRecord } from "../core/json.ts";
import { errorFromStatus, KubeError } from "./errors.ts";
import { JsonSplitter, notJson } from "./json-splitter.ts";

export interface WatchEvent {
  type: "ADDED" | "MODIFIED" | "DELETED" | "BOOKMARK";
  object: unknown;
}

/** Several times what etcd will store as one object. */
const MAX_EVENT_BYTES = 16 * 1024 * 1024;

/** Turns the bytes of a watch into events, however they are split. Throws at the first value that is not one. */
export class WatchStream {
  /** Whether the server has sent an error in place of an event. */
  refused = false;
  readonly #splitter: JsonSplitter;

  constructor(onEvent: (event: WatchEvent) => void, maxEventBytes: number = MAX_EVENT_BYTES) {
    this.#splitter = new JsonSplitter((bytes) => onEvent(this.#decode(bytes)), maxEventBytes);
  }

  get midEvent(): boolean {
    return this.#splitter.midObject;
  }

  push(bytes: Buffer): void {
    this.#splitter.push(bytes);
  }

  #decode(bytes: Buffer): WatchEvent {
    let event: unknown;
    try {
      event = JSON.parse(bytes.toString());
    } catch {
      throw notJson();
    }
    const { type, object }: Record<string, unknown> = isRecord(event) ? event : {};
    if (type === "ADDED" || type === "MODIFIED" || type === "DELETED" || type === "BOOKMARK") return { type, object };
    if (type !== "ERROR") throw new KubeError("protocol", "a watch event has no known type");
    this.refused = true;
    throw errorFromStatus(isRecord(object) && typeof object.code === "number" ? object.code : 500, object);
  }
}
