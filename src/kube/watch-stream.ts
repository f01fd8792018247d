import { isRecord } from "../core/json.ts";
import { ByteStore } from "./byte-store.ts";
import { errorFromStatus, KubeError } from "./errors.ts";
import { parseJson } from "./json.ts";

export interface WatchEvent {
  type: "ADDED" | "MODIFIED" | "DELETED" | "BOOKMARK";
  object: unknown;
}

/** Several times what etcd will store as one object. */
const MAX_LINE_BYTES = 16 * 1024 * 1024;
const NEWLINE = 0x0a;

/** Turns the bytes of a watch into events, however they are split. Throws at the first line that is not one. */
export class WatchStream {
  /** Whether the server has sent an error in place of an event. */
  refused = false;
  readonly #onEvent: (event: WatchEvent) => void;
  readonly #skip: readonly string[] | undefined;
  readonly #maxLineBytes: number;
  readonly #unfinished = new ByteStore();

  constructor(onEvent: (event: WatchEvent) => void, skip?: readonly string[], maxLineBytes: number = MAX_LINE_BYTES) {
    this.#onEvent = onEvent;
    this.#skip = skip;
    this.#maxLineBytes = maxLineBytes;
  }

  get midLine(): boolean {
    return this.#unfinished.size > 0;
  }

  /** Keeps no reference to `bytes`. */
  push(bytes: Buffer): void {
    let from = 0;
    for (let end = bytes.indexOf(NEWLINE); end >= 0; end = bytes.indexOf(NEWLINE, from)) {
      this.#keep(bytes.subarray(from, end));
      from = end + 1;
      // Proxies send empty lines, with or without a carriage return, to keep a connection open.
      const event = this.#unfinished.take((line) =>
        line.length > 1 || line.toString().trim() ? this.#decode(line) : null,
      );
      if (event) this.#onEvent(event);
    }
    if (from < bytes.length) this.#keep(bytes.subarray(from));
  }

  #keep(piece: Buffer): void {
    if (this.#unfinished.size + piece.length > this.#maxLineBytes) {
      throw new KubeError("protocol", `a watch event is longer than ${this.#maxLineBytes} bytes`);
    }
    this.#unfinished.append(piece);
  }

  #decode(line: Buffer): WatchEvent {
    let event: unknown;
    try {
      event = parseJson(line, this.#skip);
    } catch {
      throw new KubeError("protocol", "a watch event is not JSON");
    }
    const { type, object }: Record<string, unknown> = isRecord(event) ? event : {};
    if (type === "ADDED" || type === "MODIFIED" || type === "DELETED" || type === "BOOKMARK") return { type, object };
    if (type !== "ERROR") throw new KubeError("protocol", "a watch event has no known type");
    this.refused = true;
    throw errorFromStatus(isRecord(object) && typeof object.code === "number" ? object.code : 500, object);
  }
}
