import type { Instant, LabelSelector } from "../../core/model/basics.ts";
import { addSums, type Figures, type GroupKey, noFigures, type ReportRow, rowsOf } from "../../core/report/figures.ts";
import { type ReportBucket, seriesOf, type TimeRange } from "../../core/report/series.ts";
import { type Durations, sortedDurations } from "../../core/statistics/durations.ts";
import {
  countBackfills,
  type HeldReplacement,
  type HostRecord,
  readBucketSums,
  readDurations,
  readHeldReplacements,
  readWorstHosts,
} from "../../store/faults/details.ts";
import { type Grouping, readCoverageSums, readFaultSums, readRepairCounts } from "../../store/faults/groups.ts";
import type { ReportSample } from "../../store/faults/sample.ts";
import { createReader, type Reader } from "../../store/reader.ts";
import { type ReadContext, readerOf, requireRole } from "../caller.ts";
import { RequestError } from "../errors.ts";

export interface ReportFilter {
  sinceAt?: Instant | null;
  untilAt?: Instant | null;
  cluster?: string | null;
  clusterSelector?: LabelSelector | null;
}

// Each part is read only if it is asked for, and then once.

export interface ReportPeriod extends TimeRange {
  figures: () => Promise<{ totals: Figures; groups: Map<GroupKey, Figures> }>;
  timeToDetect: () => Promise<Durations>;
  timeToRecover: () => Promise<Durations>;
  series: () => Promise<ReportBucket[]>;
}

export interface Report {
  current: ReportPeriod;
  previous: ReportPeriod;
  rows: (limit: number) => Promise<ReportRow[]>;
  rowCount: () => Promise<number>;
  worstHosts: (limit: number) => Promise<HostRecord[]>;
  heldReplacements: (limit: number) => Promise<HeldReplacement[]>;
  pendingClusterCount: () => Promise<number>;
}

const DAY_MS = 86_400_000;
const DEFAULT_RANGE_DAYS = 30;
const LONGEST_RANGE_DAYS = 3660;
const MOST_ROWS = 10_000;
const MOST_LISTED = 500;

export function openReport(
  context: ReadContext,
  filter: ReportFilter,
  by: Grouping["by"],
  label: string | null,
): Report {
  const scope = requireRole(context.caller, "VIEWER");
  const now = context.now();
  const { sinceAt, untilAt } = rangeOf(filter, now);
  const { cluster, clusterSelector } = filter;
  const sample: ReportSample = { scope, filter: { cluster, clusterSelector }, sinceAt, untilAt, now };
  const before = { ...sample, sinceAt: Math.max(0, 2 * sinceAt - untilAt), untilAt: sinceAt };
  const [read, grouping] = [readerOf(context), groupingOf(by, label)];
  const current = periodOf(read, sample, grouping);
  // On a connection of its own, so that Postgres reads both ranges at once.
  const previous = periodOf(createReader(context.database), before, grouping);
  const rows = once(async () => {
    const [late, early] = await Promise.all([current.figures(), previous.figures()]);
    return rowsOf(late.groups, early.groups);
  });
  return {
    current,
    previous,
    rows: async (limit) => (await rows()).slice(0, checked(limit, MOST_ROWS)),
    rowCount: async () => (await rows()).length,
    worstHosts: (limit) => readWorstHosts(read, sample, checked(limit, MOST_LISTED)),
    heldReplacements: (limit) => readHeldReplacements(read, sample, checked(limit, MOST_LISTED)),
    pendingClusterCount: () => countBackfills(read, sample),
  };
}

function rangeOf(filter: ReportFilter, now: Instant): TimeRange {
  const untilAt = filter.untilAt ?? now;
  const sinceAt = filter.sinceAt ?? untilAt - DEFAULT_RANGE_DAYS * DAY_MS;
  if (sinceAt >= untilAt) throw new RequestError("BAD_USER_INPUT", '"sinceAt" must be before "untilAt".');
  if (untilAt - sinceAt <= LONGEST_RANGE_DAYS * DAY_MS) return { sinceAt, untilAt };
  throw new RequestError("BAD_USER_INPUT", `A report may cover at most ${LONGEST_RANGE_DAYS} days.`);
}

function groupingOf(by: Grouping["by"], label: string | null): Grouping {
  if (by === "LABEL" && label) return { by, label };
  if (by !== "LABEL" && label === null) return { by };
  throw new RequestError("BAD_USER_INPUT", 'Give the key of a "label" if "by" is LABEL, and only then.');
}

function checked(limit: number, most: number): number {
  if (limit >= 0 && limit <= most) return limit;
  throw new RequestError("BAD_USER_INPUT", `"limit" must be from 0 to ${most}, not ${limit}.`);
}

function once<Value>(make: () => Promise<Value>): () => Promise<Value> {
  let made: Promise<Value> | undefined;
  return () => (made ??= make());
}

function periodOf(read: Reader, sample: ReportSample, grouping: Grouping): ReportPeriod {
  return {
    sinceAt: sample.sinceAt,
    untilAt: sample.untilAt,
    figures: once(() => readFigures(read, sample, grouping)),
    timeToDetect: once(async () => sortedDurations(await readDurations(read, sample, "detect"))),
    timeToRecover: once(async () => sortedDurations(await readDurations(read, sample, "recover"))),
    series: once(async () => seriesOf(sample, await readBucketSums(read, sample))),
  };
}

async function readFigures(
  read: Reader,
  sample: ReportSample,
  grouping: Grouping,
): ReturnType<ReportPeriod["figures"]> {
  const [faults, repairs, coverage] = await Promise.all([
    readFaultSums(read, sample, grouping),
    readRepairCounts(read, sample, grouping),
    readCoverageSums(read, sample, grouping),
  ]);
  const totals = noFigures();
  const groups = new Map<GroupKey, Figures>();
  function groupOf(key: GroupKey): Figures {
    const figures = groups.get(key) ?? noFigures();
    groups.set(key, figures);
    return figures;
  }
  for (const sums of [...faults, ...coverage]) addSums(totals, sums);
  for (const sums of [...faults, ...coverage.filter(({ key }) => key !== null)]) addSums(groupOf(sums.key), sums);
  for (const { key, isTotal, state, count } of repairs)
    (isTotal ? totals : groupOf(key)).repairsByOutcome.push({ state, count });
  return { totals, groups };
}
