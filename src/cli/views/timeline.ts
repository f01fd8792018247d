import { clock, span, stateCell } from "../format.ts";
import type { MachineTimelineQuery } from "../generated/operations.ts";
import { type Cell, printFacts, printSection } from "../output.ts";

type Timeline = NonNullable<MachineTimelineQuery["machine"]>["timeline"];
type Track = Timeline["tracks"][number];

function titleOf({ kind, name }: Track): string {
  if (kind === "NODE_CONDITION") return `Node ${name}`;
  return kind === "MACHINE_CONDITION" ? `Machine ${name}` : name;
}

function isSteady({ kind, spans }: Track): boolean {
  return kind.endsWith("_CONDITION") && spans.length === 1;
}

function spanRow({ startAt, endAt, value, message }: Track["spans"][number]): Cell[] {
  return [clock(startAt), span((Date.parse(endAt) - Date.parse(startAt)) / 1000), stateCell(value), message];
}

export function printTimeline({ sinceAt, untilAt, truncated, tracks }: Timeline): void {
  printFacts([
    ["From", `${clock(sinceAt)}${truncated ? ", later than asked, as there are too many changes" : ""}`],
    ["To", clock(untilAt)],
  ]);
  for (const track of tracks) if (!isSteady(track)) printSection(titleOf(track), track.spans.map(spanRow));
  printSection(
    "Unchanged",
    tracks.filter(isSteady).map((track) => [titleOf(track), track.spans[0]?.value]),
  );
}
