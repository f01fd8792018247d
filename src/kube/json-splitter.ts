import { ByteStore } from "./byte-store.ts";
import { KubeError } from "./errors.ts";

const SPACE = 0x20;
const QUOTE = 0x22;
const COMMA = 0x2c;
const COLON = 0x3a;
const OPEN_BRACKET = 0x5b;
const BACKSLASH = 0x5c;
const CLOSE_BRACKET = 0x5d;
const OPEN_BRACE = 0x7b;
const CLOSE_BRACE = 0x7d;

/**
 * Finds where each object in a stream of JSON ends, by following its strings and brackets. Line ends say nothing: some
 * API servers indent their watch events. Checking the rest of the syntax is left to `JSON.parse`.
 */
export class JsonSplitter {
  readonly #onObject: (object: Buffer) => void;
  readonly #maxBytes: number;
  readonly #unfinished = new ByteStore();
  #depth = 0;
  #inString = false;
  #escaped = false;
  /** The last byte outside a string that was not white space. */
  #previous = 0;

  constructor(onObject: (object: Buffer) => void, maxBytes: number) {
    this.#onObject = onObject;
    this.#maxBytes = maxBytes;
  }

  get midObject(): boolean {
    return this.#depth > 0;
  }

  push(bytes: Buffer): void {
    let start = 0;
    for (let at = 0; at < bytes.length; at++) {
      if (this.#inString) at = this.#endOfString(bytes, at);
      const byte = bytes[at] ?? SPACE;
      if (byte <= SPACE) continue;
      if (this.#depth === 0) start = at;
      this.#step(byte);
      if (this.#depth > 0) continue;
      this.#keep(bytes.subarray(start, at + 1));
      this.#unfinished.take(this.#onObject);
    }
    if (this.#depth > 0) this.#keep(bytes.subarray(start));
  }

  #step(byte: number): void {
    if (this.#depth === 0 && byte !== OPEN_BRACE) throw notJson();
    if (byte === QUOTE) this.#inString = !this.#inString;
    else if (byte === CLOSE_BRACE || byte === CLOSE_BRACKET) this.#depth--;
    else if (byte === OPEN_BRACE || byte === OPEN_BRACKET) {
      // Without this, an event that was cut short would swallow all that follow it.
      const expected = this.#previous === COLON || this.#previous === COMMA || this.#previous === OPEN_BRACKET;
      if (this.#depth++ > 0 && !expected) throw notJson();
    }
    this.#previous = byte;
  }

  /** The index of the closing quote, or the length of `bytes` if the string goes on. */
  #endOfString(bytes: Buffer, from: number): number {
    let at = this.#escaped ? from + 1 : from;
    for (; at < bytes.length; at++) {
      const byte = bytes[at] ?? 0;
      if (byte === QUOTE) break;
      if (byte === BACKSLASH) at++;
      else if (byte < SPACE) throw notJson();
    }
    this.#escaped = at > bytes.length;
    return Math.min(at, bytes.length);
  }

  #keep(piece: Buffer): void {
    if (this.#unfinished.size + piece.length > this.#maxBytes) {
      throw new KubeError("protocol", `a watch event is longer than ${this.#maxBytes} bytes`);
    }
    this.#unfinished.append(piece);
  }
}

export function notJson(): KubeError {
  return new KubeError("protocol", "a watch event is not JSON");
}
