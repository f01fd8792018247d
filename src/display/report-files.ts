// Names and labels come from the clusters, so no file may let one act as a formula, a link or markup.
import { NO_KEY, type ReportData, reportGaps, reportRecords, reportTables } from "./report.ts";

/** A spreadsheet evaluates a cell that begins with one of these, even within quotes. */
const FORMULA = /^(?:[\t\r\n]|\s*[-=+@＝＋－＠])/;
const MARKUP = /[\\`*_[\]<>|~&!$@]|:(?=\/|\w+:)|(?<=www)\./gi;

export function csvCell(value: string | number | null): string {
  if (typeof value !== "string") return value === null ? "" : String(Number(value.toFixed(4)));
  // A spreadsheet may be set to split at semicolons or tabs, and then takes no notice of quotes within a line.
  const text = value.replace(/(?<=[;\t\r\n])(?=[ "]*[-=+@])/g, "'");
  const inert = FORMULA.test(text) ? `'${text}` : text;
  return /^[\w./:= ()-]*$/.test(inert) ? inert : `"${inert.replaceAll('"', '""')}"`;
}

export function markdownText(text: string): string {
  return text.replace(MARKUP, "\\$&").replace(/[\r\n\u2028\u2029]+/g, " ");
}

export function reportCsv(report: ReportData, by: string): string {
  return reportRecords(report, by)
    .map((cells) => `${cells.map(csvCell).join(",")}\n`)
    .join("");
}

export function reportMarkdown(report: ReportData, by: string): string {
  const line = (cells: string[]): string => `| ${cells.map(markdownText).join(" | ")} |`;
  const tables = reportTables(report, by).flatMap(({ title, headers, rows }) => [
    `## ${markdownText(title)}`,
    [line(headers), line(headers.map(() => "---")), ...rows.map(line)].join("\n"),
  ]);
  return `${["# Fleetmedic report", rangeText(report), ...reportGaps(report), ...tables].join("\n\n")}\n`;
}

export function rangeText({ current, previous }: ReportData): string {
  const minute = (at: string): string => at.slice(0, 16).replace("T", " ");
  return `From ${minute(current.sinceAt)} to ${minute(current.untilAt)} UTC. The range before began at ${minute(previous.sinceAt)}.`;
}

/** What `-o json` prints. */
export function reportObject(report: ReportData, by: string): object {
  const { current, previous, rows, ...rest } = report;
  return {
    by,
    ...current,
    previous,
    rows: rows.map((row) => ({ key: row.key ?? NO_KEY, ...row.current, previous: row.previous })),
    ...rest,
  };
}
