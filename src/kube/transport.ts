import type { ClientRequest, IncomingMessage, OutgoingHttpHeaders } from "node:http";
import { Agent, request as httpsRequest } from "node:https";
import { createSecureContext, type SecureContext } from "node:tls";
import { assertAllowedHost, guardedLookup } from "./address.ts";
import { Deadline } from "./deadline.ts";
import {
  abortedError,
  asKubeError,
  codeOf,
  errorFromNetwork,
  errorFromStatus,
  KubeError,
  messageOf,
} from "./errors.ts";
import type { ClusterConfig } from "./kubeconfig.ts";

export interface Exchange {
  method: string;
  /** With its query. */
  path: string;
  body?: { type: string; text: string };
  /** How long the server may stay silent, at any stage. */
  timeoutMs: number;
  signal?: AbortSignal;
}

/** Takes the body of a successful response. Throwing ends the request with that error. */
export interface Receiver {
  opened(): void;
  received(chunk: Buffer): void;
}

const IDLE_CONNECTION_MS = 30_000;
const MAX_ERROR_BYTES = 64 * 1024;
const TLS_FIELDS = ["server", "skipTlsVerify", "tlsServerName", "ca", "cert", "key"] as const;

/** The kept-alive connections to one server under one TLS identity. */
export class Transport {
  readonly #config: ClusterConfig;
  readonly #url: URL;
  readonly #prefix: string;
  readonly #agent: Agent;

  constructor(config: ClusterConfig) {
    this.#config = config;
    try {
      this.#url = new URL(config.server);
      assertAllowedHost(this.#url.hostname);
    } catch (error) {
      throw new KubeError("address", messageOf(error), { retryable: false });
    }
    this.#prefix = this.#url.pathname.replace(/\/+$/, "");
    this.#agent = new Agent({
      keepAlive: true,
      maxFreeSockets: 16,
      timeout: IDLE_CONNECTION_MS,
      // A resumed session would skip the check of the server's certificate, and each holds a copy of it.
      maxCachedSessions: 0,
      lookup: guardedLookup,
      secureContext: secureContextOf(config),
      rejectUnauthorized: !config.skipTlsVerify,
      ...(config.tlsServerName ? { servername: config.tlsServerName } : {}),
    });
  }

  serves(config: ClusterConfig): boolean {
    return TLS_FIELDS.every((field) => config[field] === this.#config[field]);
  }

  /** Requests under way finish, and their connections close then. */
  retire(): void {
    this.#agent.keepSocketAlive = () => false;
    this.#closeIdle();
  }

  close(): void {
    this.#agent.destroy();
  }

  async send(exchange: Exchange, identity: ClusterConfig, receiver: Receiver): Promise<void> {
    for (let attempt = 0; ; attempt++) {
      if (exchange.signal?.aborted) throw abortedError();
      const request = this.#open(exchange, identity);
      let answered = false;
      request.once("response", () => {
        answered = true;
      });
      try {
        return await complete(request, exchange, receiver, this.#url.host);
      } catch (caught) {
        const error = asKubeError(caught, "protocol");
        // What broke one connection has probably broken its idle neighbours.
        if (error.kind === "address" || error.kind === "timeout") this.#closeIdle();
        // A server may close a kept-alive connection just as we use it. Only a read is safe to send again.
        const closedUnderUs = error.kind === "address" && request.reusedSocket && !answered;
        if (!closedUnderUs || exchange.method !== "GET" || attempt > 0) throw error;
      }
    }
  }

  #open({ method, path, body }: Exchange, identity: ClusterConfig): ClientRequest {
    const headers: OutgoingHttpHeaders = { accept: "application/json", "user-agent": "fleetmedic" };
    if (identity.authorization) headers.authorization = identity.authorization;
    if (identity.impersonate) headers["impersonate-user"] = identity.impersonate;
    if (body) {
      headers["content-type"] = body.type;
      headers["content-length"] = Buffer.byteLength(body.text);
    }
    const host = this.#url.hostname.replace(/^\[|\]$/g, "");
    const port = this.#url.port || 443;
    try {
      return httpsRequest({ agent: this.#agent, host, port, method, path: this.#prefix + path, headers });
    } catch (error) {
      throw new KubeError("invalid", `the request cannot be sent (${codeOf(error)})`);
    }
  }

  #closeIdle(): void {
    for (const socket of Object.values(this.#agent.freeSockets).flat()) socket?.destroy();
  }
}

function secureContextOf({ ca, cert, key }: ClusterConfig): SecureContext {
  try {
    return createSecureContext({ ca, cert, key });
  } catch (error) {
    throw new KubeError("kubeconfig", `the client certificate and key cannot be used (${codeOf(error)})`);
  }
}

function complete(request: ClientRequest, exchange: Exchange, receiver: Receiver, host: string): Promise<void> {
  const { signal, timeoutMs } = exchange;
  return new Promise((resolve, reject) => {
    let settled = false;
    const settle = (error?: unknown): void => {
      if (settled) return;
      settled = true;
      silence.cancel();
      signal?.removeEventListener("abort", abort);
      if (error === undefined) return resolve();
      // A connection whose answer was read to the end is back in the pool by now, and stays open.
      request.destroy();
      reject(asKubeError(error, "protocol"));
    };
    const abort = (): void => settle(abortedError());
    const broken = (error: Error): void => settle(errorFromNetwork(error, host));
    const silence = new Deadline(timeoutMs, () =>
      settle(new KubeError("timeout", `${host} did not answer for ${Math.round(timeoutMs / 1000)} s`)),
    );
    const deliver = (chunk?: Buffer): void => {
      if (settled) return;
      silence.extend();
      try {
        if (chunk) receiver.received(chunk);
        else receiver.opened();
      } catch (error) {
        settle(error);
      }
    };
    signal?.addEventListener("abort", abort);
    request.on("error", broken).on("response", (response) => {
      response.on("error", broken);
      if ((response.statusCode ?? 0) >= 300) return readRefusal(response, settle);
      response.on("data", deliver).on("end", settle);
      deliver();
    });
    request.end(exchange.body?.text);
  });
}

function readRefusal(response: IncomingMessage, done: (error: KubeError) => void): void {
  const chunks: Buffer[] = [];
  let size = 0;
  const finish = (): void => {
    let body: unknown = null;
    try {
      body = JSON.parse(Buffer.concat(chunks).toString());
    } catch {
      // Not Kubernetes' own answer: the status code is all there is.
    }
    done(errorFromStatus(response.statusCode ?? 0, body, response.headers["retry-after"]));
  };
  response.on("end", finish).on("data", (chunk: Buffer) => {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_ERROR_BYTES) finish();
  });
}
