import { isIP } from "node:net";
import { createSecureContext, type SecureContext } from "node:tls";
import { assertAllowedHost, guardedLookup } from "./address.ts";
import { abortedError, asKubeError, codeOf, errorFromStatus, KubeError, messageOf } from "./errors.ts";
import { Connection, type Endpoint, type Limits } from "./http/connection.ts";
import { type Request, requestText } from "./http/request-text.ts";
import type { ResponseHead, ResponseListener } from "./http/response-reader.ts";
import type { ClusterConfig } from "./kubeconfig.ts";

export type Exchange = Omit<Request, "headers"> & Limits;

/** Takes the body of a successful response. Throwing ends the request with that error. */
export interface Receiver {
  opened(): void;
  /** The bytes are overwritten once this returns. */
  received(bytes: Buffer): void;
}

const MAX_IDLE_CONNECTIONS = 16;
const MAX_ERROR_BYTES = 64 * 1024;
const TLS_FIELDS = ["server", "skipTlsVerify", "tlsServerName", "ca", "cert", "key"] as const;

/** The kept-alive connections to one server under one TLS identity. */
export class Transport {
  readonly #config: ClusterConfig;
  readonly #endpoint: Endpoint;
  readonly #prefix: string;
  readonly #open = new Set<Connection>();
  /** The latest is used first, so that those opened for a burst fall idle and close. */
  #idle: Connection[] = [];
  #retired = false;

  constructor(config: ClusterConfig) {
    this.#config = config;
    const url = allowedUrl(config.server);
    const host = url.hostname.replace(/^\[|\]$/g, "");
    this.#prefix = url.pathname.replace(/\/+$/, "");
    this.#endpoint = {
      name: url.host,
      tls: {
        host,
        port: Number(url.port || 443),
        servername: config.tlsServerName || (isIP(host) ? undefined : host),
        lookup: guardedLookup,
        secureContext: secureContextOf(config),
        rejectUnauthorized: !config.skipTlsVerify,
      },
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
    for (const connection of this.#open) connection.close();
  }

  async send(exchange: Exchange, identity: ClusterConfig, receiver: Receiver): Promise<void> {
    for (let attempt = 0; ; attempt++) {
      if (exchange.signal?.aborted) throw abortedError();
      const listener = new StatusCheck(receiver);
      const reused = this.#takeIdle();
      const connection = reused ?? this.#connect();
      try {
        await connection.exchange(this.#textOf(exchange, identity), listener, exchange);
      } catch (caught) {
        connection.close();
        const error = asKubeError(caught, "protocol");
        // What broke one connection has probably broken its idle neighbours.
        if (error.kind === "address" || error.kind === "timeout") this.#closeIdle();
        // A server may close a kept-alive connection just as we use it. Only a read is safe to send again.
        const closedUnderUs = error.kind === "address" && reused && !connection.answered;
        if (closedUnderUs && exchange.method === "GET" && attempt === 0) continue;
        throw error;
      }
      this.#release(connection);
      return listener.throwIfRefused();
    }
  }

  #textOf({ method, path, body }: Exchange, { authorization, impersonate }: ClusterConfig): string {
    const headers = {
      host: this.#endpoint.name,
      accept: "application/json",
      "user-agent": "fleetmedic",
      authorization,
      "impersonate-user": impersonate,
    };
    return requestText({ method, path: this.#prefix + path, headers, body });
  }

  #connect(): Connection {
    const connection = new Connection(this.#endpoint, (closed) => {
      this.#open.delete(closed);
      this.#idle = this.#idle.filter((idle) => idle !== closed);
    });
    this.#open.add(connection);
    return connection;
  }

  #takeIdle(): Connection | undefined {
    const connection = this.#idle.pop();
    return connection?.closed ? this.#takeIdle() : connection;
  }

  #release(connection: Connection): void {
    if (this.#retired || this.#idle.length >= MAX_IDLE_CONNECTIONS) connection.close();
    else if (!connection.closed) this.#idle.push(connection);
  }

  #closeIdle(): void {
    for (const connection of this.#idle.splice(0)) connection.close();
  }
}

/** Passes a successful response on, and keeps any other to make an error of. */
class StatusCheck implements ResponseListener {
  readonly #receiver: Receiver;
  #refusal: { head: ResponseHead; body: Buffer } | null = null;

  constructor(receiver: Receiver) {
    this.#receiver = receiver;
  }

  onHead(head: ResponseHead): void {
    if (head.status < 300) this.#receiver.opened();
    else this.#refusal = { head, body: Buffer.alloc(0) };
  }

  onBody(bytes: Buffer): void {
    if (!this.#refusal) return this.#receiver.received(bytes);
    this.#refusal.body = Buffer.concat([this.#refusal.body, bytes]);
    if (this.#refusal.body.length > MAX_ERROR_BYTES) this.throwIfRefused();
  }

  throwIfRefused(): void {
    if (!this.#refusal) return;
    const { head, body } = this.#refusal;
    let status: unknown = null;
    try {
      status = JSON.parse(body.toString());
    } catch {
      // Not Kubernetes' own answer: the status code is all there is.
    }
    throw errorFromStatus(head.status, status, head.retryAfter);
  }
}

function allowedUrl(server: string): URL {
  try {
    const url = new URL(server);
    assertAllowedHost(url.hostname);
    return url;
  } catch (error) {
    throw new KubeError("address", messageOf(error), { retryable: false });
  }
}

function secureContextOf({ ca, cert, key }: ClusterConfig): SecureContext {
  try {
    return createSecureContext({ ca, cert, key });
  } catch (error) {
    throw new KubeError("kubeconfig", `the client certificate and key cannot be used (${codeOf(error)})`);
  }
}
