import { sameTraits } from "../engine/census.ts";
import { equal } from "../equal.ts";
import { takeAll } from "../lists.ts";
import type { Labels } from "../model/basics.ts";
import type { ClusterFacts, MachineFacts, NodeView, Observation, ViewChange } from "../model/facts.ts";
import type { View } from "../model/record.ts";
import type { FactEntry } from "./model.ts";

interface Known {
  readonly uid: string;
  machine: MachineFacts | null;
  node: NodeView | null;
}

/** Rebuilds one cluster's `ViewChange`s from its history. Entries of one instant are taken together. */
export class HistoryReader {
  facts: ClusterFacts | null = null;
  labels: Labels | null = null;
  /** Whether all since the last `take` is a change to a Machine's conditions, or to a Node that stays present with the same traits. */
  isMinor = true;
  readonly #machines = new Map<string, Known>();
  readonly #changed = new Set<Known>();
  #changes: ViewChange[] = [];
  #fresh = false;
  #managementLost = false;
  #pending: "synced" | "cluster" | null = null;

  add(entry: FactEntry): void {
    if (entry.kind === "CLUSTER") return this.#addCluster(entry.data);
    let known = this.#machines.get(entry.machineUid);
    if (known === undefined) {
      known = { uid: entry.machineUid, machine: null, node: null };
      this.#machines.set(known.uid, known);
    }
    this.isMinor &&= isMinor(known, entry);
    this.#changed.add(known);
    if (entry.kind === "NODE") known.node = entry.data.node;
    else if (entry.data.facts !== null) known.machine = withoutOurMark(entry.data.facts);
    else [known.machine, known.node] = [null, null];
  }

  take(): ViewChange[] {
    this.#flush();
    const changes = this.#changes;
    this.#changes = [];
    this.isMinor = true;
    return changes;
  }

  observationOf(uid: string): Observation | null {
    const known = this.#machines.get(uid);
    return known ? observationOf(known) : null;
  }

  #addCluster({ view, facts, labels }: Extract<FactEntry, { kind: "CLUSTER" }>["data"]): void {
    this.isMinor = false;
    const managementLost = view.kind === "stale" && view.cause === "management";
    if (view.kind === "stale" && (this.#fresh || managementLost !== this.#managementLost)) this.#lose(view);
    this.#managementLost = managementLost;
    this.#pending = view.kind === "fresh" && !this.#fresh ? "synced" : (this.#pending ?? "cluster");
    this.#fresh = view.kind === "fresh";
    this.facts = facts;
    this.labels = labels;
  }

  #lose(view: View & { kind: "stale" }): void {
    this.#flush();
    this.#changes.push({ ...view, kind: "lost" });
  }

  #flush(): void {
    const { facts } = this;
    const changed = takeAll(this.#changed);
    if (this.#pending === "synced" && facts !== null) {
      const observations = [...this.#machines.values()].flatMap((known) => observationOf(known) ?? []);
      this.#changes.push({ kind: "synced", facts, observations });
    } else {
      if (this.#pending === "cluster" && facts !== null) this.#changes.push({ kind: "cluster", facts });
      for (const known of changed) {
        const observation = observationOf(known);
        this.#changes.push(observation ? { kind: "machine", observation } : { kind: "machineGone", uid: known.uid });
      }
    }
    for (const { uid, machine, node } of changed) if (machine === null && node === null) this.#machines.delete(uid);
    this.#pending = null;
  }
}

function observationOf({ machine, node }: Known): Observation | null {
  return machine && node ? { machine, node } : null;
}

function isMinor({ machine, node }: Known, entry: Exclude<FactEntry, { kind: "CLUSTER" }>): boolean {
  if (entry.kind === "NODE") {
    const next = entry.data.node;
    return next.kind === "present" && node?.kind === "present" && sameTraits(node.facts, next.facts);
  }
  const after = entry.data.facts;
  return machine !== null && after !== null && equal(machine, { ...after, conditions: machine.conditions });
}

/** The mark of a real repair is no part of a simulated one. */
function withoutOurMark(facts: MachineFacts): MachineFacts {
  return facts.handOver?.ours ? { ...facts, handOver: null } : facts;
}
