import type { Command } from "commander";
import { mutate, reportChange } from "../change.ts";
import { request } from "../client.ts";
import { EXIT, found } from "../exit.ts";
import { plural } from "../format.ts";
import {
  CancelReplay,
  FindReplay,
  type ReplayDifference,
  ReplayDrafts,
  type ReplayFragment,
  ReplayGaps,
  type ReplayOutcome,
  ReplayRepairs,
  StartReplay,
} from "../generated/operations.ts";
import { type ImportOptions, manifestInput, withImportOptions } from "../import-options.ts";
import { collectWords, examples, limitOption, outputOption, parsePast, parseSeconds } from "../options.ts";
import { isStructured, type OutputOptions, present, printErrors, printNote } from "../output.ts";
import { readPages } from "../paging.ts";
import { pollUntil } from "../polling.ts";
import { ProgressBar } from "../progress.ts";
import { printReplay, type ReplayReport } from "../views/replay.ts";
import { enumValues } from "../words.ts";

interface ReportOptions extends OutputOptions {
  limit?: number;
  difference?: ReplayDifference[];
  outcome?: ReplayOutcome[];
  search?: string;
  wait?: boolean;
}

interface StartOptions extends ImportOptions, ReportOptions {
  since?: string;
  until?: string;
  selector?: string;
  replacementTime?: number;
  idempotencyKey?: string;
}

const TABLE_LIMIT = 20;
// Most gaps are brief, and share a row.
const GAP_LIMIT = 200;

async function replayWithId(id: string): Promise<ReplayFragment> {
  return found((await request(FindReplay, { id })).replay, `replay with the id ${id}`);
}

export async function followReplay(id: string, timeoutSeconds?: number): Promise<ReplayFragment> {
  const bar = new ProgressBar();
  try {
    return await pollUntil({
      async read() {
        const replay = await replayWithId(id);
        bar.show(replay.progress, replay.state === "QUEUED" ? "Waiting for a worker." : "Replaying.");
        return replay;
      },
      timeoutSeconds,
      isDone: ({ state }) => state !== "QUEUED" && state !== "RUNNING",
      describe: ({ summary }) => `It has read ${plural(summary.changes, "change")}.`,
    });
  } finally {
    bar.end();
  }
}

export async function readReport(
  replay: ReplayFragment,
  options: ReportOptions,
): Promise<{ whole: ReplayReport; truncated: boolean }> {
  const { id } = replay;
  const limit = options.limit ?? (isStructured(options) ? undefined : TABLE_LIMIT);
  const repairs = await readPages(
    async (at) =>
      found(
        (
          await request(ReplayRepairs, {
            id,
            differences: options.difference,
            outcomes: options.outcome,
            search: options.search,
            ...at,
          })
        ).replay,
        "such replay",
      ).repairs,
    limit,
  );
  const gaps = await readPages(
    async (at) => found((await request(ReplayGaps, { id, ...at })).replay, "such replay").gaps,
    options.limit ?? (isStructured(options) ? undefined : GAP_LIMIT),
  );
  const replayed = found((await request(ReplayDrafts, { id })).replay, "such replay");
  const whole = { ...replay, ...replayed, repairs: repairs.items, gaps: gaps.items };
  return { whole, truncated: repairs.truncated || gaps.truncated };
}

async function report(replay: ReplayFragment, options: ReportOptions): Promise<void> {
  const { whole, truncated } = await readReport(replay, options);
  await present(whole, options, () => printReplay(whole));
  if (truncated) printNote(`Only the first are listed. See more with "fleetmedic replay show ${replay.id} --limit N".`);
  if (replay.state === "FAILED" || replay.state === "CANCELLED") process.exitCode = EXIT.no;
}

/** Ctrl-C cancels the job, and what it has found so far is reported. A second one ends the command at once. */
async function followOrCancel(id: string): Promise<ReplayFragment> {
  const cancel = (): void => {
    mutate(CancelReplay, { id }).catch((error: unknown) =>
      printErrors([error instanceof Error ? error.message : String(error)]),
    );
  };
  process.once("SIGINT", cancel);
  try {
    return await followReplay(id);
  } finally {
    process.off("SIGINT", cancel);
  }
}

async function start(options: StartOptions): Promise<void> {
  const {
    since: fromAt = parsePast("7d"),
    until: toAt,
    selector: clusterSelector,
    replacementTime: replacementSeconds,
  } = options;
  const started = await mutate(StartReplay, {
    ...(await manifestInput(options)),
    fromAt,
    toAt,
    clusterSelector,
    replacementSeconds,
    idempotencyKey: options.idempotencyKey,
  });
  const replay = found(started.replay, "replay");
  if (options.wait) await report(await followOrCancel(replay.id), options);
  else await reportChange(replay, `replay/${replay.id} queued`, options);
}

function withReportOptions(command: Command): Command {
  return command
    .option(
      "--difference <kinds>",
      "list only these of added, dropped, sooner, later and same (default: all but same)",
      (text, earlier?: string[]) => enumValues("ReplayDifference", collectWords(text, earlier)),
    )
    .option(
      "--outcome <outcomes>",
      "list only Machines of which this became, such as recovered-unaided",
      (text, earlier?: string[]) => enumValues("ReplayOutcome", collectWords(text, earlier)),
    )
    .option("--search <text>", "list only Machines with this in their name or their cluster's")
    .addOption(limitOption(`${TABLE_LIMIT} in a table`))
    .addOption(outputOption());
}

export function addReplayCommand(program: Command): void {
  const replay = program
    .command("replay")
    .description("run a draft policy over stored history, and see which repairs it adds and drops")
    .addHelpText(
      "after",
      examples(
        "fleetmedic replay -f workers.yaml --since 30d",
        "fleetmedic replay -f workers.yaml -l env=prod --no-wait",
      ),
    );
  const starting = replay
    .command("start", { isDefault: true })
    .description("replay drafts; nothing is stored or acted on, and Ctrl-C cancels");
  withReportOptions(withImportOptions(starting))
    .option("--since <time>", "from this time on, or from this long ago (default: 7d)", parsePast)
    .option("--until <time>", "up to this time, or up to this long ago (default: now)", parsePast)
    .option("-l, --selector <selector>", "only clusters with these labels")
    .option("--replacement-time <duration>", "how long a simulated replacement takes (default: 5m)", parseSeconds)
    .option("--no-wait", "queue it and print its id")
    .option(
      "--idempotency-key <key>",
      "a repeat with the same key and the same --since, as a time, gives the first replay",
    )
    .action(start);
  withReportOptions(replay.command("show").description("show what a replay has found"))
    .argument("<id>", "the replay")
    .option("-w, --wait", "show progress until it ends")
    .action(async (id: string, options: ReportOptions) =>
      report(await (options.wait ? followReplay : replayWithId)(id.replace(/^replay\//, "")), options),
    );
  replay
    .command("cancel")
    .description("stop a replay; what it has found stays readable")
    .argument("<id>", "the replay")
    .addOption(outputOption())
    .action(async (id: string, options: OutputOptions) => {
      const { replay: cancelled } = await mutate(CancelReplay, { id: id.replace(/^replay\//, "") });
      await reportChange(found(cancelled, "replay"), "The replay is cancelled", options);
    });
}
