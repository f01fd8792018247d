import type { Instant } from "../../core/model/basics.ts";
import { type MachineEntry, sharesProviderId } from "../objects/join.ts";
import type { NodeObject } from "../objects/node.ts";

/** How long a new Node may wait for a Machine to name it. */
const JOINING_MS = 10 * 60_000;
/** How long a Node may outlast its Machine before it is shown by itself. */
const LEAVING_MS = 5 * 60_000;

/** A cluster's Machines, and the Nodes that they name. */
export class Claims {
  readonly #entries = new Map<string, MachineEntry>();
  readonly #byNode = new Map<string, readonly string[]>();
  readonly #nodeless = new Map<string, MachineEntry>();
  /** In order of release. */
  readonly #releasedAt = new Map<string, Instant>();

  get(uid: string): MachineEntry | undefined {
    return this.#entries.get(uid);
  }

  uids(): string[] {
    return [...this.#entries.keys()];
  }

  claimants(nodeName: string): readonly string[] {
    return this.#byNode.get(nodeName) ?? [];
  }

  entriesNaming(nodeName: string): MachineEntry[] {
    return this.claimants(nodeName).flatMap((uid) => this.#entries.get(uid) ?? []);
  }

  set(entry: MachineEntry, now: Instant): void {
    const { uid, nodeName } = entry.facts;
    if (this.#entries.get(uid)?.facts.nodeName !== nodeName) this.delete(uid, now);
    this.#entries.set(uid, entry);
    if (nodeName === null) this.#nodeless.set(uid, entry);
    else if (!this.claimants(nodeName).includes(uid)) this.#byNode.set(nodeName, this.claimants(nodeName).concat(uid));
  }

  delete(uid: string, now: Instant): void {
    const nodeName = this.#entries.get(uid)?.facts.nodeName;
    this.#entries.delete(uid);
    this.#nodeless.delete(uid);
    if (!nodeName) return;
    const others = this.claimants(nodeName).filter((claimant) => claimant !== uid);
    if (others.length > 0) this.#byNode.set(nodeName, others);
    else this.#byNode.delete(nodeName);
    this.#releasedAt.delete(nodeName);
    this.#releasedAt.set(nodeName, now);
    for (const [name, at] of this.#releasedAt) {
      if (now - at < LEAVING_MS) break;
      this.#releasedAt.delete(name);
    }
  }

  /** Whether a Node that no Machine names is only about to be named, or about to follow its Machine out. */
  isInTransit(node: NodeObject, now: Instant): boolean {
    const releasedAt = this.#releasedAt.get(node.name);
    if (releasedAt !== undefined && now - releasedAt < LEAVING_MS) return true;
    const young = now - (node.facts.createdAt ?? 0) < JOINING_MS;
    for (const entry of this.#nodeless.values()) if (sharesProviderId(entry, node) ?? young) return true;
    return false;
  }
}
