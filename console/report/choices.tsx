import { type ReactNode, useMemo } from "react";
import { secondsAgo } from "../api/clock.ts";
import type { ReportFilter, ReportKey } from "../api/generated/operations.ts";
import { ChoiceFilter, TextFilter, useChoice, useParameter } from "../ui/filters.tsx";

const RANGE_DAYS = { LAST_DAY: 1, LAST_7_DAYS: 7, LAST_90_DAYS: 90, LAST_YEAR: 365 };
const RANGES = [...(Object.keys(RANGE_DAYS) as (keyof typeof RANGE_DAYS)[]), "BETWEEN_DATES" as const];
const KEY_NAMES: Record<ReportKey, string> = {
  CLUSTER: "cluster",
  CAUSE: "cause",
  POOL: "pool",
  ZONE: "zone",
  OS_IMAGE: "OS image",
  POLICY: "policy",
  LABEL: "label",
};
const KEYS = Object.keys(KEY_NAMES) as ReportKey[];
const DAY_SECONDS = 86_400;

export interface ReportChoices {
  variables: { filter: ReportFilter; by: ReportKey; label: string | null };
  /** The key in words. */
  keyName: string;
}

/** The start of a UTC day, or of one some days later. */
function midnight(date: string, daysLater: number): string | null {
  const at = Date.parse(`${date}T00:00:00Z`);
  return Number.isNaN(at) ? null : new Date(at + daysLater * DAY_SECONDS * 1000).toISOString();
}

export function useReportChoices(): ReportChoices {
  const range = useChoice("range", RANGES);
  const [[from], [to], [selector], [label]] = [
    useParameter("from"),
    useParameter("to"),
    useParameter("selector"),
    useParameter("label"),
  ];
  const times = useMemo(() => {
    if (range === "BETWEEN_DATES") return { sinceAt: midnight(from, 0), untilAt: midnight(to, 1) };
    return { sinceAt: range && secondsAgo(RANGE_DAYS[range] * DAY_SECONDS) };
  }, [range, from, to]);
  const chosen = useChoice("by", KEYS) ?? "CLUSTER";
  // Until a label is named, the groups stay the clusters.
  const by = chosen === "LABEL" && label === "" ? "CLUSTER" : chosen;
  return {
    variables: { filter: { ...times, clusterSelector: selector || null }, by, label: by === "LABEL" ? label : null },
    keyName: by === "LABEL" ? `label ${label}` : KEY_NAMES[by],
  };
}

function DateFilter({ name, label }: { name: string; label: string }): ReactNode {
  const [value, set] = useParameter(name);
  return <input type="date" aria-label={label} defaultValue={value} onChange={(event) => set(event.target.value)} />;
}

export function RangeChoices(): ReactNode {
  const range = useChoice("range", RANGES);
  return (
    <>
      <TextFilter name="selector" label="Cluster labels" placeholder="env=prod" />
      <ChoiceFilter name="range" label="Range" none="Last 30 days" choices={RANGES} />
      {range === "BETWEEN_DATES" && (
        <>
          <DateFilter name="from" label="First day, in UTC" />
          <DateFilter name="to" label="Last day, in UTC" />
        </>
      )}
    </>
  );
}

export function KeyChoices(): ReactNode {
  const [, set] = useParameter("by");
  const by = useChoice("by", KEYS) ?? "CLUSTER";
  return (
    <>
      <select aria-label="Group by" value={by} onChange={(event) => set(event.target.value.toLowerCase())}>
        {KEYS.map((key) => (
          <option key={key} value={key}>
            By {KEY_NAMES[key]}
          </option>
        ))}
      </select>
      {by === "LABEL" && <TextFilter name="label" label="Label" placeholder="Its key, such as team" />}
    </>
  );
}
