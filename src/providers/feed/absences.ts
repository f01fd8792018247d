import type { Absence } from "../objects/join.ts";
import { jittered } from "./timers.ts";

interface Inquiry {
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
  readonly #options: AbsenceOptions;
  readonly #inquiries = new Map<string, Inquiry>();
  readonly #open = new Map<Inquiry, Promise<void>>();

  constructor(options: AbsenceOptions) {
    this.#options = options;
  }

  /** Whether some Machine's Node has had no answer yet. */
  get pending(): boolean {
    return this.#open.size > 0;
  }

  /** Null while the read, which this starts, is under way. */
  of(machineUid: string, nodeName: string): Absence | null {
    const known = this.#inquiries.get(machineUid);
    if (known?.nodeName === nodeName) return known.answer;
    this.forget(machineUid);
    const inquiry: Inquiry = { nodeName, answer: null };
    this.#inquiries.set(machineUid, inquiry);
    this.#open.set(inquiry, this.#ask(machineUid, inquiry));
    return null;
  }

  async answered(machineUid?: string): Promise<void> {
    if (machineUid === undefined) {
      await Promise.all(this.#open.values());
      return;
    }
    const inquiry = this.#inquiries.get(machineUid);
    if (inquiry) await this.#open.get(inquiry);
  }

  /** Takes the result of a live read made elsewhere. */
  confirm(machineUid: string, nodeName: string): void {
    this.forget(machineUid);
    this.#inquiries.set(machineUid, { nodeName, answer: { kind: "deleted" } });
  }

  forget(machineUid: string): void {
    clearTimeout(this.#inquiries.get(machineUid)?.retry);
    this.#inquiries.delete(machineUid);
  }

  clear(): void {
    for (const machineUid of this.#inquiries.keys()) this.forget(machineUid);
  }

  async #ask(machineUid: string, inquiry: Inquiry): Promise<void> {
    const gone = await this.#options.isGone(machineUid, inquiry.nodeName).catch(() => false);
    this.#open.delete(inquiry);
    // Had the read found the Node, the inquiry would have been forgotten by now.
    if (this.#inquiries.get(machineUid) === inquiry) {
      inquiry.answer = { kind: gone ? "deleted" : "unconfirmed" };
      const again = (): void => void this.#ask(machineUid, inquiry);
      if (!gone) inquiry.retry = setTimeout(again, jittered(this.#options.recheckMs)).unref();
    }
    this.#options.onAnswer(machineUid);
  }
}
