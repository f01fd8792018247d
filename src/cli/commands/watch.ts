import type { Command } from "commander";
import { currentCursor, followEvents } from "../follow.ts";
import type { EventFilter } from "../generated/operations.ts";
import { optionalClusterId } from "../lookups.ts";
import { clusterOption, collectWords, examples, outputOption, parsePositive } from "../options.ts";
import { Columns, isStructured, type OutputOptions, printNote, printStreamed } from "../output.ts";
import { eventRow } from "../views/event.ts";
import { enumValues } from "../words.ts";

interface WatchOptions extends OutputOptions {
  alerts?: boolean;
  cluster?: string;
  selector?: string;
  machine?: string;
  type?: string[];
  severity?: string[];
  after?: string;
  count?: number;
}

async function watch(options: WatchOptions): Promise<void> {
  const filter: EventFilter = {
    alertsOnly: options.alerts,
    types: enumValues("EventType", options.type),
    severities: enumValues("Severity", options.severity),
    clusterId: await optionalClusterId(options.cluster),
    clusterSelector: options.selector,
    machineName: options.machine,
  };
  // Read even where a cursor is given, so that a service that cannot be reached is an error and not a wait.
  const now = await currentCursor();
  printNote(`Watching ${options.alerts ? "alerts" : "events"}. Ctrl-C ends it.`);
  const columns = new Columns();
  let seen = 0;
  for await (const event of followEvents(filter, options.after ?? now)) {
    if (isStructured(options)) await printStreamed(event, options);
    else columns.print([eventRow(event)]);
    if (++seen === options.count) return;
  }
}

export function addWatchCommand(program: Command): void {
  program
    .command("watch")
    .summary("print events as they happen")
    .description(
      "Print events as they happen. After a lost connection it resumes with none missed. With -o json, each is one line.",
    )
    .option("--alerts", "only events about repairs, outages and holds")
    .addOption(clusterOption("only this cluster's"))
    .option("-l, --selector <selector>", "only those of clusters with these labels")
    .option("--machine <name>", "only this Machine's")
    .option("--type <types>", "only these types, such as remediation-started", collectWords)
    .option("--severity <severities>", "only these of info, warning and critical", collectWords)
    .option("--after <cursor>", "start after this event rather than now")
    .option("--count <count>", "end after this many", parsePositive)
    .addOption(outputOption())
    .addHelpText(
      "after",
      examples("fleetmedic watch --alerts", "fleetmedic watch -l env=prod --severity warning,critical -o json"),
    )
    .action(watch);
}
