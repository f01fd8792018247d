import { findCondition } from "../../core/judge/match.ts";
import { CLOCK_TOLERANCE_MS } from "../../core/judge/node-clock.ts";
import type { Instant } from "../../core/model/basics.ts";
import type { NodeObject } from "../objects/node.ts";
import { heartbeatOf, type NodeClock, withClock } from "../objects/node-clock.ts";

export interface Arrival {
  raw: unknown;
  node: NodeObject;
  /** What was held under its name until now. */
  previous: NodeObject | undefined;
  /** How long ago it may have been written: next to nothing in a watch, an interval in a poll. Null in a first listing. */
  maxAgeMs: number | null;
}

/**
 * Learns each Node's clock from the heartbeats that arrive while we look on. Heartbeats stay here, out of the facts,
 * which change only when a clock is found to be wrong or right again.
 */
export class NodeClocks {
  readonly #byUid = new Map<string, NodeClock>();

  constructor(private readonly now: () => Instant) {}

  /** Returns whether the facts about the Node's clock have changed. */
  hear(arrival: Arrival): boolean {
    const { raw, node, maxAgeMs } = arrival;
    const now = this.now();
    const known = this.#byUid.get(node.uid);
    const heartbeatAt = heartbeatOf(raw, "Ready");
    const clock: NodeClock = { offsetSeconds: known?.offsetSeconds ?? 0, heartbeatAt, heardAt: known?.heardAt ?? null };
    this.#byUid.set(node.uid, clock);
    if (maxAgeMs === null) return false;
    const beaten = heartbeatAt !== (known?.heartbeatAt ?? null);
    const reading = readingWithChange(arrival, known) ?? (beaten ? heartbeatAt : null);
    if (reading === null) return false;
    clock.offsetSeconds = offsetFor(reading - now, maxAgeMs, clock.offsetSeconds);
    // One that waited out a long gap in our view may be the last that the Node ever sent.
    if (beaten) clock.heardAt = Math.min(now, reading - clock.offsetSeconds * 1000);
    return known !== undefined && (known.offsetSeconds !== clock.offsetSeconds || withClock(node, known, now) !== node);
  }

  describe(node: NodeObject): NodeObject {
    const clock = this.#byUid.get(node.uid);
    return clock === undefined ? node : withClock(node, clock, this.now());
  }

  /** Forgets the Nodes that are gone, and returns those whose clock is wrong or silent. */
  sweep(nodes: NodeObject[]): NodeObject[] {
    const present = new Set(nodes.map(({ uid }) => uid));
    for (const uid of this.#byUid.keys()) if (!present.has(uid)) this.#byUid.delete(uid);
    return nodes.filter((node) => this.describe(node) !== node);
  }
}

/**
 * The heartbeat that was written together with a change of some condition. The control plane, which sets Unknown,
 * leaves the heartbeat as it was, and so earlier than the change. A clock that has stopped gives both the same time.
 */
function readingWithChange({ raw, node, previous }: Arrival, known: NodeClock | undefined): Instant | null {
  if (previous?.uid !== node.uid) return null;
  for (const { type, status, lastTransitionAt } of node.facts.conditions) {
    const before = findCondition(previous.facts.conditions, type);
    if (lastTransitionAt === null || (before?.status === status && before.lastTransitionAt === lastTransitionAt))
      continue;
    const heartbeatAt = heartbeatOf(raw, type);
    if (heartbeatAt === null || heartbeatAt < lastTransitionAt) continue;
    if (heartbeatAt === lastTransitionAt || heartbeatAt !== known?.heartbeatAt) return heartbeatAt;
  }
  return null;
}

/**
 * Keeps the known offset for as long as it explains what arrives, so that jitter changes no fact. A new one takes the
 * heartbeat to be as young as it can be, which makes no fault look older than it is.
 */
function offsetFor(aheadMs: number, maxAgeMs: number, knownSeconds: number): number {
  const explains = (offsetMs: number): boolean =>
    offsetMs >= aheadMs - CLOCK_TOLERANCE_MS && offsetMs <= aheadMs + maxAgeMs + CLOCK_TOLERANCE_MS;
  if (Math.abs(aheadMs) < CLOCK_TOLERANCE_MS / 3) return 0;
  if (explains(knownSeconds * 1000)) return knownSeconds;
  return explains(0) ? 0 : Math.floor(aheadMs / 1000);
}
