import { type Command, InvalidArgumentError } from "commander";
import { request } from "../client.ts";
import { span } from "../format.ts";
import {
  type ConditionMatchInput,
  type DurationsFragment,
  GetConditionStatistics,
  GetJoinStatistics,
  type StatisticsFilter,
} from "../generated/operations.ts";
import { clusterOption, examples, outputOption, parsePast, parseSeconds } from "../options.ts";
import { type Cell, type OutputOptions, present, printNote, printTable } from "../output.ts";
import { typed } from "../words.ts";

interface StatisticsOptions extends OutputOptions, Omit<StatisticsFilter, "sinceAt" | "untilAt"> {
  since?: string;
  until?: string;
  longerThan?: number;
  condition?: ConditionMatchInput[];
}

function collectCondition(text: string, earlier: ConditionMatchInput[] = []): ConditionMatchInput[] {
  const [, onMachine, type, negated, status] = /^(machine:)?([^!=]+)(!?)=(True|False|Unknown)$/.exec(text) ?? [];
  if (type === undefined)
    throw new InvalidArgumentError("Write TYPE=STATUS or TYPE!=STATUS, where STATUS is True, False or Unknown.");
  return [...earlier, { on: onMachine ? "MACHINE" : "NODE", type, ...(negated ? { statusNot: status } : { status }) }];
}

function withFilterOptions(command: Command): Command {
  return command
    .option("--since <time>", "from this time on, or from this long ago", parsePast)
    .option("--until <time>", "before this time, or before this long ago", parsePast)
    .addOption(clusterOption("only in this cluster"))
    .option("--cluster-selector <selector>", "only in clusters with these labels")
    .option("-l, --selector <selector>", "only Machines with these labels")
    .option("--pool <name>", "only in this pool")
    .option("--zone <name>", "only in this zone")
    .option("--policy <name>", "only Machines that this policy selects")
    .option("--longer-than <duration>", "also count those that would have outlasted this timeout", parseSeconds)
    .addOption(outputOption());
}

function filterOf({
  since,
  until,
  cluster,
  clusterSelector,
  selector,
  pool,
  zone,
  policy,
}: StatisticsOptions): StatisticsFilter {
  return { sinceAt: since, untilAt: until, cluster, clusterSelector, selector, pool, zone, policy };
}

function timeoutOf({ longerThan }: StatisticsOptions): { timeout?: number; timed: boolean } {
  return { timeout: longerThan, timed: longerThan !== undefined };
}

function ifTimed<Item>({ longerThan }: StatisticsOptions, item: Item): Item[] {
  return longerThan === undefined ? [] : [item];
}

const DURATION_HEADERS = ["MEDIAN", "P90", "P99", "MAX"];

function spanCell(seconds: number | null): Cell {
  return seconds === null ? null : span(seconds);
}

function durationCells({ medianSeconds, p90Seconds, p99Seconds, maxSeconds }: DurationsFragment): Cell[] {
  return [medianSeconds, p90Seconds, p99Seconds, maxSeconds].map(spanCell);
}

async function conditions(options: StatisticsOptions): Promise<void> {
  const { conditionStatistics } = await request(GetConditionStatistics, {
    filter: filterOf(options),
    conditions: options.condition,
    ...timeoutOf(options),
  });
  await present({ conditions: conditionStatistics }, options, () => {
    if (conditionStatistics.length === 0) return printNote("No condition fired in this range.");
    printTable(
      [
        "CONDITION",
        "ON",
        "TIMES",
        "MACHINES",
        "CLEARED-UNAIDED",
        "REPAIRED",
        "ONGOING",
        ...DURATION_HEADERS,
        "UNAIDED-P99",
        ...ifTimed(options, "UNAIDED-LONGER"),
      ],
      conditionStatistics.map((row) => [
        row.rule,
        typed(row.on),
        row.count,
        row.machineCount,
        row.clearedUnaided,
        row.repaired,
        row.ongoing,
        ...durationCells(row.durations),
        // A timeout should outlast the faults that cleared by themselves. The other columns include repaired faults.
        spanCell(row.clearedDurations.p99Seconds),
        ...ifTimed(options, row.clearedDurations.longerThan),
      ]),
    );
  });
}

async function joins(options: StatisticsOptions): Promise<void> {
  const { joinStatistics } = await request(GetJoinStatistics, { filter: filterOf(options), ...timeoutOf(options) });
  const { durations, neverJoined, waiting } = joinStatistics;
  await present(joinStatistics, options, () =>
    printTable(
      ["JOINED", "NEVER-JOINED", "WAITING", ...DURATION_HEADERS, ...ifTimed(options, "LONGER")],
      [[durations.count, neverJoined, waiting, ...durationCells(durations), ...ifTimed(options, durations.longerThan)]],
    ),
  );
}

export function addStatisticsCommand(program: Command): void {
  const statistics = program
    .command("statistics")
    .alias("stats")
    .description("measure how long conditions last and Nodes take to join, to choose timeouts")
    .addHelpText(
      "after",
      examples(
        "fleetmedic statistics conditions --since 30d --condition 'Ready!=True' --longer-than 5m",
        "fleetmedic statistics joins --pool gpu",
      ),
    );
  withFilterOptions(
    statistics
      .command("conditions")
      .description("how often each condition fired, how long it lasted, and how it ended"),
  )
    .option("--condition <rule>", "such as Ready!=True or machine:EtcdPodHealthy=False; may repeat", collectCondition)
    .action(conditions);
  withFilterOptions(statistics.command("joins").description("how long Nodes take to join")).action(joins);
}
