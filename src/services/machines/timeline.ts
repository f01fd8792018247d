import type { Instant } from "../../core/model/basics.ts";
import type { Condition } from "../../core/model/facts.ts";
import type { HistoryEntry } from "../../core/model/record.ts";
import type { Remediation } from "../../core/model/remediation.ts";
import { alertStatuses } from "../../core/signals/node-alerts.ts";

const TRACK_KINDS = [
  "VERDICT",
  "DECISION",
  "REMEDIATION",
  "CONNECTION",
  "NODE",
  "ALERT",
  "NODE_CONDITION",
  "MACHINE_CONDITION",
] as const;
type TrackKind = (typeof TRACK_KINDS)[number];

export interface Window {
  sinceAt: Instant;
  untilAt: Instant;
}

export interface Span {
  value: string;
  message: string;
  startAt: Instant;
  endAt: Instant;
}

export interface Track {
  kind: TrackKind;
  name: string;
  spans: Span[];
}

type Reading = Pick<Track, "kind" | "name"> & Pick<Span, "value" | "message">;

/** Entries of each kind must be oldest first, and may begin with one from before the window. */
export function tracksOf(entries: HistoryEntry[], repairs: Remediation[], window: Window): Track[] {
  const tracks = new Map<string, Track>();
  const openByKind = new Map<HistoryEntry["kind"], Map<Track, Span>>();
  const trackOf = ({ kind, name }: Reading): Track => {
    const track = tracks.get(`${kind}/${name}`) ?? { kind, name, spans: [] };
    tracks.set(`${kind}/${name}`, track);
    return track;
  };

  for (const entry of entries) {
    const wasOpen = openByKind.get(entry.kind) ?? new Map<Track, Span>();
    const open = new Map<Track, Span>();
    for (const reading of readingsOf(entry)) {
      const track = trackOf(reading);
      const running = wasOpen.get(track);
      const { value, message } = reading;
      const span = running?.value === value ? running : { value, message, startAt: entry.at, endAt: Infinity };
      if (span !== running) track.spans.push(span);
      open.set(track, span);
    }
    for (const [track, span] of wasOpen) if (open.get(track) !== span) span.endAt = entry.at;
    openByKind.set(entry.kind, open);
  }

  const repairing: Track = { kind: "REMEDIATION", name: "Repairs", spans: repairs.map(repairSpan) };
  return [...tracks.values(), repairing]
    .map((track) => ({ ...track, spans: track.spans.flatMap((span) => clip(span, window)) }))
    .filter(({ spans }) => spans.length > 0)
    .toSorted((a, b) => TRACK_KINDS.indexOf(a.kind) - TRACK_KINDS.indexOf(b.kind) || a.name.localeCompare(b.name));
}

/** All that an entry says holds from its time on. What it leaves out has ended. */
function readingsOf(entry: HistoryEntry): Reading[] {
  switch (entry.kind) {
    case "VERDICT":
      return [{ kind: "VERDICT", name: "Verdict", value: entry.data.state, message: entry.data.message }];
    case "DECISION":
      return [{ kind: "DECISION", name: "Decision", value: entry.data.action, message: entry.data.message }];
    case "MACHINE":
      return conditionReadings("MACHINE_CONDITION", entry.data.facts?.conditions ?? []);
    case "NODE": {
      const { node } = entry.data;
      const conditions = conditionReadings("NODE_CONDITION", node.kind === "present" ? node.facts.conditions : []);
      const alerts = [...alertStatuses(node.kind === "present" ? node.facts.alerts : [])].map(
        ([name, status]): Reading => ({ kind: "ALERT", name, value: status.toUpperCase(), message: "" }),
      );
      return [{ kind: "NODE", name: "Node", value: node.kind.toUpperCase(), message: "" }, ...conditions, ...alerts];
    }
    case "CLUSTER": {
      const { view } = entry.data;
      return view.kind === "stale"
        ? [{ kind: "CONNECTION", name: "Connection", value: "UNREACHABLE", message: view.reason }]
        : [];
    }
  }
}

function conditionReadings(kind: TrackKind, conditions: Condition[]): Reading[] {
  // A cluster may repeat a type; the first is the one that is judged.
  const firsts = conditions.filter(({ type }, index) => conditions.findIndex((other) => other.type === type) === index);
  return firsts.map(({ type, status, reason, message }) => ({
    kind,
    name: type,
    value: status,
    message: message || reason,
  }));
}

function repairSpan({ state, message, proposedAt, closedAt }: Remediation): Span {
  return { value: state, message, startAt: proposedAt, endAt: closedAt ?? Infinity };
}

function clip(span: Span, { sinceAt, untilAt }: Window): Span[] {
  const startAt = Math.max(span.startAt, sinceAt);
  const endAt = Math.min(span.endAt, untilAt);
  return startAt < endAt ? [{ ...span, startAt, endAt }] : [];
}
