import type { Step } from "../steps/index.ts";
import type { Remediation } from "../model/remediation.ts";

/** A cluster's open remediations, by the UID of their Machine, which may be gone. Only `put` may change them. */
export class OpenRepairs extends Map<string, Remediation> {
  readonly #predecessors = new Map<string, string>();
  readonly #writing = new Set<string>();
  /** From a replacement's UID to the UID of the Machine that it replaces. */
  readonly predecessors: ReadonlyMap<string, string> = this.#predecessors;
  /** The UIDs of the Machines whose repair has a pending write. */
  readonly writing: ReadonlySet<string> = this.#writing;
  /** By Machine UID, the step whose write may have been sent and is not known to be done. It could still land. */
  readonly unanswered = new Map<string, Step>();

  /** Adds or replaces a repair, or removes one that has closed. Returns the UIDs whose slots that may change. */
  put(repair: Remediation): string[] {
    const uid = repair.machineUid;
    const formerReplacement = this.get(uid)?.replacement;
    if (formerReplacement) this.#predecessors.delete(formerReplacement.uid);
    if (repair.closedAt === null) {
      this.set(uid, repair);
      if (repair.replacement) this.#predecessors.set(repair.replacement.uid, uid);
    } else {
      this.delete(uid);
      this.unanswered.delete(uid);
    }
    if (repair.pendingWrite === null) this.#writing.delete(uid);
    else this.#writing.add(uid);
    return [uid, formerReplacement?.uid, repair.replacement?.uid].filter((each) => each !== undefined);
  }
}

export type Repairs = Omit<OpenRepairs, "set" | "delete" | "clear">;
