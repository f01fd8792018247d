import { setTimeout as sleep } from "node:timers/promises";
import type { Simulator } from "../../src/simulator/simulator.ts";
import type { Random } from "./random.ts";

export const TIMEOUT_SECONDS = 300;

/** What was done to a Machine, and so what must become of it. */
export interface Failure {
  cluster: string;
  machine: string;
  madeAt: number;
  /** A mark before this is wrong. Null: the Node recovered in time, and any mark is wrong. */
  dueAt: number | null;
}

/** Breaks Nodes, and keeps the ledger against which a run is checked. */
export class Failures {
  readonly ledger = new Map<string, Failure>();
  readonly #blipping = new Set<string>();
  readonly #sim: Simulator;
  readonly #random: Random;

  constructor(sim: Simulator, random: Random) {
    this.#sim = sim;
    this.#random = random;
  }

  /** The oldest untouched Machine that has a Node: the one that the service is surest to know. */
  spare(cluster: string): string | undefined {
    return this.#sim
      .machines(cluster)
      .filter((name) => !this.ledger.has(name) && !this.#blipping.has(name))
      .find((name) => this.#sim.get({ kind: "Node", name, cluster }));
  }

  /** Makes a Node NotReady, so long ago that its timeout ends in `seconds`. */
  failIn(cluster: string, machine: string, seconds: number, message?: string): Failure {
    const trueDueAt = Date.now() + seconds * 1000;
    const ageSeconds = TIMEOUT_SECONDS - seconds;
    this.#sim.setCondition(cluster, machine, { type: "Ready", status: "False", ageSeconds, message });
    const conditions = this.#sim.get({ kind: "Node", name: machine, cluster })?.status?.conditions;
    const stamp = String(conditions?.find(({ type }) => type === "Ready")?.lastTransitionTime);
    // The cluster's clock may be off, and a service cannot tell that from an earlier failure.
    return this.#enter(cluster, machine, Math.min(trueDueAt, Date.parse(stamp) + TIMEOUT_SECONDS * 1000));
  }

  recover(failure: Failure): void {
    failure.dueAt = null;
    this.#sim.setCondition(failure.cluster, failure.machine, { type: "Ready", status: "True" });
  }

  /** A failure every so often until the signal: real ones of three kinds, and blips that must be left alone. */
  async stream(clusters: readonly string[], signal: AbortSignal): Promise<void> {
    const blips: Promise<void>[] = [];
    while (!signal.aborted) {
      const cluster = this.#random.pick(clusters);
      const kind = this.#random.pick(["timeout", "timeout", "readOnly", "deleted", "blip", "blip"]);
      const ms = this.#random.between(0, 3000);
      const machine = this.spare(cluster);
      if (machine && kind === "timeout") this.failIn(cluster, machine, ms / 1000);
      else if (machine && kind === "blip") blips.push(this.#blip(cluster, machine, ms));
      else if (machine) {
        this.#enter(cluster, machine, Date.now());
        if (kind === "deleted") this.#sim.deleteNode(cluster, machine);
        else this.#sim.setCondition(cluster, machine, { type: "ReadonlyFilesystem", status: "True" });
      }
      await sleep(this.#random.between(100, 700));
    }
    await Promise.all(blips);
  }

  async #blip(cluster: string, machine: string, forMs: number): Promise<void> {
    this.#blipping.add(machine);
    this.#sim.setCondition(cluster, machine, { type: "Ready", status: "Unknown" });
    await sleep(forMs);
    // It is gone if it was wrongly repaired, which the checks report.
    if (this.#sim.machines(cluster).includes(machine)) {
      this.#sim.setCondition(cluster, machine, { type: "Ready", status: "True" });
    }
    this.#blipping.delete(machine);
  }

  #enter(cluster: string, machine: string, dueAt: number): Failure {
    const failure = { cluster, machine, madeAt: Date.now(), dueAt };
    this.ledger.set(machine, failure);
    return failure;
  }
}
