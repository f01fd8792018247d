import { setImmediate as nextTurn } from "node:timers/promises";
import type { Dispatcher } from "undici";
import { Deadline } from "./deadline.ts";
import { createDispatcher, type Route, type TlsOptions, trustOptions } from "./dispatcher.ts";
import {
  abortedError,
  asKubeError,
  codeOf,
  errorFromNetwork,
  errorFromStatus,
  isKubeError,
  KubeError,
} from "./errors.ts";
import type { ClusterConfig } from "./kubeconfig.ts";

export interface Exchange {
  method: string;
  /** With its query. */
  path: string;
  body: { type: string; text: string } | undefined;
  /** How long the server may stay silent, at any stage. */
  timeoutMs: number;
  signal?: AbortSignal;
}

/** Takes the body of a successful response. Throwing ends the request with that error. */
export interface BodyHandler {
  /** `date` is the response's header of that name. */
  opened(date?: string): void;
  received(bytes: Buffer): void;
}

const MAX_ERROR_BYTES = 64 * 1024;
const TLS_FIELDS = ["server", "skipTlsVerify", "tlsServerName", "proxyUrl", "ca", "cert", "key"] as const;

/** The kept-alive connections to one server under one TLS identity. */
export class Transport {
  readonly #config: ClusterConfig;
  readonly #route: Route;
  readonly #tls: TlsOptions;
  readonly #calls = new Set<Call>();
  #dispatcher: Dispatcher | null = null;
  #mayHaveIdleConnections = false;
  #retired = false;
  #closed = false;

  constructor(config: ClusterConfig, route: Route) {
    this.#config = config;
    this.#route = route;
    this.#tls = {
      servername: config.tlsServerName,
      ...identityOf(config),
      rejectUnauthorized: !config.skipTlsVerify,
    };
  }

  serves(config: ClusterConfig): boolean {
    return TLS_FIELDS.every((field) => config[field] === this.#config[field]);
  }

  /** Requests under way finish, and their connections close then. */
  retire(): void {
    this.#retired = true;
    this.#closeIdle();
  }

  close(): void {
    this.#closed = true;
    for (const call of this.#calls) call.cancel();
    this.#dispatcher?.destroy().catch(() => undefined);
  }

  async send(exchange: Exchange, identity: ClusterConfig, handler: BodyHandler): Promise<void> {
    if (exchange.signal?.aborted || this.#closed) throw abortedError();
    const mayBeReused = this.#mayHaveIdleConnections;
    const { url, proxy } = this.#route;
    const call = new Call(exchange, handler, proxy ? `${url.host} (through the proxy ${proxy.host})` : url.host);
    this.#dispatcher ??= createDispatcher(this.#route, this.#tls);
    this.#calls.add(call);
    this.#dispatcher.dispatch(this.#requestOf(exchange, identity), call);
    try {
      // undici frees a connection one turn after its response. A request sent sooner would open a second one.
      await call.ended.finally(nextTurn);
      this.#mayHaveIdleConnections = true;
    } catch (error) {
      if (!isKubeError(error, "address", "timeout") || error.status !== null) throw error;
      // What broke one connection has probably broken its idle neighbours.
      this.#closeIdle();
      // A server may close a kept-alive connection just as we use it. Only a read is safe to send again.
      if (error.kind !== "address" || !mayBeReused || call.answered || exchange.method !== "GET") throw error;
      await this.send(exchange, identity, handler);
    } finally {
      this.#calls.delete(call);
      if (this.#retired) this.#closeIdle();
    }
  }

  #requestOf({ method, path, body }: Exchange, identity: ClusterConfig): Dispatcher.DispatchOptions {
    const headers = {
      accept: "application/json",
      "user-agent": "fleetmedic",
      "content-type": body?.type,
      authorization: identity.authorization,
      ...identity.impersonation,
    };
    const { origin, pathname } = this.#route.url;
    return { origin, method, path: pathname.replace(/\/+$/, "") + path, headers, body: body?.text };
  }

  #closeIdle(): void {
    this.#dispatcher?.close().catch(() => undefined);
    this.#dispatcher = null;
    this.#mayHaveIdleConnections = false;
  }
}

/** One request. Passes a successful response on, and makes an error of any other. */
class Call implements Dispatcher.DispatchHandler {
  answered = false;
  readonly ended: Promise<void>;
  readonly #handler: BodyHandler;
  readonly #host: string;
  readonly #silence: Deadline;
  #controller: Dispatcher.DispatchController | null = null;
  #failure: KubeError | null = null;
  #refusal: { status: number; retryAfter: string | undefined; body: Buffer } | null = null;
  #settle: (failure: KubeError | null) => void = () => undefined;

  constructor({ timeoutMs, signal }: Exchange, handler: BodyHandler, host: string) {
    this.#handler = handler;
    this.#host = host;
    this.#silence = new Deadline(timeoutMs, () =>
      this.#fail(new KubeError("timeout", `${host} did not answer for ${Math.round(timeoutMs / 1000)} s`)),
    );
    const abort = (): void => this.cancel();
    signal?.addEventListener("abort", abort);
    this.ended = new Promise((resolve, reject) => {
      this.#settle = (failure) => {
        this.#silence.cancel();
        signal?.removeEventListener("abort", abort);
        if (failure) reject(failure);
        else resolve();
      };
    });
  }

  cancel(): void {
    this.#fail(abortedError());
  }

  /** Runs just before the request is written, so one that has failed while it waited to connect is never sent. */
  onRequestStart(controller: Dispatcher.DispatchController): void {
    this.#controller = controller;
    if (this.#failure) controller.abort(this.#failure);
  }

  onResponseStart(_: unknown, status: number, headers: Record<string, string | string[] | undefined>): void {
    if (status < 200) return;
    this.answered = true;
    if (status < 300) this.#pass(() => this.#handler.opened(headers.date?.toString()));
    else this.#refusal = { status, retryAfter: headers["retry-after"]?.toString(), body: Buffer.alloc(0) };
  }

  onResponseData(_: unknown, bytes: Buffer): void {
    if (!this.#refusal) return this.#pass(() => this.#handler.received(bytes));
    this.#refusal.body = Buffer.concat([this.#refusal.body, bytes]);
    const error = this.#refusal.body.length > MAX_ERROR_BYTES && this.#refusalError();
    if (error) this.#fail(error);
  }

  onResponseEnd(): void {
    this.#settle(this.#refusalError());
  }

  onResponseError(_: unknown, error: Error): void {
    this.#settle(errorFromNetwork(error, this.#host));
  }

  #pass(deliver: () => void): void {
    this.#silence.extend();
    try {
      if (!this.#failure) deliver();
    } catch (error) {
      this.#fail(asKubeError(error, "protocol"));
    }
  }

  #fail(error: KubeError): void {
    this.#failure ??= error;
    this.#settle(error);
    this.#controller?.abort(error);
  }

  #refusalError(): KubeError | null {
    if (!this.#refusal) return null;
    const { status, retryAfter, body } = this.#refusal;
    let said: unknown = null;
    try {
      said = JSON.parse(body.toString());
    } catch {
      // Not Kubernetes' own answer: the status code is all there is.
    }
    return errorFromStatus(status, said, retryAfter);
  }
}

function identityOf(config: ClusterConfig): TlsOptions {
  try {
    return trustOptions(config);
  } catch (error) {
    throw new KubeError("kubeconfig", `the client certificate and key cannot be used (${codeOf(error)})`);
  }
}
