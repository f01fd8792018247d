// A report as tables, which the CLI and the console show and write out alike.
import { durationParts } from "./labels.ts";

export interface ReportFigures {
  faults: number;
  ongoing: number;
  meanDetectSeconds: number | null;
  meanRecoverSeconds: number | null;
  nodeHoursLost: number;
  repairs: number;
  repairsByOutcome: readonly { state: string; count: number }[];
  heldThenRecovered: number;
  replacedByOthers: number;
  wouldHaveHeld: number;
  coverage: number | null;
}

interface Percentiles {
  medianSeconds: number | null;
  p90Seconds: number | null;
}

export interface ReportPeriod {
  sinceAt: string;
  untilAt: string;
  totals: ReportFigures;
  timeToDetect: Percentiles;
  timeToRecover: Percentiles;
}

export interface ReportHost {
  host: string;
  clusterName: string;
  machineName: string;
  machineCount: number;
  faults: number;
  failures: number;
  causes: readonly string[];
  nodeHoursLost: number;
}

export interface ReportData {
  current: ReportPeriod;
  previous: ReportPeriod;
  rows: readonly { key: string | null; current: ReportFigures; previous: ReportFigures }[];
  rowCount: number;
  worstHosts: readonly ReportHost[];
  heldReplacements: readonly {
    clusterName: string;
    machineName: string;
    cause: string;
    startedAt: string;
    holds: readonly string[];
  }[];
  pendingClusterCount: number;
}

export interface TextTable {
  title: string;
  headers: string[];
  rows: string[][];
}

export const NO_KEY = "(none)";
const NO_VALUE = "-";

export function amountText(amount: number): string {
  return amount.toLocaleString("en", { maximumFractionDigits: amount < 1 ? 2 : amount < 100 ? 1 : 0 });
}

function timeText(seconds: number | null): string {
  return seconds === null ? NO_VALUE : durationParts(seconds).join(" ");
}

/** Rounded down, so that a gap never reads as 100%. */
function shareText(share: number | null): string {
  return share === null ? NO_VALUE : `${Math.floor(share * 1000 + 1e-9) / 10}%`;
}

function stateText(state: string): string {
  return state.toLowerCase().replaceAll("_", " ");
}

function countIn({ repairsByOutcome }: ReportFigures, state: string): number {
  return repairsByOutcome.find((each) => each.state === state)?.count ?? 0;
}

/** The states of the repairs of either range. */
function statesOf({ current, previous }: ReportData): string[] {
  return [...new Set([current, previous].flatMap(({ totals }) => totals.repairsByOutcome.map(({ state }) => state)))];
}

export function summaryTable(report: ReportData): TextTable {
  type Line = [name: string, text: (period: ReportPeriod) => string];
  const spread = ({ medianSeconds, p90Seconds }: Percentiles): string =>
    medianSeconds === null ? NO_VALUE : `${timeText(medianSeconds)} (${timeText(p90Seconds)})`;
  const lines: Line[] = [
    ["Faults", ({ totals }) => amountText(totals.faults)],
    ["Faults not yet over", ({ totals }) => amountText(totals.ongoing)],
    ["Time to detect, median (p90)", ({ timeToDetect }) => spread(timeToDetect)],
    ["Time to recover, median (p90)", ({ timeToRecover }) => spread(timeToRecover)],
    ["Node-hours lost", ({ totals }) => amountText(totals.nodeHoursLost)],
    ["Repairs", ({ totals }) => amountText(totals.repairs)],
    ...statesOf(report).map(
      (state): Line => [`Repairs: ${stateText(state)}`, ({ totals }) => amountText(countIn(totals, state))],
    ),
    ["Held by a brake, then recovered", ({ totals }) => amountText(totals.heldThenRecovered)],
    ["Replaced by the clusters' own checks", ({ totals }) => amountText(totals.replacedByOthers)],
    ["Of those, our brakes would have held", ({ totals }) => amountText(totals.wouldHaveHeld)],
    ["Coverage", ({ totals }) => shareText(totals.coverage)],
  ];
  return {
    title: "Summary",
    headers: ["Figure", "This range", "Range before"],
    rows: lines.map(([name, text]) => [name, text(report.current), text(report.previous)]),
  };
}

