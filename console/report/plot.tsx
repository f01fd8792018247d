import type { ReactNode } from "react";
import { amountText } from "../../src/display/report.ts";
import type { ReportBucketFragment } from "../api/generated/operations.ts";
import { Empty } from "../ui/layout.tsx";

interface PlotProps {
  figure: "faults" | "nodeHoursLost";
  unit: string;
  current: readonly ReportBucketFragment[];
  previous: readonly ReportBucketFragment[];
}

const TICKS = 4;
const DAY_MS = 86_400_000;

function startText({ sinceAt, untilAt }: ReportBucketFragment): string {
  const time = Date.parse(untilAt) - Date.parse(sinceAt) < DAY_MS / 2 ? { hour: "2-digit", minute: "2-digit" } : {};
  return new Date(sinceAt).toLocaleString(undefined, { month: "short", day: "numeric", ...(time as object) });
}

/** A bar for each part of the range, and beside it one for the same part of the range before. */
export function SeriesPlot({ figure, unit, current, previous }: PlotProps): ReactNode {
  const tallest = Math.max(...[...current, ...previous].map((bucket) => bucket[figure]));
  if (tallest === 0) return <Empty>None in either range.</Empty>;
  const height = (value: number): { height: string } => ({
    height: value > 0 ? `max(2px, ${(100 * value) / tallest}%)` : "0",
  });
  const tickEvery = Math.ceil(current.length / TICKS);
  return (
    <figure className="stack tight">
      <div className="muted series-top">{amountText(tallest)}</div>
      <div className="plot series">
        {current.map((bucket, index) => {
          const [now, before] = [bucket[figure], previous[index]?.[figure] ?? 0];
          const text = `From ${startText(bucket)}: ${amountText(now)} ${unit}, and ${amountText(before)} in the range before`;
          return (
            <div key={bucket.sinceAt} role="img" aria-label={text} title={text}>
              <span className="ended" style={height(before)} />
              <span className="cleared" style={height(now)} />
              {index % tickEvery === 0 && <small>{startText(bucket)}</small>}
            </div>
          );
        })}
      </div>
      <figcaption className="row muted">
        <span className="key cleared" /> This range <span className="key ended" /> The range before
      </figcaption>
    </figure>
  );
}
