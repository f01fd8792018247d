import { clock, span, stateCell } from "../format.ts";
import type { MachineTimelineQuery } from "../generated/operations.ts";
import { type Cell, printFacts, printSection } from "../output.ts";

type Timeline = NonNullable<MachineTimelineQuery["machine"]>["timeline"];
type Track = Timeline["tracks"][number];

function titleOf({ kind, name }: Track): string {
  if (kind === "NODE_CONDITION") return `Node ${name}`;
  return kind === "MACHINE_CONDITION" ? `Machine ${name}` : name;
}

/** A condition that appeared later than its object's others, as a hand-over's do, has changed. */
function isSteady({ kind, spans: [only, second] }: Track, tracks: readonly Track[]): boolean {
  if (!kind.endsWith("_CONDITION") || !only || second) return false;
  return !tracks.some((other) => other.kind === kind && other.spans.some(({ startAt }) => startAt < only.startAt));
}

function spanRow({ startAt, endAt, value, message }: Track["spans"][number]): Cell[] {
  return [clock(startAt), span((Date.parse(endAt) - Date.parse(startAt)) / 1000), stateCell(value), message];
}

export function printTimeline({ sinceAt, untilAt, truncated, tracks }: Timeline): void {
  printFacts([
    ["From", `${clock(sinceAt)}${truncated ? ", later than asked, as there are too many changes" : ""}`],
    ["To", clock(untilAt)],
  ]);
  for (const track of tracks) if (!isSteady(track, tracks)) printSection(titleOf(track), track.spans.map(spanRow));
  printSection(
    "Unchanged",
    tracks.filter((track) => isSteady(track, tracks)).map((track) => [titleOf(track), track.spans[0]?.value]),
  );
}
