import { equal } from "../equal.ts";
import type { Labels } from "../model/basics.ts";
import type { Condition, HandOver, MachineFacts, NodeView, Taint } from "../model/facts.ts";
import type { FactChange } from "../model/record.ts";
import type { NodeAlert } from "../model/signal.ts";
import { alertStatuses } from "../signals/node-alerts.ts";
import { timeText } from "../words.ts";

export function machineChanges(before: MachineFacts | null, after: MachineFacts | null): FactChange[] {
  if (before === null || after === null) {
    return [{ field: "presence", name: "Machine", from: before && "present", to: after && "present" }];
  }
  return [
    ...conditionChanges(before.conditions, after.conditions),
    ...labelChanges(before.labels, after.labels),
    ...handOverChanges(before.handOver, after.handOver),
    ...otherChanges(before, after, ["conditions", "labels", "handOver"]),
  ];
}

const PROGRESS: Record<HandOver["progress"], string> = {
  waiting: "waiting for its owner",
  refused: "refused by its owner",
  acting: "its owner is acting",
};

function handOverChanges(before: HandOver | null, after: HandOver | null): FactChange[] {
  if (equal(before, after)) return [];
  return [{ field: "other", name: "handOver", from: before && handOverText(before), to: after && handOverText(after) }];
}

function handOverText({ ours, progress, reason, message }: HandOver): string {
  const words = [reason, message].filter(Boolean).join(": ");
  return `by ${ours ? "Fleetmedic" : "someone else"}, ${PROGRESS[progress]}${words ? ` (${words})` : ""}`;
}

export function nodeChanges(before: NodeView | null, after: NodeView): FactChange[] {
  if (before?.kind !== "present" || after.kind !== "present") {
    return [{ field: "presence", name: "Node", from: before?.kind ?? null, to: after.kind }];
  }
  const [was, is] = [before.facts, after.facts];
  return [
    ...conditionChanges(was.conditions, is.conditions),
    ...(equal(was.taints, is.taints) ? [] : mapChanges("taint", taintMap(was.taints), taintMap(is.taints))),
    ...labelChanges(was.labels, is.labels),
    ...alertChanges(was.alerts, is.alerts),
    ...otherChanges(was, is, ["conditions", "labels", "taints", "alerts"]),
  ];
}

function alertChanges(before: NodeAlert[] | undefined, after: NodeAlert[] | undefined): FactChange[] {
  if (equal(before, after)) return [];
  const changes = mapChanges("alert", alertStatuses(before), alertStatuses(after));
  const timing = (alerts: NodeAlert[] = []): string | null =>
    text(alerts.map(({ labels: _labels, summary: _summary, ...times }) => times));
  return changes.length > 0 ? changes : [{ field: "other", name: "alerts", from: timing(before), to: timing(after) }];
}

/** A `condition` change is one of status. A new reason or message under the same status is an `other`. */
function conditionChanges(before: Condition[], after: Condition[]): FactChange[] {
  const changes: FactChange[] = [];
  for (const is of after) {
    const was = before.find(({ type }) => type === is.type);
    if (was?.status !== is.status) {
      changes.push({ field: "condition", name: is.type, from: was?.status ?? null, to: is.status });
      continue;
    }
    for (const part of ["reason", "message", "lastTransitionAt"] as const) {
      if (was[part] === is[part]) continue;
      changes.push({ field: "other", name: `${is.type}.${part}`, from: text(was[part]), to: text(is[part]) });
    }
  }
  for (const { type, status } of before) {
    if (!after.some((is) => is.type === type)) changes.push({ field: "condition", name: type, from: status, to: null });
  }
  return changes;
}

function labelChanges(before: Labels, after: Labels): FactChange[] {
  return equal(before, after)
    ? []
    : mapChanges("label", new Map(Object.entries(before)), new Map(Object.entries(after)));
}

function taintMap(taints: Taint[]): Map<string, string> {
  return new Map(taints.map(({ key, value, effect }) => [`${key}:${effect}`, value]));
}

function mapChanges(field: FactChange["field"], before: Map<string, string>, after: Map<string, string>): FactChange[] {
  return [...new Set([...before.keys(), ...after.keys()])]
    .map((name) => ({ field, name, from: before.get(name) ?? null, to: after.get(name) ?? null }))
    .filter(({ from, to }) => from !== to);
}

function otherChanges<Facts extends object>(before: Facts, after: Facts, told: (keyof Facts)[]): FactChange[] {
  const changes: FactChange[] = [];
  for (const name in { ...before, ...after }) {
    if (before[name] === after[name] || told.includes(name) || equal(before[name], after[name])) continue;
    const word = name.endsWith("Seconds") ? durationText : text;
    changes.push({ field: "other", name, from: word(before[name]), to: word(after[name]) });
  }
  return changes;
}

function durationText(seconds: unknown): string | null {
  return typeof seconds === "number" ? `${seconds} s` : null;
}

/** For people. Every number among the facts is a time, unless its name ends in Seconds. */
function text(value: unknown): string | null {
  if (value === null || value === undefined) return null;
  if (typeof value === "number") return timeText(value);
  if (typeof value === "string") return value;
  if (Array.isArray(value)) return value.map(text).join("; ");
  if (typeof value !== "object") return JSON.stringify(value);
  return Object.entries(value)
    .filter(([, part]) => part !== null && part !== "")
    .map(([key, part]) => `${key}: ${text(part)}`)
    .toSorted()
    .join(", ");
}
