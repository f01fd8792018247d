import { equal } from "../../core/equal.ts";
import type { ClusterFacts, ObjectProblem, Observation, ViewChange } from "../../core/model/facts.ts";
import { compareText } from "../objects/fields.ts";
import type { JoinedChange } from "./live-join.ts";

type Lost = Extract<ViewChange, { kind: "lost" }>;
type Reported = { kind: "nothing" } | { kind: "synced"; facts: ClusterFacts } | Lost;

/** Remembers what a listener has been told, so that it hears only what is new, and only of a whole view. */
export class Reporter {
  #listener: ((change: ViewChange) => void) | null;
  #reported: Reported = { kind: "nothing" };
  #reportedProblems: ObjectProblem[] | null = null;
  #live = false;
  #missed = false;

  constructor(listener: (change: ViewChange) => void) {
    this.#listener = listener;
  }

  /** Whether the listener has the whole view, and hears each change as it comes. */
  get live(): boolean {
    return this.#live;
  }

  /** Holds changes back until the next `synced` or `lost`. */
  suspend(): void {
    this.#live = false;
  }

  /** Makes the next report a whole one, even if nothing has changed. */
  forget(): void {
    this.#missed = true;
    this.#reportedProblems = null;
  }

  synced(facts: ClusterFacts, observations: () => Observation[]): void {
    const known = this.#reported.kind === "synced" && !this.#missed && equal(this.#reported.facts, facts);
    this.#reported = { kind: "synced", facts };
    this.#live = true;
    this.#missed = false;
    if (!known) this.#listener?.({ kind: "synced", facts, observations: observations() });
  }

  lost({ reason, sinceAt, cause }: Omit<Lost, "kind">): void {
    const before = this.#reported.kind === "lost" ? this.#reported : null;
    const known = before?.reason === reason && !this.#missed;
    this.#reported = { kind: "lost", reason, sinceAt: before?.sinceAt ?? sinceAt, ...(cause && { cause }) };
    this.#live = false;
    this.#missed = false;
    if (!known) this.#listener?.(this.#reported);
  }

  cluster(facts: ClusterFacts): void {
    if (this.#reported.kind !== "synced" || equal(this.#reported.facts, facts)) return;
    this.#reported = { kind: "synced", facts };
    this.#listener?.({ kind: "cluster", facts });
  }

  machine(change: JoinedChange): void {
    if (this.#live) this.#listener?.(change);
    else this.#missed = true;
  }

  problems(found: ObjectProblem[]): void {
    const problems = found.toSorted((a, b) => compareText(a.kind, b.kind) || compareText(a.name, b.name));
    if (equal(this.#reportedProblems, problems)) return;
    this.#reportedProblems = problems;
    this.#listener?.({ kind: "problems", problems });
  }

  stop(): void {
    this.#listener = null;
    this.#live = false;
  }
}
