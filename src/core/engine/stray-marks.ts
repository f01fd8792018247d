// A hand-over of ours says so in the Machine's facts. A cordon or taint does not, so one that is left must be remembered.
import { equal } from "../equal.ts";
import type { NodeView } from "../model/facts.ts";
import type { Remediation } from "../model/remediation.ts";
import { type Step, traitsOf } from "../steps/index.ts";
import { remember, type Tracked } from "./tracked.ts";

/** For a repair that closes although its marks could not be taken back. */
export function noteStrayMarks(machine: Tracked | undefined, { runs }: Remediation): void {
  if (machine === undefined) return;
  const known = machine.memory.strayMarks ?? [];
  const left = runs
    .flatMap(({ step, mark }) => (mark === "lifted" ? [] : step))
    .filter((step) => !known.some((each) => equal(each, step)));
  remember(machine, "strayMarks", [...known, ...left]);
  reviewStrayMarks(machine);
}

/** Forgets those that are gone. */
export function reviewStrayMarks(machine: Tracked): void {
  const remaining = machine.memory.strayMarks?.filter((step) => mayShow(step, machine.observation.node));
  if (remaining !== undefined) remember(machine, "strayMarks", remaining.length > 0 ? remaining : undefined);
}

export function mayShow(step: Step, node: NodeView): boolean {
  const { showsOn } = traitsOf(step);
  return showsOn !== null && (node.kind === "present" ? showsOn(node.facts) : node.kind === "unconfirmed");
}
