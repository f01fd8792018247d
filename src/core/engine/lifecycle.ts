import { type Lifecycle, lifecycleOf, PHASES } from "../judge/lifecycle.ts";
import { findCondition, isNodeReady } from "../judge/match.ts";
import { restamp } from "../judge/node-clock.ts";
import { quorumsOf } from "../judge/quorum.ts";
import { resetTimers } from "../judge/timers.ts";
import type { Instant } from "../model/basics.ts";
import type { NodeFacts, NodeView, Observation } from "../model/facts.ts";
import type { ClusterContext, ClusterReader } from "./state.ts";
import { ownVerdicts, remember, type Tracked } from "./tracked.ts";

// What must be remembered of a Machine's life, since its facts at one moment do not tell.

/** A kubelet posts its first conditions as it registers the Node. */
const FIRST_STATUS_MS = 10_000;

/** Follows a change of facts. `previous` is null for a Machine that is new to us. */
export function noteLifecycle(
  state: ClusterContext,
  machine: Tracked,
  previous: Observation | null,
  gapFromAt: Instant | null,
): void {
  const { observation, memory } = machine;
  const [before, node] = [factsOf(previous?.node), factsOf(observation.node)];
  if (previous === null ? hasYetToJoin(observation) : previous.node.kind === "awaited" && node !== null)
    remember(machine, "booting", true);
  if (observation.node.kind === "deleted" || isNodeReady(observation.node)) remember(machine, "booting", undefined);
  if (node !== null) {
    const sameNode = before?.uid === node.uid ? before : null;
    // Only a change that we watch shows that a clock has been mended.
    const mended = gapFromAt === null && sameNode?.clockOffsetSeconds !== undefined;
    const knownOffsetSeconds = node.clockOffsetSeconds ?? (mended ? undefined : memory.clockOffsetSeconds);
    const sighting = { node, previous: sameNode, knownOffsetSeconds, gapFromAt, now: state.now };
    remember(machine, "clockOffsetSeconds", knownOffsetSeconds);
    remember(machine, "restamped", restamp(memory.restamped, sighting));
    // An updater may mark a Node hours before its turn, and begins by cordoning it. A repair's cordon is our own.
    const begins =
      node.unschedulable && before?.unschedulable === false && previous !== null && isNodeReady(previous.node);
    const sinceAt = begins && !state.repairs.has(machine.uid) ? state.now : (memory.updatingSince ?? state.now);
    remember(machine, "updatingSince", node.updater === undefined ? undefined : sinceAt);
    remember(machine, "quorums", undefined);
  } else if (previous !== null && before !== null) {
    const quorums = quorumsOf(previous);
    remember(machine, "quorums", quorums.length > 0 ? quorums : undefined);
  }
  const wasDown = previous !== null && PHASES[lifecycleOf(previous, memory).phase].restartsTimeouts;
  if (wasDown && !PHASES[lifecycleOf(observation, memory).phase].restartsTimeouts) restartTimeouts(state, machine);
}

/** The time until now says nothing about the Node, so none of it counts. */
export function restartTimeouts(state: ClusterContext, machine: Tracked): void {
  const { timers } = machine.memory;
  remember(machine, "timedFromAt", state.now);
  remember(machine, "timers", timers && resetTimers(timers, state.now));
  state.work.toJudge.add(machine);
}

/** Time spent in an outage or an incident says nothing about a Node, so none of it counts. */
export function restartRunningTimeouts(state: ClusterContext, machine: Tracked): void {
  const isTimed =
    machine.memory.timers !== undefined || ownVerdicts(machine).some(({ findings }) => findings.length > 0);
  if (isTimed) restartTimeouts(state, machine);
}

/** When an update stops excusing the Machine, by its own policy. Null if none does. */
export function updateExpiresAt(state: ClusterReader, machine: Tracked): Instant | null {
  const sinceAt = machine.observation.machine.updatingInPlaceSince ?? machine.memory.updatingSince;
  if (sinceAt === undefined) return null;
  const { enabled, expiresAfterSeconds } = state.planOf(machine).settings.brakes.upgrading;
  const expiresAt = sinceAt + expiresAfterSeconds * 1000;
  return enabled && state.now < expiresAt ? expiresAt : null;
}

/** Its lifecycle as the brakes take it: an update that has run out of time excuses nothing. */
export function effectiveLifecycle(state: ClusterReader, machine: Tracked): Lifecycle {
  const lifecycle = lifecycleOf(machine.observation, machine.memory);
  const expired = lifecycle.phase === "UPDATING" && updateExpiresAt(state, machine) === null;
  return expired ? { ...lifecycle, phase: "IN_SERVICE" } : lifecycle;
}

/** For a Machine whose past we have not seen: it has no Node, or one that has not been Ready since it registered. */
function hasYetToJoin({ node }: Observation): boolean {
  if (node.kind !== "present") return node.kind === "awaited";
  const { createdAt, conditions } = node.facts;
  const ready = findCondition(conditions, "Ready");
  if (ready === undefined) return true;
  if (ready.status !== "False" || createdAt === null || ready.lastTransitionAt === null) return false;
  return Math.abs(ready.lastTransitionAt - createdAt) <= FIRST_STATUS_MS;
}

function factsOf(node: NodeView | undefined): NodeFacts | null {
  return node?.kind === "present" ? node.facts : null;
}
