import { type KeyboardEvent, type ReactNode, useMemo, useState } from "react";
import { type Tone, toneOf } from "../../src/display/tones.ts";
import { isUnchangedCondition, trackTitle } from "../../src/display/labels.ts";
import { serviceNow } from "../api/clock.ts";
import { type MachineDetailFragment, MachineTimeline, type TrackFragment } from "../api/generated/operations.ts";
import { useQuery } from "../api/use-query.ts";
import { ChoiceFilter, useChoice } from "../ui/filters.tsx";
import { Card, Empty } from "../ui/layout.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { count, duration, moment, words } from "../ui/words.ts";
import { type Axis, axisOf, percentAt, ticksOf } from "./axis.ts";

const RANGE_HOURS = { HOUR: 1, SIX_HOURS: 6, DAY: 24, WEEK: 168 };
const RANGES = ["HOUR", "SIX_HOURS", "DAY", "WEEK"] as const;

type Span = TrackFragment["spans"][number];

export function TimelineCard({ machine }: { machine: MachineDetailFragment }): ReactNode {
  const { id, goneAt, verdict } = machine;
  const range = useChoice("range", RANGES);
  const sinceAt = useMemo(
    () =>
      range && new Date((goneAt ? Date.parse(goneAt) : serviceNow()) - RANGE_HOURS[range] * 3_600_000).toISOString(),
    [range, goneAt],
  );
  const query = useQuery(MachineTimeline, { id, sinceAt });
  const deadlineAt = verdict.deadlineAt && !goneAt ? Date.parse(verdict.deadlineAt) : null;
  return (
    <Card
      title="Timeline"
      actions={<ChoiceFilter name="range" label="Range" none="Around the last trouble" choices={RANGES} />}
    >
      <Loaded query={query}>
        {({ node }) => {
          if (node?.__typename !== "Machine" || node.timeline.tracks.length === 0)
            return <Empty>Nothing is recorded for this time.</Empty>;
          const { tracks, truncated } = node.timeline;
          const untilAt = Date.parse(node.timeline.untilAt);
          const firstAt = Math.min(
            ...tracks.flatMap(({ spans }) => spans.slice(0, 1).map(({ startAt }) => Date.parse(startAt))),
          );
          const axis = axisOf({ firstAt, untilAt, deadlineAt, focusAt: range ? null : lastTroubleAt(tracks) });
          return (
            <>
              <TimelineChart tracks={tracks} axis={axis} deadlineAhead={axis.to > untilAt} />
              {truncated && <p className="muted">There are too many changes to draw, so the oldest are left out.</p>}
            </>
          );
        }}
      </Loaded>
    </Card>
  );
}

/** The start of the latest unbroken stretch in which the Machine was not healthy. */
function lastTroubleAt(tracks: TrackFragment[]): number | null {
  const spans = tracks.find(({ kind }) => kind === "VERDICT")?.spans ?? [];
  const onset = spans.findLast(
    ({ value }, index) => value !== "HEALTHY" && (spans[index - 1]?.value ?? "HEALTHY") === "HEALTHY",
  );
  return onset ? Date.parse(onset.startAt) : null;
}

/** A condition that was fine throughout tells nothing, and a Machine has a dozen of them. */
function isQuiet(track: TrackFragment, tracks: TrackFragment[], axis: Axis): boolean {
  const isFine = (span: Span): boolean => ["good", "plain"].includes(toneOfSpan(track, span));
  // What appeared before the axis begins is no change in this picture.
  const others = track.spans.some(({ startAt }) => Date.parse(startAt) > axis.from) ? tracks : [];
  return isUnchangedCondition(track, others) && track.spans.every(isFine);
}

/** Only some conditions say by their name which status is the good one. */
function toneOfSpan({ kind, name }: TrackFragment, { value }: Span): Tone {
  if (!kind.endsWith("CONDITION")) return toneOf(value);
  if (value === "Unknown") return "warn";
  if (/(Ready|Healthy|Succeeded|Available)$/.test(name)) return value === "True" ? "good" : "bad";
  return kind === "NODE_CONDITION" && value === "True" ? "warn" : "plain";
}

function describe(track: TrackFragment, { value, message, startAt, endAt }: Span): string {
  const length = duration((Date.parse(endAt) - Date.parse(startAt)) / 1000);
  return `${trackTitle(track)}: ${words(value)} for ${length} from ${moment(startAt)}. ${message}`;
}

function moveFocusByArrowKey({ key, currentTarget }: KeyboardEvent<HTMLElement>): void {
  const next = { ArrowLeft: currentTarget.previousElementSibling, ArrowRight: currentTarget.nextElementSibling }[key];
  if (next instanceof HTMLElement) next.focus();
}

function TimelineChart({
  tracks,
  axis,
  deadlineAhead,
}: {
  tracks: TrackFragment[];
  axis: Axis;
  deadlineAhead: boolean;
}): ReactNode {
  const [reading, setReading] = useState<string | null>(null);
  const [showQuiet, setShowQuiet] = useState(false);
  const inView = tracks
    .map((track) => ({ ...track, spans: track.spans.filter(({ endAt }) => Date.parse(endAt) > axis.from) }))
    .filter(({ spans }) => spans.length > 0);
  const quiet = inView.filter((track) => isQuiet(track, inView, axis));
  function draw(track: TrackFragment, span: Span, last: boolean): ReactNode {
    const left = percentAt(axis, Date.parse(span.startAt));
    const text = describe(track, span);
    return (
      <div
        key={span.startAt}
        role="img"
        aria-label={text}
        tabIndex={last ? 0 : -1}
        className={`span ${toneOfSpan(track, span)}`}
        style={{ left: `${left}%`, width: `${percentAt(axis, Date.parse(span.endAt)) - left}%` }}
        onFocus={() => setReading(text)}
        onMouseEnter={() => setReading(text)}
        onKeyDown={moveFocusByArrowKey}
      >
        <span>{words(span.value)}</span>
      </div>
    );
  }
  return (
    <>
      <div className={deadlineAhead ? "timeline ahead" : "timeline"}>
        {inView
          .filter((track) => showQuiet || !quiet.includes(track))
          .map((track) => (
            <div key={track.kind + track.name} className="track">
              <span title={trackTitle(track)}>{trackTitle(track)}</span>
              <div className="lane">
                {track.spans.map((span, index, all) => draw(track, span, index === all.length - 1))}
              </div>
            </div>
          ))}
        <div className="track" aria-hidden="true">
          <span />
          <div className="ticks">
            {ticksOf(axis)
              .filter(({ at }) => percentAt(axis, at) < 95)
              .map(({ at, label }) => (
                <span key={at} style={{ left: `${percentAt(axis, at)}%` }}>
                  {label}
                </span>
              ))}
          </div>
        </div>
        {deadlineAhead && <strong className="deadline">Deadline</strong>}
      </div>
      {quiet.length > 0 && (
        <label className="row muted">
          <input type="checkbox" checked={showQuiet} onChange={(event) => setShowQuiet(event.target.checked)} />
          Show {count(quiet.length, "steady condition")}
        </label>
      )}
      <p className="muted reading">
        {reading ?? "Point at a bar, or reach it with Tab and the arrow keys, to read what was reported."}
      </p>
    </>
  );
}
