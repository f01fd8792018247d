import { equal } from "../../core/equal.ts";
import { dig, digList, digText } from "../objects/fields.ts";
import { timestamp } from "../writes/events.ts";
import { versionOf } from "./names.ts";

export interface NewCondition {
  type: string;
  status: "True" | "False";
  reason: string;
  message: string;
}

/** v1beta1 allows 10,240 characters. */
const MAX_MESSAGE_LENGTH = 2000;

/**
 * Edits a Machine's conditions, keeping the others exactly as they were read. The list is written whole under a
 * resourceVersion precondition: v1beta1 allows nothing else, and in v1beta2 it works whoever manages each field.
 */
export class ConditionList {
  readonly #machine: unknown;
  readonly #original: unknown[];
  #conditions: unknown[];

  constructor(machine: unknown) {
    this.#machine = machine;
    this.#original = digList(machine, "status", "conditions");
    this.#conditions = this.#original;
  }

  /** Null if nothing was changed. */
  edited(): unknown[] | null {
    return equal(this.#original, this.#conditions) ? null : this.#conditions;
  }

  is(type: string, status: "True" | "False"): boolean {
    return digText(this.#find(type), "status") === status;
  }

  set({ type, status, reason, message }: NewCondition): void {
    const old = this.#find(type);
    const lastTransitionTime = (this.is(type, status) && digText(old, "lastTransitionTime")) || timestamp();
    const extra =
      versionOf(this.#machine) === "v1beta2"
        ? { observedGeneration: dig(this.#machine, "metadata", "generation") }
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

  remove(type: string): void {
    this.#conditions = this.#conditions.filter((condition) => digText(condition, "type") !== type);
  }

  #find(type: string): unknown {
    return this.#conditions.find((condition) => digText(condition, "type") === type);
  }
}
