import { type Command, InvalidArgumentError, Option } from "commander";
import { type ReportData, reportGaps, reportTables } from "../../display/report.ts";
import { rangeText, reportCsv, reportMarkdown, reportObject } from "../../display/report-files.ts";
import { request } from "../client.ts";
import { ENUMS, GetReport, type ReportKey } from "../generated/operations.ts";
import { isClusterName } from "../lookups.ts";
import { clusterOption, examples, limitOption, outputOption, parsePast } from "../options.ts";
import { type OutputOptions, present, printLines, printSection, printText, printWarnings } from "../output.ts";
import { typed } from "../words.ts";

interface Grouping {
  by: ReportKey;
  label?: string;
}

interface ReportOptions extends OutputOptions {
  since?: string;
  until?: string;
  by: Grouping;
  cluster?: string;
  selector?: string;
  limit?: number;
}

const ROWS_IN_TABLE = 25;
const MOST_ROWS = 10_000;
const MOST_LISTED = 500;
const KEYS = ENUMS.ReportKey.filter((key) => key !== "LABEL");
const KEY_WORDS = `${KEYS.map(typed).join(", ")} or label:KEY`;

function parseGrouping(text: string): Grouping {
  const label = /^label[:=](.+)$/.exec(text)?.[1];
  if (label !== undefined) return { by: "LABEL", label };
  const by = KEYS.find((key) => typed(key) === typed(text));
  if (by === undefined) throw new InvalidArgumentError(`Write ${KEY_WORDS}.`);
  return { by };
}

function printForPeople(report: ReportData, by: string): void {
  printLines([rangeText(report)]);
  for (const { title, headers, rows } of reportTables(report, by)) {
    printSection(
      title,
      rows,
      headers.map((header) => header.toUpperCase()),
    );
  }
}

async function report(options: ReportOptions): Promise<void> {
  const { since, until, cluster, selector, output, limit } = options;
  const { report: found } = await request(GetReport, {
    filter: { sinceAt: since, untilAt: until, cluster, clusterSelector: selector },
    ...options.by,
    rows: limit ?? (output === undefined ? ROWS_IN_TABLE : MOST_ROWS),
    listed: output === undefined ? ROWS_IN_TABLE : MOST_LISTED,
  });
  const by = options.by.label === undefined ? typed(options.by.by) : `label:${options.by.label}`;
  if (output === "csv") printText(reportCsv(found, by));
  else if (output === "markdown" || output === "md") printText(reportMarkdown(found, by));
  else await present(reportObject(found, by), options, () => printForPeople(found, by));
  printWarnings(reportGaps(found));
  // A slip in the name must not pass for a cluster with no faults.
  if (cluster !== undefined && found.rowCount === 0 && !(await isClusterName(cluster)))
    printWarnings([`There is no cluster named ${cluster}.`]);
}

export function addReportCommand(program: Command): void {
  program
    .command("report")
    .description("sum up the faults, repairs and lost time of a range, beside the range before")
    .option("--since <time>", "from this time on, or from this long ago (default: 30 days before the end)", parsePast)
    .option("--until <time>", "before this time, or before this long ago", parsePast)
    .addOption(
      new Option("--by <key>", `group by ${KEY_WORDS}`).argParser(parseGrouping).default({ by: "CLUSTER" }, "cluster"),
    )
    .addOption(clusterOption("only in this cluster"))
    .option("-l, --selector <selector>", "only in clusters with these labels")
    .addOption(limitOption(`${ROWS_IN_TABLE} groups in a table, and ${MOST_ROWS} with -o`))
    .addOption(outputOption(["json", "yaml", "csv", "markdown", "md"]))
    .addHelpText(
      "after",
      examples(
        "fleetmedic report --since 30d --by cause",
        "fleetmedic report --since 2026-01-01T00:00:00Z --until 2026-02-01T00:00:00Z --by label:team -o markdown",
      ),
    )
    .action(report);
}
