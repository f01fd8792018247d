import { z } from "zod";
import { findCondition } from "../../core/judge/match.ts";
import type { KubeClient } from "../../kube/client.ts";
import { isKubeError } from "../../kube/errors.ts";
import { digList, digText } from "../objects/fields.ts";
import type { NodeObject } from "../objects/node.ts";
import { KURED } from "../objects/updaters.ts";
import { collectionPath, DAEMON_SETS } from "../resource.ts";

const LOCK_ANNOTATION = "weave.works/kured-node-lock";
const TIMEOUT_MS = 5000;

const holder = z.object({ nodeID: z.string() });
/** The second form is that of `--concurrency` above 1. */
const lockSchema = z.union([
  holder.transform((one) => [one]),
  z.object({ locks: z.array(holder) }).transform(({ locks }) => locks),
]);

/** The names of the Nodes that hold the lock, in whichever namespace kured runs. None without the right to look. */
export async function readKuredLock(client: KubeClient): Promise<string[]> {
  const options = { query: { fieldSelector: `metadata.name=${KURED}` }, signal: AbortSignal.timeout(TIMEOUT_MS) };
  const list = await client.get(collectionPath(DAEMON_SETS, null), options).catch((error: unknown) => {
    if (isKubeError(error, "permission") || isKubeError(error, "notFound")) return null;
    throw error;
  });
  return digList(list, "items").flatMap((item) => holdersIn(digText(item, "metadata", "annotations", LOCK_ANNOTATION)));
}

function holdersIn(text: string | null): string[] {
  try {
    return lockSchema.parse(JSON.parse(text ?? "")).map(({ nodeID }) => nodeID);
  } catch {
    // There is no lock, or a person has taken it by hand to stop kured.
    return [];
  }
}

export interface KuredLockOptions {
  read(): Promise<string[]>;
  /** With the Nodes that have taken or lost the lock. */
  onAnswer(nodeNames: string[]): void;
}

/**
 * By default kured marks a Node only with a cordon, and names it in a lock on its own DaemonSet. It takes the lock
 * before it cordons, so the lock is read when a Node is found cordoned, and again when such a Node's Ready changes.
 */
export class KuredLock {
  /** For each cordoned Node, the state that it was in when the lock was asked for. */
  readonly #asked = new Map<string, string>();
  #holders: string[] = [];
  #reading: Promise<void> | null = null;
  #wanted = false;
  #failed = false;

  constructor(private readonly options: KuredLockOptions) {}

  get pending(): boolean {
    return this.#reading !== null;
  }

  describe(node: NodeObject): NodeObject {
    const { name, uid, facts } = node;
    if (!facts.unschedulable || facts.updater !== undefined) {
      this.#asked.delete(name);
      return node;
    }
    const state = `${uid} ${findCondition(facts.conditions, "Ready")?.status}`;
    if (this.#asked.get(name) !== state) {
      this.#asked.set(name, state);
      this.#ask();
    }
    return this.#holders.includes(name) ? { ...node, facts: { ...facts, updater: KURED } } : node;
  }

  /** A read that failed is made again first, since a write may rest on it. */
  async answered(): Promise<void> {
    if (this.#failed && !this.pending) this.#ask();
    await this.#reading;
  }

  /** Forgets the Nodes that are gone. A Node that was cordoned before kured came to it gives no sign of the release. */
  sweep(nodes: readonly NodeObject[]): void {
    if (this.#asked.size + this.#holders.length === 0) return;
    const present = new Set(nodes.map(({ name }) => name));
    for (const name of this.#asked.keys()) if (!present.has(name)) this.#asked.delete(name);
    if (this.#failed || this.#holders.length > 0) this.#ask();
  }

  #ask(): void {
    this.#wanted = true;
    this.#reading ??= this.#read();
  }

  async #read(): Promise<void> {
    const before = this.#holders;
    // Nodes that are found in one turn share one read.
    await Promise.resolve();
    while (this.#wanted) {
      this.#wanted = false;
      const holders = await this.options.read().catch(() => null);
      this.#failed = holders === null;
      this.#holders = holders ?? this.#holders;
    }
    this.#reading = null;
    const after = this.#holders;
    this.options.onAnswer([...before, ...after].filter((name) => before.includes(name) !== after.includes(name)));
  }
}
