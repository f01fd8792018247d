import { setMaxListeners } from "node:events";
import { performance } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { ByteStore } from "./byte-store.ts";
import { abortedError, isKubeError, KubeError } from "./errors.ts";
import { Pacer } from "./pacer.ts";
import { type ServerClock, serverClockOf } from "./server-clock.ts";
import { type LoadConfig, type ClientSession, SessionKeeper } from "./session.ts";
import type { Exchange, BodyHandler } from "./transport.ts";

export interface RequestOptions {
  query?: Readonly<Record<string, string | undefined>>;
  signal?: AbortSignal;
  /** How long the server may stay silent. */
  timeoutMs?: number;
  /** `false`: a 429 or 5xx is reported at once, although the server asks for the request to be sent again. */
  retry?: boolean;
}

const PATCH_TYPES = {
  merge: "application/merge-patch+json",
  json: "application/json-patch+json",
  strategic: "application/strategic-merge-patch+json",
  apply: "application/apply-patch+yaml",
};
export type PatchType = keyof typeof PATCH_TYPES;

const JSON_TYPE = "application/json";
const DEFAULT_TIMEOUT_MS = 10_000;
/** Admission webhooks may take 30 s, and an API server gives up on a write after 34 s. */
const WRITE_TIMEOUT_MS = 40_000;
/** As in client-go. */
const MAX_RETRIES = 10;
/** A server that asks for longer is reported, so that nobody waits without knowing why. */
const MAX_RETRY_WAIT_MS = 20_000;
const MAX_BODY_MIB = 64;
/** A server that drips its answer is never silent, so the whole answer has a limit too: this many timeouts. */
const TIMEOUTS_PER_ANSWER = 12;

/** Talks to one API server. Throws nothing but KubeError, and follows no redirect. */
export class KubeClient {
  /** As of its last answer. Null until one has come with a date. */
  serverClock: ServerClock | null = null;
  readonly #sessions: SessionKeeper;
  readonly #timeoutMs: number;
  readonly #onClock: ((clock: ServerClock) => void) | undefined;
  // A burst would otherwise open one TLS connection for each request.
  readonly #pacer = new Pacer({ slots: 16, idleMs: 500, holdMs: 2000 });

  /** `load` runs at first use, and again when the server refuses the credentials or cannot be reached. */
  constructor(load: LoadConfig, options: { timeoutMs?: number; onClock?: (clock: ServerClock) => void } = {}) {
    this.#onClock = options.onClock;
    this.#sessions = new SessionKeeper(load);
    this.#timeoutMs = options.timeoutMs ?? DEFAULT_TIMEOUT_MS;
  }

  get(path: string, options?: RequestOptions): Promise<unknown> {
    return this.#request("GET", path, undefined, options);
  }

  /** Null only if Kubernetes itself says that there is no such object. */
  async find(path: string, options?: RequestOptions): Promise<unknown> {
    try {
      return await this.get(path, options);
    } catch (error) {
      throwUnlessAbsent(error, path);
      return null;
    }
  }

  create(path: string, body: object, options?: RequestOptions): Promise<unknown> {
    return this.#request("POST", path, { type: JSON_TYPE, text: JSON.stringify(body) }, options);
  }

  patch(path: string, type: PatchType, body: object, options?: RequestOptions): Promise<unknown> {
    return this.#request("PATCH", path, { type: PATCH_TYPES[type], text: JSON.stringify(body) }, options);
  }

  delete(path: string, body: object = {}, options?: RequestOptions): Promise<unknown> {
    return this.#request("DELETE", path, { type: JSON_TYPE, text: JSON.stringify(body) }, options);
  }

  /** False only if Kubernetes itself says that there is no such object. */
  async deleteIfPresent(path: string, body: object, options?: RequestOptions): Promise<boolean> {
    try {
      await this.delete(path, body, options);
      return true;
    } catch (error) {
      throwUnlessAbsent(error, path);
      return false;
    }
  }

  /** Hands over the answer as it arrives, and resolves when the server ends it. */
  stream(path: string, handler: BodyHandler, options: RequestOptions = {}): Promise<void> {
    return this.#send(this.#exchange("GET", path, undefined, options), handler);
  }

  /** Loads the credentials again, and says whether they changed. */
  refresh(): Promise<boolean> {
    return this.#sessions.replace();
  }

  close(): void {
    this.#sessions.close();
  }

  #exchange(method: string, path: string, body: Exchange["body"], options: RequestOptions): Exchange {
    const { query = {}, signal, timeoutMs = method === "GET" ? this.#timeoutMs : WRITE_TIMEOUT_MS } = options;
    const search = new URLSearchParams();
    for (const [name, value] of Object.entries(query)) if (value !== undefined) search.set(name, value);
    return { method, path: search.size > 0 ? `${path}?${search.toString()}` : path, body, signal, timeoutMs };
  }

