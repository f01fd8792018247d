import { condemning } from "../judge/judge.ts";
import type { Instant } from "../model/basics.ts";
import type { Condition } from "../model/facts.ts";
import type { HistoryEntry } from "../model/record.ts";
import type { ConditionOwner, Moment } from "./spells.ts";

/** What spells depend on in one entry of a Machine's history. */
export function momentsOf(entry: HistoryEntry): Moment[] {
  const { at } = entry;
  if (entry.kind === "NODE") {
    const { node } = entry.data;
    if (node.kind === "present") return [reading(at, "NODE", node.facts.conditions)];
    return node.kind === "deleted" ? [{ kind: "nodeGone", at }] : [];
  }
  if (entry.kind === "MACHINE") {
    const { facts } = entry.data;
    if (facts === null || facts.deletingSince !== null) return [{ kind: "removed", at }];
    const conditions = reading(at, "MACHINE", facts.conditions);
    return facts.handOver?.ours === false ? [{ kind: "handedOver", at }, conditions] : [conditions];
  }
  if (entry.kind !== "VERDICT" || entry.data.state !== "UNHEALTHY") return [];
  const onConditions = entry.data.checks.flatMap(condemning).filter(({ kind }) => kind.endsWith("_CONDITION"));
  return [{ kind: "condemned", at, types: onConditions.flatMap(({ subject }) => subject ?? []) }];
}

function reading(at: Instant, on: ConditionOwner, conditions: Condition[]): Moment {
  return {
    kind: "conditions",
    at,
    on,
    readings: conditions.map((each) => [each.type, each.status, each.lastTransitionAt]),
  };
}
