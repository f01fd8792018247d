import type { Command } from "commander";
import { request } from "../client.ts";
import { CliError, found } from "../exit.ts";
import { clock } from "../format.ts";
import {
  ClusterHistory,
  type HistoryFilter,
  type HistoryFragment,
  MachineHistory,
  MachineTimeline,
} from "../generated/operations.ts";
import { describeMachineName, machineByDefault, machineNamed } from "../lookups.ts";
import { clusterOption, collectWords, examples, limitOption, outputOption, parsePast } from "../options.ts";
import { type OutputOptions, present, printNote, printTable } from "../output.ts";
import { type Listing, readPages } from "../paging.ts";
import { printTimeline } from "../views/timeline.ts";
import { enumValues } from "../words.ts";

interface HistoryOptions extends OutputOptions {
  cluster?: string;
  since?: string;
  until?: string;
  kind?: string[];
  limit?: number;
  timeline?: boolean;
}

type Entries = Listing<HistoryFragment["nodes"][number]>;

const DEFAULT_LIMIT = 100;

async function machineEntries(
  name: string,
  filter: HistoryFilter,
  { cluster, limit = DEFAULT_LIMIT }: HistoryOptions,
): Promise<Entries> {
  const { id } = await machineNamed(name, cluster);
  return readPages(async (at) => {
    const { node } = await request(MachineHistory, { id, filter, ...at });
    return found(node?.__typename === "Machine" ? node.history : null, describeMachineName(name, cluster));
  }, limit);
}

function clusterEntries(
  name: string,
  filter: HistoryFilter,
  { limit = DEFAULT_LIMIT }: HistoryOptions,
): Promise<Entries> {
  return readPages(
    async (at) =>
      found((await request(ClusterHistory, { name, filter, ...at })).cluster, `cluster named ${name}`).history,
    limit,
  );
}

async function showTimeline(name: string, options: HistoryOptions): Promise<void> {
  const { cluster, since: sinceAt, until: untilAt } = options;
  const { timeline } = found(
    (await request(MachineTimeline, { name, cluster, sinceAt, untilAt })).machine,
    describeMachineName(name, cluster),
  );
  await present(timeline, options, () => printTimeline(timeline));
}

async function history(subject: string, second: string | undefined, options: HistoryOptions): Promise<void> {
  const { type, name } = machineByDefault(subject, second, ["cluster"]);
  if (options.timeline) {
    if (type !== "machine") throw new CliError("Only a Machine has a timeline.");
    return showTimeline(name, options);
  }
  const filter = { kinds: enumValues("HistoryKind", options.kind), sinceAt: options.since, untilAt: options.until };
  const { items, truncated } = await (type === "machine" ? machineEntries : clusterEntries)(name, filter, options);
  const entries = items.toReversed();
  if (truncated) printNote(`Only the newest ${entries.length} are shown. Raise --limit to see more.`);
  await present({ entries }, options, () => {
    if (entries.length === 0) printNote("No history found.");
    else
      printTable(
        ["TIME", "KIND", "CHANGE"],
        entries.map(({ recordedAt, kind, message }) => [clock(recordedAt), kind, message]),
      );
  });
}

export function addHistoryCommand(program: Command): void {
  program
    .command("history")
    .description("list the recorded changes to a Machine or a cluster, oldest first")
    .argument("<subject>", "a Machine's or Node's name, or cluster/NAME")
    .argument("[name]", "the name, where the subject is only a type")
    .addOption(clusterOption())
    .option("--since <time>", "from this time on, or from this long ago", parsePast)
    .option("--until <time>", "before this time, or before this long ago", parsePast)
    .option("--kind <kinds>", "only these of machine, node, verdict and decision", collectWords)
    .option("--timeline", "show how long each state and condition lasted")
    .addOption(limitOption(String(DEFAULT_LIMIT)))
    .addOption(outputOption())
    .addHelpText(
      "after",
      examples(
        "fleetmedic history one-md-0-x7k2p --since 2h",
        "fleetmedic history node-17 --timeline",
        "fleetmedic history cluster/one",
      ),
    )
    .action(history);
}
