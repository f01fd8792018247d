import { equal } from "../equal.ts";
import type { Instant, Labels } from "../model/basics.ts";
import type { ClusterFacts, MachineFacts, NodeView, Observation, ViewChange } from "../model/facts.ts";
import type { FactEntry } from "./model.ts";

/** Rebuilds one cluster's `ViewChange`s from its history. Entries of one instant are taken together. */
export class Timeline {
  facts: ClusterFacts | null = null;
  labels: Labels | null = null;
  /** Whether all since the last `take` is a change to a Machine's conditions, or to a Node that stays present. */
  isMinor = true;
  readonly #machines = new Map<string, MachineFacts>();
  readonly #nodes = new Map<string, NodeView>();
  readonly #changed = new Set<string>();
  #changes: ViewChange[] = [];
  #fresh = false;
  #pending: "synced" | "cluster" | null = null;

  add(entry: FactEntry): void {
    this.isMinor &&= this.#isMinor(entry);
    if (entry.kind === "CLUSTER") return this.#addCluster(entry.data);
    const uid = entry.machineUid;
    this.#changed.add(uid);
    if (entry.kind === "NODE") this.#nodes.set(uid, entry.data.node);
    else if (entry.data.facts !== null) this.#machines.set(uid, withoutOurMark(entry.data.facts));
    else {
      this.#machines.delete(uid);
      this.#nodes.delete(uid);
    }
  }

  take(): ViewChange[] {
    this.#flush();
    const changes = this.#changes;
    this.#changes = [];
    this.isMinor = true;
    return changes;
  }

  observationOf(uid: string): Observation | null {
    const [machine, node] = [this.#machines.get(uid), this.#nodes.get(uid)];
    return machine && node ? { machine, node } : null;
  }

  #isMinor(entry: FactEntry): boolean {
    if (entry.kind === "CLUSTER") return false;
    if (entry.kind === "NODE")
      return entry.data.node.kind === "present" && this.#nodes.get(entry.machineUid)?.kind === "present";
    const [before, after] = [this.#machines.get(entry.machineUid), entry.data.facts];
    return before !== undefined && after !== null && equal(before, { ...after, conditions: before.conditions });
  }

  #addCluster({ view, facts, labels }: Extract<FactEntry, { kind: "CLUSTER" }>["data"]): void {
    if (view.kind === "stale" && this.#fresh) this.#lose(view.reason, view.sinceAt);
    this.#pending = view.kind === "fresh" && !this.#fresh ? "synced" : (this.#pending ?? "cluster");
    this.#fresh = view.kind === "fresh";
    this.facts = facts;
    this.labels = labels;
  }

  #lose(reason: string, sinceAt: Instant): void {
    this.#flush();
    this.#changes.push({ kind: "lost", reason, sinceAt });
  }

  #flush(): void {
    const { facts } = this;
    if (this.#pending === "synced" && facts !== null) {
      const observations = [...this.#machines.keys()].flatMap((uid) => this.observationOf(uid) ?? []);
      this.#changes.push({ kind: "synced", facts, observations });
    } else {
      if (this.#pending === "cluster" && facts !== null) this.#changes.push({ kind: "cluster", facts });
      for (const uid of this.#changed) {
        const observation = this.observationOf(uid);
        this.#changes.push(observation ? { kind: "machine", observation } : { kind: "machineGone", uid });
      }
    }
    this.#changed.clear();
    this.#pending = null;
  }
}

/** The mark of a real repair is no part of a simulated one. */
function withoutOurMark(facts: MachineFacts): MachineFacts {
  return facts.handOver?.ours ? { ...facts, handOver: null } : facts;
}
