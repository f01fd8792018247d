import type { Instant } from "../model/basics.ts";
import type { NodeFacts, NodeView, Observation } from "../model/facts.ts";
import type { MachineMemory } from "../model/memory.ts";
import { timeText } from "../words.ts";
import { findCondition } from "./match.ts";

// A Node stamps its conditions by its own clock. Where that is wrong, our policies go by when the change happened on ours.

/** A clock that is no further out counts as right. It covers a watch's delay, and stamps that lack fractions. */
export const CLOCK_TOLERANCE_MS = 30_000;

type Restamped = MachineMemory["restamped"];

const NO_WARNINGS: readonly string[] = [];

interface NodeSighting {
  node: NodeFacts;
  /** What we saw of it last; null for a Node that is new to us. */
  previous: NodeFacts | null;
  /** How far its clock was last known to be out. */
  knownOffsetSeconds: number | undefined;
  /** The start of a gap in our view that ends now. */
  gapFromAt: Instant | null;
  now: Instant;
}

/** A stamp is put right only once, so that it stays right when the Node's clock is later mended. */
export function restamp(known: Restamped, sighting: NodeSighting): Restamped {
  const { node, previous, now } = sighting;
  let restamped: Restamped;
  for (const { type, status, lastTransitionAt: stamp } of node.conditions) {
    if (stamp === null) continue;
    const before = findCondition(previous?.conditions ?? [], type);
    const unchanged = before?.status === status && before.lastTransitionAt === stamp;
    const offsetMs = node.clockOffsetSeconds === undefined && unchanged ? 0 : offsetOf(sighting, stamp);
    const at = unchanged && known?.[type] ? known[type][1] : onOurs(stamp, offsetMs, now);
    if (at !== stamp) restamped = { ...restamped, [type]: [stamp, at] };
  }
  return restamped;
}

/** The observation with its Node's conditions timed by our clock. */
export function onOurClock(observation: Observation, restamped: Restamped): Observation {
  const { machine, node } = observation;
  if (restamped === undefined || node.kind !== "present") return observation;
  const conditions = node.facts.conditions.map((condition) => {
    const [stamp, at] = restamped[condition.type] ?? [];
    return at !== undefined && stamp === condition.lastTransitionAt
      ? { ...condition, lastTransitionAt: at }
      : condition;
  });
  return { machine, node: { kind: "present", facts: { ...node.facts, conditions } } };
}

export function clockWarnings(node: NodeView): readonly string[] {
  if (node.kind !== "present") return NO_WARNINGS;
  const { name, clockOffsetSeconds, silentSince } = node.facts;
  if (silentSince !== undefined) {
    const last = `its last heartbeat reads ${timeText(silentSince)}`;
    return [`The status of the Node ${name} is no longer updated, or its clock is slow: ${last}.`];
  }
  if (clockOffsetSeconds === undefined) return NO_WARNINGS;
  return clockOffsetSeconds > 0
    ? [`The clock of the Node ${name} is fast: a heartbeat read ${clockOffsetSeconds} s ahead.`]
    : [
        `The clock of the Node ${name} is slow, or its status is no longer updated: ` +
          `a heartbeat read ${-clockOffsetSeconds} s behind.`,
      ];
}

function offsetOf({ node, previous, knownOffsetSeconds, gapFromAt, now }: NodeSighting, stamp: Instant): number {
  if (node.clockOffsetSeconds !== undefined) return node.clockOffsetSeconds * 1000;
  // In a first listing an old heartbeat may come from a slow clock, so a fault is only as old as it was by then.
  if (gapFromAt === null) return previous === null && node.silentSince !== undefined ? node.silentSince - now : 0;
  // A worker that has just taken the cluster over has heard no heartbeat yet, but what was stored can tell.
  if (knownOffsetSeconds !== undefined) return knownOffsetSeconds * 1000;
  // A Node that joined in the gap cannot have changed before it joined. When it did change is then unknown.
  if (previous === null && stamp < (node.createdAt ?? 0) - CLOCK_TOLERANCE_MS) return stamp - now;
  return node.silentSince !== undefined && node.silentSince < gapFromAt ? node.silentSince - now : 0;
}

/**
 * The control plane stamps some of a Node's conditions too, and only a time in the future is surely the work of a fast
 * clock. So no other stamp is ever moved back, and a doubt makes a repair later, never sooner.
 */
function onOurs(stamp: Instant, offsetMs: number, now: Instant): Instant {
  const inFuture = stamp > now + CLOCK_TOLERANCE_MS;
  return offsetMs < 0 || inFuture ? Math.min(now, stamp - offsetMs) : stamp;
}
