import type { Absence } from "../objects/join.ts";
import { jittered } from "./timers.ts";

interface NodeLookup {
  nodeName: string;
  /** Null until the first answer. */
  answer: Absence | null;
  retry?: NodeJS.Timeout;
}

export interface AbsenceOptions {
  /** Reads live whether the Machine's Node is gone. Throws if that cannot be told. */
  isGone(machineUid: string, nodeName: string): Promise<boolean>;
  onAnswer(machineUid: string): void;
  recheckMs: number;
}

/** Machines and Nodes arrive on separate streams, so a missing Node counts as deleted only after a live read. */
export class Absences {
  readonly #lookups = new Map<string, NodeLookup>();
  readonly #open = new Map<NodeLookup, Promise<void>>();

  constructor(private readonly options: AbsenceOptions) {}

  /** Whether some Machine's Node has had no answer yet. */
  get pending(): boolean {
    return this.#open.size > 0;
  }

  /** Null while the read, which this starts, is under way. */
  of(machineUid: string, nodeName: string): Absence | null {
    const known = this.#lookups.get(machineUid);
    if (known?.nodeName === nodeName) return known.answer;
    this.forget(machineUid);
    const lookup: NodeLookup = { nodeName, answer: null };
    this.#lookups.set(machineUid, lookup);
    this.#open.set(lookup, this.#ask(machineUid, lookup));
    return null;
  }

  async answered(machineUid?: string): Promise<void> {
    if (machineUid === undefined) {
      await Promise.all(this.#open.values());
      return;
    }
    const lookup = this.#lookups.get(machineUid);
    if (lookup) await this.#open.get(lookup);
  }

  /** Takes the result of a live read made elsewhere. */
  confirm(machineUid: string, nodeName: string): void {
    this.forget(machineUid);
    this.#lookups.set(machineUid, { nodeName, answer: { kind: "deleted" } });
  }

  forget(machineUid: string): void {
    clearTimeout(this.#lookups.get(machineUid)?.retry);
    this.#lookups.delete(machineUid);
  }

  clear(): void {
    for (const machineUid of this.#lookups.keys()) this.forget(machineUid);
  }

  async #ask(machineUid: string, lookup: NodeLookup): Promise<void> {
    const gone = await this.options.isGone(machineUid, lookup.nodeName).catch(() => false);
    this.#open.delete(lookup);
    // Had the read found the Node, the lookup would have been forgotten by now.
    if (this.#lookups.get(machineUid) === lookup) {
      lookup.answer = { kind: gone ? "deleted" : "unconfirmed" };
      const again = (): void => void this.#ask(machineUid, lookup);
      if (!gone) lookup.retry = setTimeout(again, jittered(this.options.recheckMs)).unref();
    }
    this.options.onAnswer(machineUid);
  }
}
