import { findCondition } from "../../core/judge/match.ts";
import type { Instant } from "../../core/model/basics.ts";
import type { NodeFacts } from "../../core/model/facts.ts";
import { digList, digText } from "./fields.ts";
import type { NodeObject } from "./node.ts";

/** A kubelet reports every 5 minutes by default, even if nothing has changed. */
const SILENT_AFTER_MS = 30 * 60_000;

/** What heartbeats have shown of a Node's clock. */
export interface NodeClock {
  offsetSeconds: number;
  /** The last heartbeat of its Ready condition, by its own clock. */
  heartbeatAt: Instant | null;
  /** The same by our clock, if we saw it arrive. */
  heardAt: Instant | null;
}

/** Read leniently: a heartbeat that cannot be read says nothing, and is no reason to distrust the rest of the Node. */
export function heartbeatOf(rawNode: unknown, type: string): Instant | null {
  const condition = digList(rawNode, "status", "conditions").find((each) => digText(each, "type") === type);
  const at = Date.parse(digText(condition, "lastHeartbeatTime") ?? "");
  return at > 0 ? at : null;
}

/** Adds the facts about its clock, which most Nodes have none of. */
export function withClock(
  node: NodeObject,
  { offsetSeconds, heartbeatAt, heardAt }: NodeClock,
  now: Instant,
): NodeObject {
  const overdue = heartbeatAt !== null && now - (heardAt ?? heartbeatAt) > SILENT_AFTER_MS;
  // Unknown is Kubernetes' own word for a silent Node.
  const silent = overdue && findCondition(node.facts.conditions, "Ready")?.status !== "Unknown";
  if (offsetSeconds === 0 && !silent) return node;
  const facts: NodeFacts = { ...node.facts };
  if (offsetSeconds !== 0) facts.clockOffsetSeconds = offsetSeconds;
  if (silent) facts.silentSince = heartbeatAt;
  return { ...node, facts };
}
