import { raise, resolve } from "../alerts/raise.ts";
import type { MissingReplacement } from "../model/memory.ts";
import type { Remediation } from "../model/remediation.ts";
import { CLUSTER_ALARM, type ClusterContext } from "./state.ts";

// A Machine whose repair failed keeps an alert raised itself. One that was deleted cannot, so its pool does.

/** After this, the pool is taken to be meant to stay smaller. */
const REPORTED_FOR_MS = 86_400_000;

const keyOf = (state: ClusterContext, pool: string | null): string => state.alertKey("unreplaced", pool ?? "");

export function noteMissingReplacement(state: ClusterContext, { id, pool, machineName }: Remediation): void {
  const { missingReplacements = [] } = state.cluster.memory;
  if (missingReplacements.some((each) => each.pool === pool)) return;
  state.remember({ missingReplacements: [...missingReplacements, { pool, sinceAt: state.now }] });
  state.schedule.wake(CLUSTER_ALARM, state.now + REPORTED_FOR_MS);
  state.emit({
    type: "REMEDIATION_BLOCKED",
    ...raise("ReplacementMissing", keyOf(state, pool)),
    message: `${machineName} was deleted for a repair, and ${pool === null ? "no Machine" : `no Machine of ${pool}`} has taken its place.`,
    remediationId: id,
    details: { pool },
  });
}

export function noteNewMachineIn(state: ClusterContext, pool: string | null): void {
  end(state, (each) => each.pool === pool, "The pool that lacked a replacement has a new Machine.");
}

export function expireMissingReplacements(state: ClusterContext): void {
  const message = "The pool still lacks a replacement after a day, and is taken to have been scaled down.";
  end(state, ({ sinceAt }) => state.now >= sinceAt + REPORTED_FOR_MS, message);
  const [oldest] = state.cluster.memory.missingReplacements ?? [];
  if (oldest) state.schedule.wake(CLUSTER_ALARM, oldest.sinceAt + REPORTED_FOR_MS);
}

function end(state: ClusterContext, isOver: (missing: MissingReplacement) => boolean, message: string): void {
  const { missingReplacements } = state.cluster.memory;
  if (!missingReplacements?.some(isOver)) return;
  for (const { pool } of missingReplacements.filter(isOver)) {
    state.emit({ type: "MACHINE_RELEASED", ...resolve(keyOf(state, pool)), message, details: { pool } });
  }
  const left = missingReplacements.filter((each) => !isOver(each));
  state.remember({ missingReplacements: left.length > 0 ? left : undefined });
}
