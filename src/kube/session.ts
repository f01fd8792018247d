import { performance } from "node:perf_hooks";
import { isDeepStrictEqual } from "node:util";
import { type Credential, runCredentialCommand } from "./credential-command.ts";
import { routeTo } from "./dispatcher.ts";
import { abortedError, asKubeError, KubeError, messageOf } from "./errors.ts";
import type { ClusterConfig } from "./kubeconfig.ts";
import { oidcCredential } from "./oidc-credential.ts";
import { Transport } from "./transport.ts";

export type LoadConfig = () => ClusterConfig | Promise<ClusterConfig>;

/** Credentials ready to send, and the connections to send them on. */
export interface ClientSession {
  /** As it was loaded, before any credential was fetched for it. */
  loaded: ClusterConfig;
  config: ClusterConfig;
  transport: Transport;
  renewAt: number;
}

const MAX_RELOAD_PAUSE_MS = 30_000;

/** Keeps a client's session, and replaces it when its credentials expire or stop working. */
export class SessionKeeper {
  readonly #load: LoadConfig;
  #current: ClientSession | null = null;
  #loading: Promise<ClientSession> | null = null;
  #refused: ClientSession | null = null;
  #closed = false;
  #reloadPauseMs = 0;
  #reloadedAt = 0;
  readonly #retired = new Set<WeakRef<Transport>>();

  constructor(load: LoadConfig) {
    this.#load = load;
  }

  get(): ClientSession | Promise<ClientSession> {
    if (this.#closed) throw abortedError();
    return this.#current && this.#current.renewAt > Date.now() ? this.#current : this.#reload();
  }

  /** Whether there are other credentials to try than the ones that failed. */
  async replace(failed: ClientSession | null = this.#current): Promise<boolean> {
    return (failed === this.#current ? await this.#reload() : this.#current) !== failed;
  }

  /** As `replace`, and a fetched credential is fetched again although it has not expired. */
  replaceRefused(failed: ClientSession): Promise<boolean> {
    if (failed === this.#current) this.#refused = failed;
    return this.replace(failed);
  }

  /** As `replace`, but ever more rarely: each reload for a cluster that stays down is a read of its Secret. */
  async replaceUnreachable(failed: ClientSession): Promise<boolean> {
    if (failed === this.#current && !this.#loading) {
      if (performance.now() - this.#reloadedAt < this.#reloadPauseMs) return false;
      this.#reloadedAt = performance.now();
      this.#reloadPauseMs = Math.min(this.#reloadPauseMs * 2 + 500, MAX_RELOAD_PAUSE_MS);
    }
    return this.replace(failed);
  }

  reached(): void {
    this.#reloadPauseMs = 0;
  }

  close(): void {
    this.#closed = true;
    this.#current?.transport.close();
    for (const retired of this.#retired) retired.deref()?.close();
  }

  #reload(): Promise<ClientSession> {
    this.#loading ??= this.#open()
      .catch((error: unknown) => {
        throw asKubeError(error, "kubeconfig");
      })
      .finally(() => {
        this.#loading = null;
      });
    return this.#loading;
  }

  async #open(): Promise<ClientSession> {
    const loaded = await this.#load();
    const old = this.#current;
    const refused = this.#refused?.config;
    if (old && !refused && old.renewAt > Date.now() && isDeepStrictEqual(old.loaded, loaded)) return old;
    const { renewAt, ...credential } = await fetchCredential(loaded, refused?.authorization);
    // Most kubeconfigs hold their credential, and are then kept once.
    const config = Object.keys(credential).length > 0 ? { ...loaded, ...credential } : loaded;
    const transport = old?.transport.serves(config) ? old.transport : await openTransport(config);
    if (this.#closed) throw abortedError();
    this.#refused = null;
    if (old && isDeepStrictEqual(old.config, config)) {
      old.renewAt = renewAt;
      return old;
    }
    if (old && transport !== old.transport) this.#retire(old.transport);
    this.#current = { loaded, config, transport, renewAt };
    return this.#current;
  }

  // Weakly, because only a request still under way needs closing, and that keeps its transport alive.
  #retire(transport: Transport): void {
    transport.retire();
    for (const retired of this.#retired) if (!retired.deref()) this.#retired.delete(retired);
    this.#retired.add(new WeakRef(transport));
  }
}

async function fetchCredential(config: ClusterConfig, refused: string | undefined): Promise<Credential> {
  if (config.oidc) return oidcCredential(config.oidc, refused);
  if (!config.command) return { renewAt: Infinity };
  return runCredentialCommand(config.command, {
    server: config.server,
    "tls-server-name": config.tlsServerName,
    "insecure-skip-tls-verify": config.skipTlsVerify || undefined,
    "certificate-authority-data": config.ca && Buffer.from(config.ca).toString("base64"),
    "proxy-url": config.proxyUrl,
    config: config.commandConfig,
  });
}

async function openTransport(config: ClusterConfig): Promise<Transport> {
  const route = await routeTo(new URL(config.server), config.proxyUrl).catch((error: unknown) => {
    throw new KubeError("address", messageOf(error), { retryable: false });
  });
  return new Transport(config, route);
}
