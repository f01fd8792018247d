import { performance } from "node:perf_hooks";
import { isDeepStrictEqual } from "node:util";
import { runCredentialCommand } from "./credential-command.ts";
import { abortedError, asKubeError } from "./errors.ts";
import type { ClusterConfig } from "./kubeconfig.ts";
import { Transport } from "./transport.ts";

export type LoadConfig = () => ClusterConfig | Promise<ClusterConfig>;

/** Credentials ready to send, and the connections to send them on. */
export interface Session {
  config: ClusterConfig;
  transport: Transport;
  renewAt: number;
}

const MAX_RELOAD_PAUSE_MS = 30_000;

/** Keeps a client's session, and replaces it when its credentials expire or stop working. */
export class SessionKeeper {
  readonly #load: LoadConfig;
  #current: Session | null = null;
  #loading: Promise<Session> | null = null;
  #closed = false;
  #reloadPauseMs = 0;
  #reloadedAt = 0;
  readonly #retired = new Set<WeakRef<Transport>>();

  constructor(load: LoadConfig) {
    this.#load = load;
  }

  get(): Session | Promise<Session> {
    if (this.#closed) throw abortedError();
    return this.#current && this.#current.renewAt > Date.now() ? this.#current : this.#reload();
  }

  /** Whether there are other credentials to try than the ones that failed. */
  async replace(failed: Session | null = this.#current): Promise<boolean> {
    return (failed === this.#current ? await this.#reload() : this.#current) !== failed;
  }

  /** As `replace`, but ever more rarely: each reload for a cluster that stays down is a read of its Secret. */
  async replaceUnreachable(failed: Session): Promise<boolean> {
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

  #reload(): Promise<Session> {
    this.#loading ??= this.#open()
      .catch((error: unknown) => {
        throw asKubeError(error, "kubeconfig");
      })
      .finally(() => {
        this.#loading = null;
      });
    return this.#loading;
  }

  async #open(): Promise<Session> {
    const { config, renewAt } = await withCredential(await this.#load());
    if (this.#closed) throw abortedError();
    const old = this.#current;
    if (old && isDeepStrictEqual(old.config, config)) {
      old.renewAt = renewAt;
      return old;
    }
    const transport = old?.transport.serves(config) ? old.transport : new Transport(config);
    if (old && transport !== old.transport) this.#retire(old.transport);
    this.#current = { config, transport, renewAt };
    return this.#current;
  }

  // Weakly, because only a request still under way needs closing, and that keeps its transport alive.
  #retire(transport: Transport): void {
    transport.retire();
    for (const retired of this.#retired) if (!retired.deref()) this.#retired.delete(retired);
    this.#retired.add(new WeakRef(transport));
  }
}

async function withCredential(config: ClusterConfig): Promise<Omit<Session, "transport">> {
  if (!config.command) return { config, renewAt: Infinity };
  const { renewAt, ...credential } = await runCredentialCommand(config.command, {
    server: config.server,
    "certificate-authority-data": config.ca && Buffer.from(config.ca).toString("base64"),
  });
  return { config: { ...config, ...credential }, renewAt };
}
