import { isUnchangedCondition, trackTitle } from "../../display/labels.ts";
import { clock, span, stateCell } from "../format.ts";
import type { MachineTimelineQuery } from "../generated/operations.ts";
import { type Cell, printFacts, printSection } from "../output.ts";

type Timeline = NonNullable<MachineTimelineQuery["machine"]>["timeline"];
type Track = Timeline["tracks"][number];

function spanRow({ startAt, endAt, value, message }: Track["spans"][number]): Cell[] {
  return [clock(startAt), span((Date.parse(endAt) - Date.parse(startAt)) / 1000), stateCell(value), message];
}

export function printTimeline({ sinceAt, untilAt, truncated, tracks }: Timeline): void {
  printFacts([
    ["From", `${clock(sinceAt)}${truncated ? ", later than asked, as there are too many changes" : ""}`],
    ["To", clock(untilAt)],
  ]);
  for (const track of tracks)
    if (!isUnchangedCondition(track, tracks)) printSection(trackTitle(track), track.spans.map(spanRow));
  printSection(
    "Unchanged",
    tracks
      .filter((track) => isUnchangedCondition(track, tracks))
      .map((track) => [trackTitle(track), track.spans[0]?.value]),
  );
}
