import type { TcpSocketConnectOpts } from "node:net";
import { type ConnectionOptions, connect, type TLSSocket } from "node:tls";
import { Deadline } from "../deadline.ts";
import { abortedError, asKubeError, errorFromNetwork, KubeError } from "../errors.ts";
import { type ResponseHead, type ResponseListener, ResponseReader } from "./response-reader.ts";
import { keepInputBufferSmall } from "./small-buffer.ts";

export interface Endpoint {
  /** Host and port, as messages name it. */
  name: string;
  tls: ConnectionOptions;
}

export interface Limits {
  /** How long the server may stay silent, at any stage. */
  timeoutMs: number;
  signal?: AbortSignal;
}

interface Call {
  reader: ResponseReader;
  listener: ResponseListener;
  silence: Deadline;
  signal: AbortSignal | undefined;
  resolve(): void;
  reject(error: KubeError): void;
}

/** Every connection reads into this, and is done with it before the next one reads. TLS yields no more at a time. */
const inbox = Buffer.allocUnsafeSlow(16 * 1024);
const LONGEST_IDLE_MS = 30_000;
/** We close first, since a write sent as the server closes would fail with its outcome unknown. */
const IDLE_MARGIN_MS = 1000;
/** Node gives up on an address for a name's next after 250 ms: too soon for a distant server, or a busy process. */
const ADDRESS_PATIENCE_MS = 2000;

/**
 * One TLS connection that carries one HTTP/1.1 exchange after another. Node's own client takes over three times the
 * CPU for a fleet's watches, and undici twice: both build streams for each request and a buffer for each read.
 */
export class Connection implements ResponseListener {
  /** Whether the present exchange has had a response's head. */
  answered = false;
  readonly #name: string;
  readonly #socket: TLSSocket;
  readonly #abort = (): void => this.close();
  #unsent: string | null = "";
  #call: Call | null = null;
  #reusableMs = 0;
  #idleTimer: NodeJS.Timeout | undefined;

  constructor({ name, tls }: Endpoint, onClosed: (connection: Connection) => void) {
    this.#name = name;
    const options: ConnectionOptions & Partial<TcpSocketConnectOpts> = {
      ...tls,
      autoSelectFamilyAttemptTimeout: ADDRESS_PATIENCE_MS,
      onread: { buffer: inbox, callback: (length) => this.#receive(inbox.subarray(0, length)) },
    };
    this.#socket = connect(options, () => {
      // Not before: a request holds credentials, and only now has the server's certificate been checked.
      this.#socket.setNoDelay().write(this.#unsent ?? "");
      this.#unsent = null;
    })
      .on("error", (error: Error) => this.#fail(errorFromNetwork(error, name)))
      .on("end", () => this.#ended())
      .on("close", () => {
        this.#ended();
        onClosed(this);
      });
    keepInputBufferSmall(this.#socket);
  }

  get closed(): boolean {
    return this.#socket.destroyed;
  }

  /** Resolves once the whole response is read. Any failure closes the connection, as does a listener that throws. */
  exchange(request: string, listener: ResponseListener, { timeoutMs, signal }: Limits): Promise<void> {
    clearTimeout(this.#idleTimer);
    this.answered = false;
    this.#socket.ref();
    return new Promise((resolve, reject) => {
      const silence = new Deadline(timeoutMs, () =>
        this.#fail(new KubeError("timeout", `${this.#name} did not answer for ${Math.round(timeoutMs / 1000)} s`)),
      );
      this.#call = { reader: new ResponseReader(this), listener, silence, signal, resolve, reject };
      signal?.addEventListener("abort", this.#abort);
      if (this.#unsent === null) this.#socket.write(request);
      else this.#unsent = request;
    });
  }

  close(): void {
    this.#fail(abortedError());
  }

  onHead(head: ResponseHead): void {
    this.answered = true;
    this.#reusableMs = Math.min(head.reusableMs - IDLE_MARGIN_MS, LONGEST_IDLE_MS);
    this.#call?.silence.extend();
    this.#call?.listener.onHead(head);
  }

  onBody(bytes: Buffer): void {
    this.#call?.silence.extend();
    this.#call?.listener.onBody(bytes);
  }

  #receive(bytes: Buffer): true {
    const call = this.#call;
    try {
      const used = call?.reader.push(bytes) ?? 0;
      if (call?.reader.done) this.#takeCall()?.resolve();
      // Bytes that answer no request would be taken for the answer to the next.
      if (used < bytes.length || (call?.reader.done && this.#reusableMs <= 0)) this.close();
      else if (call?.reader.done && !this.closed) this.#rest();
    } catch (error) {
      this.#fail(asKubeError(error, "protocol"));
    }
    return true;
  }

  #rest(): void {
    this.#socket.unref();
    this.#idleTimer = setTimeout(this.#abort, this.#reusableMs).unref();
  }

  #ended(): void {
    if (this.#call?.reader.endsWithConnection) this.#takeCall()?.resolve();
    this.#fail(new KubeError("address", `cannot reach ${this.#name}: the connection was reset`));
  }

  #fail(error: KubeError): void {
    clearTimeout(this.#idleTimer);
    this.#socket.destroy();
    this.#takeCall()?.reject(error);
  }

  #takeCall(): Call | null {
    const call = this.#call;
    this.#call = null;
    call?.silence.cancel();
    call?.signal?.removeEventListener("abort", this.#abort);
    return call;
  }
}
