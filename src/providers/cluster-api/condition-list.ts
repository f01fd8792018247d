import { equal } from "../../core/equal.ts";
import { dig, digList, digText } from "../objects/fields.ts";
import { timestamp } from "../writes/events.ts";
import { type CapiVersion, versionOf } from "./names.ts";

export interface NewCondition {
  type: string;
  status: "True" | "False";
  reason: string;
  message: string;
}

/** v1beta1 allows 10,240 characters. */
const MAX_MESSAGE_LENGTH = 2000;

/** Where a Machine of each version keeps, under `status`, its conditions in the form of each version. */
const PATHS: Record<CapiVersion, Record<CapiVersion, string[]>> = {
  v1beta2: { v1beta2: ["conditions"], v1beta1: ["deprecated", "v1beta1", "conditions"] },
  v1beta1: { v1beta2: ["v1beta2", "conditions"], v1beta1: ["conditions"] },
};

/**
 * Edits both of a Machine's lists of conditions. Owners built on v1beta1, such as k3s's control plane, read only the
 * list in that form. Each is written whole under a resourceVersion precondition: v1beta1 allows nothing else, and in
 * v1beta2 it works whoever manages each field.
 */
export class MachineConditions {
  readonly all: ConditionList[];
  /** Those in which an owner looks for a hand-over. Before v1beta2 was served, none looked in the newer list. */
  readonly heeded: ConditionList[];

  constructor(machine: unknown) {
    const older = new ConditionList(machine, "v1beta1");
    this.all = [new ConditionList(machine, "v1beta2"), older];
    this.heeded = versionOf(machine) === "v1beta2" ? this.all : [older];
  }

  /** A merge patch of `status`. Null if nothing was changed. */
  statusPatch(): object | null {
    const [newer, older] = this.all.map((list) => list.statusPatch());
    return newer || older ? { ...newer, ...older } : null;
  }
}

/** One list. The conditions that are not edited stay exactly as they were read. */
export class ConditionList {
  readonly #path: string[];
  readonly #original: unknown[];
  #conditions: unknown[];

  constructor(
    private readonly machine: unknown,
    private readonly form: CapiVersion,
  ) {
    this.#path = PATHS[versionOf(machine)][form];
    this.#original = digList(machine, "status", ...this.#path);
    this.#conditions = this.#original;
  }

  statusPatch(): object | null {
    if (equal(this.#original, this.#conditions)) return null;
    return this.#path.reduceRight<object>((inner, field) => ({ [field]: inner }), this.#conditions);
  }

  is(type: string, status: "True" | "False"): boolean {
    return digText(this.#find(type), "status") === status;
  }

  /** Null unless that condition is False. */
  reasonForFalse(type: string): string | null {
    return this.is(type, "False") ? (digText(this.#find(type), "reason") ?? "") : null;
  }

  set({ type, status, reason, message }: NewCondition): void {
    const old = this.#find(type);
    const lastTransitionTime = (this.is(type, status) && digText(old, "lastTransitionTime")) || timestamp();
    const extra =
      this.form === "v1beta2"
        ? { observedGeneration: dig(this.machine, "metadata", "generation") }
        : { severity: status === "False" ? "Warning" : undefined };
    const condition = {
      type,
      status,
      reason,
      message: message.slice(0, MAX_MESSAGE_LENGTH),
      lastTransitionTime,
      ...extra,
    };
    this.#conditions = old
      ? this.#conditions.with(this.#conditions.indexOf(old), condition)
      : [...this.#conditions, condition];
  }

  removeIfFalse(type: string): void {
    if (this.is(type, "False")) this.#conditions = this.#conditions.filter((each) => digText(each, "type") !== type);
  }

  #find(type: string): unknown {
    return this.#conditions.find((condition) => digText(condition, "type") === type);
  }
}