  async #request(method: string, path: string, body: Exchange["body"], options: RequestOptions = {}): Promise<unknown> {
    const exchange = this.#exchange(method, path, body, options);
    const answer = new JsonBody(exchange.timeoutMs * TIMEOUTS_PER_ANSWER);
    // Any number of requests may share one signal, and each removes its listeners when it ends.
    if (options.signal) setMaxListeners(Infinity, options.signal);
    const release = await this.#pacer.enter(options.signal);
    try {
      await this.#send(exchange, answer, options.retry === false ? 0 : MAX_RETRIES);
    } finally {
      release();
    }
    return answer.parse();
  }

  /** Like client-go, it sends a request again, writes too, after the wait that a 429 or 5xx asks for. */
  async #send(exchange: Exchange, handler: BodyHandler, maxRetries = MAX_RETRIES): Promise<void> {
    let waitedMs = 0;
    let opened = false;
    const sentAt = performance.now();
    const watched: BodyHandler = {
      opened: (date) => {
        opened = true;
        const clock = serverClockOf(date, sentAt);
        this.serverClock = clock ?? this.serverClock;
        if (clock) this.#onClock?.(clock);
        this.#sessions.reached();
        handler.opened();
      },
      received: (chunk) => handler.received(chunk),
    };
    for (let retries = 0; ; retries++) {
      try {
        return await this.#sendWithReload(exchange, watched, () => opened);
      } catch (error) {
        if (opened || !isKubeError(error, "throttled", "server") || error.retryAfterMs === null) throw error;
        waitedMs += error.retryAfterMs;
        if (retries === maxRetries || waitedMs > MAX_RETRY_WAIT_MS) throw error;
        await sleep(error.retryAfterMs, null, { signal: exchange.signal, ref: false }).catch(() => {
          throw abortedError();
        });
      }
    }
  }

  async #sendWithReload(exchange: Exchange, handler: BodyHandler, isOpened: () => boolean): Promise<void> {
    const attempt = (session: ClientSession): Promise<void> =>
      session.transport.send(exchange, session.config, handler);
    const session = await unlessAborted(this.#sessions.get(), exchange.signal);
    try {
      await attempt(session);
    } catch (error) {
      if (isOpened() || !(await unlessAborted(this.#mayRetry(error, session, exchange), exchange.signal))) throw error;
      await attempt(await unlessAborted(this.#sessions.get(), exchange.signal));
    }
  }

  // If the reload fails too, the first error is the one that says what is wrong with this cluster.
  async #mayRetry(failure: unknown, session: ClientSession, { method }: Exchange): Promise<boolean> {
    if (isKubeError(failure, "credentials")) return this.#sessions.replaceRefused(session).catch(() => false);
    if (!isKubeError(failure, "address", "timeout", "certificate")) return false;
    // A write that got no answer may have been carried out.
    return (await this.#sessions.replaceUnreachable(session).catch(() => false)) && method === "GET";
  }
}

class JsonBody implements BodyHandler {
  readonly #limitMs: number;
  readonly #body = new ByteStore();
  #dueAt = Infinity;

  constructor(limitMs: number) {
    this.#limitMs = limitMs;
  }

  opened(): void {
    this.#dueAt = performance.now() + this.#limitMs;
  }

  received(bytes: Buffer): void {
    if (this.#body.size + bytes.length > MAX_BODY_MIB * 2 ** 20)
      throw new KubeError("tooLarge", `the answer is over ${MAX_BODY_MIB} MiB`);
    if (performance.now() > this.#dueAt) throw new KubeError("timeout", "the answer arrives too slowly");
    this.#body.append(bytes);
  }

  parse(): unknown {
    try {
      return this.#body.take((bytes): unknown => JSON.parse(bytes.toString()));
    } catch {
      throw new KubeError("protocol", "the answer is not JSON: this may not be a Kubernetes API server");
    }
  }
}

/** Kubernetes names the object that it misses. A 404 from a proxy, or about anything else, is no deletion. */
export function throwUnlessAbsent(error: unknown, path: string): void {
  if (!isKubeError(error, "notFound")) throw error;
  const name = decodeURIComponent(path.slice(path.lastIndexOf("/") + 1));
  if (error.reason === "NotFound" && error.objectName === name) return;
  throw new KubeError("protocol", `${error.message}, which does not say that ${name} is gone`, { status: 404 });
}

function unlessAborted<T>(value: T | Promise<T>, signal: AbortSignal | undefined): T | Promise<T> {
  if (!signal || !(value instanceof Promise)) return value;
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(abortedError());
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    void value.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
