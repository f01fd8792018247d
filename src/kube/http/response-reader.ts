import { KubeError } from "../errors.ts";

export interface ResponseHead {
  status: number;
  retryAfter: string | undefined;
  /** How long the server will wait for another request on this connection. 0 if it takes none. */
  reusableMs: number;
}

export interface ResponseListener {
  onHead(head: ResponseHead): void;
  /** The bytes are overwritten once this returns. */
  onBody(bytes: Buffer): void;
}

type Stage = "head" | "sized" | "untilClosed" | "chunkSize" | "chunk" | "chunkEnd" | "trailers" | "done";

const NEWLINE = 0x0a;
/** For the head, and for whatever stands between two chunks. */
const MAX_FRAMING_BYTES = 64 * 1024;
const STATUS_LINE = /^HTTP\/1\.([01]) ([1-9]\d\d)(?: |$)/;
const HEADER = /^([\w!#$%&'*+.^`|~-]+):/;
const CHUNK_SIZE = /^([\da-f]{1,12})[ \t]*(?:;|$)/i;
const KEPT_HEADERS = new Set(["connection", "content-length", "keep-alive", "retry-after", "transfer-encoding"]);

/** Reads one HTTP/1.1 response, however its bytes are split. Throws at anything whose length is in doubt. */
export class ResponseReader {
  readonly #listener: ResponseListener;
  #stage: Stage = "head";
  #line = "";
  #framingBytes = 0;
  #bytesLeft = 0;
  #head: { status: number; legacy: boolean; headers: Map<string, string> } | null = null;

  constructor(listener: ResponseListener) {
    this.#listener = listener;
  }

  get done(): boolean {
    return this.#stage === "done";
  }

  /** Whether the response is whole if the connection closes now. */
  get endsWithConnection(): boolean {
    return this.#stage === "untilClosed";
  }

  /** Returns how many bytes belonged to this response. */
  push(bytes: Buffer): number {
    let at = 0;
    while (at < bytes.length && !this.done) {
      const inBody = this.#stage === "chunk" || this.#stage === "sized" || this.#stage === "untilClosed";
      at = inBody ? this.#readBody(bytes, at) : this.#readLine(bytes, at);
    }
    return at;
  }

  #readBody(bytes: Buffer, from: number): number {
    const to = Math.min(bytes.length, from + this.#bytesLeft);
    this.#bytesLeft -= to - from;
    this.#framingBytes = 0;
    if (this.#bytesLeft === 0) this.#stage = this.#stage === "chunk" ? "chunkEnd" : "done";
    this.#listener.onBody(bytes.subarray(from, to));
    return to;
  }

  #readLine(bytes: Buffer, from: number): number {
    let end = from;
    while (end < bytes.length && bytes[end] !== NEWLINE) end++;
    this.#framingBytes += end + 1 - from;
    if (this.#framingBytes > MAX_FRAMING_BYTES) throw notHttp("its headers are too long");
    const line = this.#line + bytes.toString("latin1", from, end);
    if (end === bytes.length) {
      if (this.#stage === "head" && !this.#head && !"HTTP/".startsWith(line.slice(0, 5))) throw notHttp(NO_STATUS);
      this.#line = line;
      return end;
    }
    this.#line = "";
    if (!line.endsWith("\r")) throw notHttp("a line ends without a carriage return");
    this.#takeLine(line.slice(0, -1));
    return end + 1;
  }

  #takeLine(line: string): void {
    if (this.#stage === "head") return this.#takeHeadLine(line);
    if (this.#stage === "trailers") {
      if (line === "") this.#stage = "done";
    } else if (this.#stage === "chunkEnd") {
      if (line !== "") throw notHttp("a chunk is longer than it says");
      this.#stage = "chunkSize";
    } else {
      const size = CHUNK_SIZE.exec(line)?.[1];
      if (size === undefined) throw notHttp("a chunk has no size");
      this.#bytesLeft = Number.parseInt(size, 16);
      this.#stage = this.#bytesLeft > 0 ? "chunk" : "trailers";
    }
  }

  #takeHeadLine(line: string): void {
    if (!this.#head) {
      const found = STATUS_LINE.exec(line);
      if (!found) throw notHttp(NO_STATUS);
      this.#head = { status: Number(found[2]), legacy: found[1] === "0", headers: new Map() };
      return;
    }
    const { status, legacy, headers } = this.#head;
    if (line === "") {
      this.#head = null;
      // An interim answer, such as 103 Early Hints, is followed by the real one.
      if (status >= 200) this.#beginBody(status, legacy, headers);
      return;
    }
    const name = HEADER.exec(line)?.[1]?.toLowerCase();
    if (name === undefined) throw notHttp("a header has no name");
    if (!KEPT_HEADERS.has(name)) return;
    const value = line.slice(name.length + 1).trim();
    headers.set(name, headers.has(name) ? `${headers.get(name)}, ${value}` : value);
  }

  #beginBody(status: number, legacy: boolean, headers: ReadonlyMap<string, string>): void {
    const length = status === 204 || status === 304 ? "0" : headers.get("content-length");
    const coding = headers.get("transfer-encoding")?.toLowerCase();
    if (coding !== undefined) {
      if (coding !== "chunked" || length !== undefined) throw notHttp("its length is ambiguous");
      this.#stage = "chunkSize";
    } else if (length !== undefined) {
      if (!/^\d{1,15}$/.test(length)) throw notHttp("its length is not a number");
      this.#bytesLeft = Number(length);
      this.#stage = this.#bytesLeft > 0 ? "sized" : "done";
    } else {
      this.#bytesLeft = Infinity;
      this.#stage = "untilClosed";
    }
    const last = legacy || this.endsWithConnection || /\bclose\b/i.test(headers.get("connection") ?? "");
    const seconds = /\btimeout=(\d+)/.exec(headers.get("keep-alive") ?? "")?.[1] ?? Infinity;
    this.#listener.onHead({
      status,
      retryAfter: headers.get("retry-after"),
      reusableMs: last ? 0 : Number(seconds) * 1000,
    });
  }
}

const NO_STATUS = "it has no status line";

function notHttp(cause: string): KubeError {
  return new KubeError("protocol", `the answer is not HTTP: ${cause}`);
}
