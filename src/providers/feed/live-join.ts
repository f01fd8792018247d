import { equal } from "../../core/equal.ts";
import type { ObjectProblem, Observation, ViewChange } from "../../core/model/facts.ts";
import { standIn } from "../nodes-only/stand-in.ts";
import {
  expectsNode,
  isLeftover,
  type MachineEntry,
  sharesProviderId,
  withNode,
  withoutNode,
} from "../objects/join.ts";
import type { NodeObject } from "../objects/node.ts";
import type { Absences } from "./absences.ts";
import { Claims } from "./claims.ts";
import type { ObjectCache } from "./object-cache.ts";

export type JoinedChange = Extract<ViewChange, { kind: "machine" | "machineGone" }>;

export interface JoinOptions {
  /** Null while the cluster has no Nodes to read. */
  nodes(): ObjectCache<NodeObject> | null;
  absences: Absences;
  /** Adds what is known of a Node beyond its own object. */
  describe(node: NodeObject): NodeObject;
  recheckMs: number;
  onChange(change: JoinedChange): void;
}

/** Keeps one observation for each Machine, and for each Node that has none. One change touches one of them. */
export class LiveJoin {
  readonly #claims = new Claims();
  readonly #observations = new Map<string, Observation>();
  /** The UID under which each Node stands in, by name. */
  readonly #standIns = new Map<string, string>();
  readonly #inTransit = new Set<string>();
  /** The Machines that lack a Node, each with the name of an unclaimed one that has its provider ID, if any has. */
  readonly #unpaired = new Map<string, string | undefined>();
  readonly #problems = new Map<string, ObjectProblem>();
  #recheck: NodeJS.Timeout | undefined;

  constructor(private readonly options: JoinOptions) {}

  get(uid: string): Observation | undefined {
    return this.#observations.get(uid);
  }

  observations(): Observation[] {
    return [...this.#observations.values()];
  }

  problems(): ObjectProblem[] {
    return [...this.#problems.values()];
  }

  reset(entries: MachineEntry[]): void {
    const now = Date.now();
    const present = new Set(entries.map(({ facts }) => facts.uid));
    for (const uid of this.#claims.uids()) if (!present.has(uid)) this.#dropMachine(uid);
    for (const entry of entries) this.#claims.set(entry, now);
    this.#problems.clear();
    this.#inTransit.clear();
    const names = (this.options.nodes()?.values() ?? []).map(({ name }) => name);
    for (const name of new Set([...this.#standIns.keys(), ...names])) this.#observeNode(name);
    for (const uid of present) this.observe(uid);
  }

  setMachine(entry: MachineEntry): void {
    const before = this.#claims.get(entry.facts.uid)?.facts.nodeName;
    this.#claims.set(entry, Date.now());
    this.#observeNodes([before, entry.facts.nodeName, ...this.#inTransit]);
    this.observe(entry.facts.uid);
    for (const name of new Set([before, entry.facts.nodeName])) if (name) this.#observeMachinesOf(name);
  }

  removeMachine(uid: string): void {
    const before = this.#claims.get(uid)?.facts.nodeName;
    this.#dropMachine(uid);
    this.#observeNodes([before, ...this.#inTransit]);
    if (before) this.#observeMachinesOf(before);
  }

  nodeChanged(name: string): void {
    this.#observeNode(name);
    this.#observeMachinesOf(name);
  }

  /** While a missing Node is being confirmed, the Machine keeps the observation that it had. */
  observe(uid: string): void {
    const entry = this.#claims.get(uid);
    if (!entry) return;
    this.#note(`Machine/${uid}`, entry.problem);
    const { absences } = this.options;
    const { nodeName } = entry.facts;
    const nodes = this.options.nodes();
    const node = nodeName === null ? undefined : nodes?.get("", nodeName);
    if (node && !isLeftover(entry, node)) {
      absences.forget(uid);
      this.#unpaired.delete(uid);
      return this.#report(withNode(entry, this.options.describe(node), this.#claims.entriesNaming(node.name)));
    }
    const unnamed = this.#unclaimedNodeOf(entry);
    this.#unpaired.set(uid, unnamed?.name);
    if (!nodes || nodeName === null || !expectsNode(entry)) {
      absences.forget(uid);
      return this.#report(withoutNode(entry, null, unnamed));
    }
    const absence = absences.of(uid, nodeName);
    if (absence) this.#report(withoutNode(entry, absence, unnamed));
  }

  /** Stops looking again at Nodes in transit, until the next change. */
  cancelRecheck(): void {
    clearTimeout(this.#recheck);
    this.#recheck = undefined;
  }

  /** Those that name the Node, and those that have, or had, its provider ID. */
  #observeMachinesOf(name: string): void {
    const claimants = this.#claims.claimants(name);
    for (const uid of claimants) this.observe(uid);
    const unclaimed = claimants.length === 0 ? this.options.nodes()?.get("", name) : undefined;
    for (const [uid, unnamed] of this.#unpaired) {
      const entry = unclaimed && this.#claims.get(uid);
      if (unnamed === name || (entry && sharesProviderId(entry, unclaimed))) this.observe(uid);
    }
  }

  #unclaimedNodeOf(entry: MachineEntry): NodeObject | undefined {
    if (entry.providerId === null) return undefined;
    for (const name of [...this.#inTransit, ...this.#standIns.keys()]) {
      const node = this.options.nodes()?.get("", name);
      if (node && sharesProviderId(entry, node)) return node;
    }
    return undefined;
  }

  #dropMachine(uid: string): void {
    this.#unpaired.delete(uid);
    this.#claims.delete(uid, Date.now());
    this.options.absences.forget(uid);
    this.#note(`Machine/${uid}`, null);
    this.#reportGone(uid);
  }

  #observeNodes(names: (string | null | undefined)[]): void {
    for (const name of new Set(names)) if (name) this.#observeNode(name);
  }

  #observeNode(name: string): void {
    const node = this.options.nodes()?.get("", name);
    const unclaimed = node && this.#claims.claimants(name).length === 0 ? node : undefined;
    const shown = this.#standIns.get(name);
    this.#note(`Node/${name}`, node?.problem ?? null);
    this.#inTransit.delete(name);
    if (shown !== undefined && shown !== unclaimed?.uid) {
      this.#standIns.delete(name);
      this.#reportGone(shown);
    }
    if (!unclaimed) return;
    if (shown !== unclaimed.uid && this.#claims.isInTransit(unclaimed, Date.now())) return this.#await(name);
    this.#standIns.set(name, unclaimed.uid);
    this.#report(standIn(this.options.describe(unclaimed)));
  }

  #await(name: string): void {
    this.#inTransit.add(name);
    this.#recheck ??= setTimeout(() => {
      this.cancelRecheck();
      this.#observeNodes([...this.#inTransit]);
    }, this.options.recheckMs).unref();
  }

  #note(key: string, problem: ObjectProblem | null): void {
    if (problem) this.#problems.set(key, problem);
    else this.#problems.delete(key);
  }

  #report(observation: Observation): void {
    const { uid } = observation.machine;
    if (equal(this.#observations.get(uid), observation)) return;
    this.#observations.set(uid, observation);
    this.options.onChange({ kind: "machine", observation });
  }

  #reportGone(uid: string): void {
    if (this.#observations.delete(uid)) this.options.onChange({ kind: "machineGone", uid });
  }
}
