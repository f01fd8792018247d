import { restartTimeouts } from "./lifecycle.ts";
import type { ClusterContext } from "./state.ts";
import { ownVerdicts, type Tracked } from "./tracked.ts";

/** Time spent in an outage or an incident says nothing about a Node, so none of it counts. */
export function restartTimeoutsOf(state: ClusterContext, machine: Tracked): void {
  const isTimed =
    machine.memory.timers !== undefined || ownVerdicts(machine).some(({ findings }) => findings.length > 0);
  if (isTimed) restartTimeouts(state, machine);
}
