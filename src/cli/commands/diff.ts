import type { Command } from "commander";
import { describeProblem, mutate } from "../change.ts";
import { CliError, EXIT, found } from "../exit.ts";
import { CancelReplay, DiffManifests, type PolicyPreviewInput, StartReplay } from "../generated/operations.ts";
import { type ImportOptions, manifestInput, withImportOptions } from "../import-options.ts";
import { examples, outputOption, parsePast, parseSeconds } from "../options.ts";
import { type OutputOptions, present, printLines, printNote, printText, printWarnings } from "../output.ts";
import { pruneInput, type SourceOptions, sourceInput, withSourceOptions } from "../source-options.ts";
import { type DiffReport, diffMarkdown } from "../views/diff-markdown.ts";
import { changedObjects, judgesAnew, printAdvice, printDiffs, printPreview } from "../views/edits.ts";
import { printReplay } from "../views/replay.ts";
import { NO_PREVIEW, previewOf, requireContent } from "./apply.ts";
import { followReplay, readReport } from "./replay.ts";

interface DiffOptions extends ImportOptions, SourceOptions, OutputOptions {
  preview: boolean;
  /** The time from which to replay. */
  replay?: string | false;
  replayTimeout: number;
}

const LISTED_REPAIRS = 50;

/** A replay that fails does not fail the diff: the report says so in its place. */
async function replayOf(
  input: PolicyPreviewInput,
  fromAt: string,
  timeoutSeconds: number,
): Promise<DiffReport["replay"]> {
  try {
    const { id } = found((await mutate(StartReplay, { ...input, fromAt })).replay, "replay");
    const ended = await followReplay(id, timeoutSeconds).catch(async (error: unknown) => {
      await mutate(CancelReplay, { id });
      throw error;
    });
    return (await readReport(ended, { limit: LISTED_REPAIRS })).whole;
  } catch (error) {
    if (error instanceof CliError) return { problem: error.message };
    throw error;
  }
}

function printReport(report: DiffReport): void {
  printWarnings((report.warnings ?? []).map(describeProblem));
  if (changedObjects(report).length === 0) return printNote("No differences.");
  printDiffs(report);
  printPreview(report.preview);
  if (report.replay && "summary" in report.replay) {
    printLines([""]);
    printReplay(report.replay);
  } else if (report.replay) printWarnings([`The replay has no result. ${report.replay.problem}`]);
  printAdvice(report.advice);
}

async function diff(options: DiffOptions): Promise<void> {
  const source = sourceInput(options);
  const files = await manifestInput(options);
  const applied = await mutate(DiffManifests, { ...files, ...source }).catch((error: unknown) => {
    // Here 1 means that there are differences, which a pull request's check lets pass.
    throw error instanceof CliError && error.exitCode === EXIT.no ? new CliError(error.message) : error;
  });
  requireContent(applied, options);
  const input = { ...files, ...pruneInput(options) };
  const fromAt = options.replay ?? (options.output === "markdown" && parsePast("7d"));
  const report: DiffReport = {
    ...applied,
    preview: judgesAnew(applied) && options.preview ? await previewOf(input) : null,
    replay: judgesAnew(applied) && fromAt ? await replayOf(input, fromAt, options.replayTimeout) : null,
  };
  await present(report, options, () =>
    options.output === "markdown" ? printText(diffMarkdown(report)) : printReport(report),
  );
  if (changedObjects(report).length > 0) process.exitCode = EXIT.no;
}

export function addDiffCommand(program: Command): void {
  withSourceOptions(withImportOptions(program.command("diff")))
    .summary("show what apply would change, in manifests and on Machines")
    .description(
      "Compare files with what is stored, and show which Machines would change verdict or decision. " +
        "Needs only a viewer's token. Exits 1 if they differ, and above 1 if they could not be applied.",
    )
    .option("--no-preview", NO_PREVIEW)
    .option(
      "--replay <since>",
      "replay the changes over history from this long ago (default for markdown: 7d)",
      parsePast,
    )
    .option("--no-replay", "leave the replay out of the Markdown")
    .option("--replay-timeout <duration>", "give the replay up after this long", parseSeconds, 300)
    .addOption(outputOption(["json", "yaml", "markdown"]))
    .addHelpText(
      "after",
      examples("fleetmedic diff -f policies.yaml", "fleetmedic diff -R -f fleet --source fleet --prune -o markdown"),
    )
    .action(diff);
}