/** `by` names the key in words. */
export function groupTable({ rows }: Pick<ReportData, "rows">, by: string): TextTable {
  const beside = (now: number, before: number): string => `${amountText(now)} (${amountText(before)})`;
  return {
    title: `By ${by}`,
    headers: [
      by.charAt(0).toUpperCase() + by.slice(1),
      "Faults (before)",
      "Node-hours (before)",
      "Mean to detect",
      "Mean to recover",
      "Repairs",
      "Held, recovered",
      "Coverage",
    ],
    rows: rows.map(({ key, current, previous }) => [
      key ?? NO_KEY,
      beside(current.faults, previous.faults),
      beside(current.nodeHoursLost, previous.nodeHoursLost),
      timeText(current.meanDetectSeconds),
      timeText(current.meanRecoverSeconds),
      current.repairsByOutcome.map(({ state, count }) => `${count} ${stateText(state)}`).join(", ") || "0",
      amountText(current.heldThenRecovered),
      shareText(current.coverage),
    ]),
  };
}

export const HOST_COLUMNS: [header: string, text: (host: ReportHost) => string][] = [
  ["Host", ({ host }) => host],
  ["Cluster", ({ clusterName }) => clusterName],
  ["Last Machine", ({ machineName }) => machineName],
  ["Failures", ({ failures }) => amountText(failures)],
  ["Faults", ({ faults }) => amountText(faults)],
  ["Machines", ({ machineCount }) => amountText(machineCount)],
  ["Node-hours", ({ nodeHoursLost }) => amountText(nodeHoursLost)],
  ["Causes", ({ causes }) => causes.join(", ")],
];

export function reportTables(report: ReportData, by: string): TextTable[] {
  const hosts = {
    title: "Worst hosts",
    headers: HOST_COLUMNS.map(([header]) => header),
    rows: report.worstHosts.map((host) => HOST_COLUMNS.map(([, text]) => text(host))),
  };
  const held = {
    title: "Replaced by a cluster's own check, where our brakes would have held",
    headers: ["Cluster", "Machine", "Cause", "Began", "Holds"],
    rows: report.heldReplacements.map(({ clusterName, machineName, cause, startedAt, holds }) => [
      clusterName,
      machineName,
      cause,
      startedAt.replace(/\.\d+Z$/, "Z"),
      holds.join(", "),
    ]),
  };
  return [summaryTable(report), groupTable(report, by), hosts, held].filter(({ rows }) => rows.length > 0);
}

/** What the report leaves out, in sentences. */
export function reportGaps({ rows, rowCount, heldReplacements, current, pendingClusterCount }: ReportData): string[] {
  const { wouldHaveHeld } = current.totals;
  return [
    pendingClusterCount > 0 &&
      `Some faults from before the upgrade are missing. Clusters whose history is still being read: ${pendingClusterCount}.`,
    rows.length < rowCount && `Only the first ${amountText(rows.length)} of ${amountText(rowCount)} groups are listed.`,
    heldReplacements.length < wouldHaveHeld &&
      `Only the last ${heldReplacements.length} of ${amountText(wouldHaveHeld)} replacements that would have been held are listed.`,
  ].filter((gap) => gap !== false);
}

/** Each figure of each group, and the same for the range before. */
export function reportRecords(report: ReportData, by: string): (string | number | null)[][] {
  type Column = [name: string, value: (figures: ReportFigures) => number | null];
  const names = [
    "faults",
    "ongoing",
    "meanDetectSeconds",
    "meanRecoverSeconds",
    "nodeHoursLost",
    "repairs",
    "heldThenRecovered",
    "replacedByOthers",
    "wouldHaveHeld",
    "coverage",
  ] as const;
  const columns = [
    ...names.map((name): Column => [name, (figures) => figures[name]]),
    ...statesOf(report).map((state): Column => [`repairs.${state}`, (figures) => countIn(figures, state)]),
  ];
  const valuesOf = (figures: ReportFigures): (number | null)[] => columns.map(([, value]) => value(figures));
  return [
    [by, ...columns.map(([name]) => name), ...columns.map(([name]) => `previous.${name}`)],
    ...report.rows.map(({ key, current, previous }) => [key ?? NO_KEY, ...valuesOf(current), ...valuesOf(previous)]),
  ];
}
