import { describeProblem } from "../change.ts";
import { clock, plural, span } from "../format.ts";
import { bullets, code, codeBlock, fitted } from "../markdown.ts";
import { typed } from "../words.ts";
import { type Applied, changedObjects, type Preview, previewSummary, whatFollows } from "./edits.ts";
import type { ReplayReport } from "./replay.ts";

/** Characters for each list and for all diffs. Together they stay under GitHub's 65,536 for one comment. */
const LIST_ROOM = 5000;
const DIFF_ROOM = 25_000;

/** `replay` is its result, or why there is none; null if none was called for. */
export interface DiffReport extends Applied {
  preview: Preview | null;
  replay: ReplayReport | { problem: string } | null;
}

function section(title: string, ...blocks: (string | false)[]): string[] {
  const filled = blocks.filter((block): block is string => block !== false && block !== "");
  return filled.length === 0 ? [] : [`### ${title}`, ...filled];
}

function machineBlocks(preview: Preview): string[] {
  const items = preview.clusters.nodes.flatMap(({ clusterName, problem, changes }) =>
    problem === null
      ? changes.map(
          (change) =>
            `**${typed(change.effect)}** ${code(`${clusterName}/${change.machineName}`)}: ${change.verdictBefore.state} → ${change.verdictAfter.state}. ${code(whatFollows(change))}`,
        )
      : `**not judged** ${code(clusterName)}: ${code(problem)}`,
  );
  return [
    previewSummary(preview).join(" "),
    bullets(items, LIST_ROOM, preview.changedCount + preview.unreachableCount),
  ];
}

function replayBlocks(replay: NonNullable<DiffReport["replay"]>): string[] {
  if (!("summary" in replay)) return [`There is no result: ${code(replay.problem)}`];
  const { summary, state } = replay;
  const { added, addedRecoveredUnaided, dropped, sooner, later, same } = summary;
  const range = `From ${clock(replay.fromAt)} to ${clock(replay.toAt)}: ${plural(summary.changes, "change")} in ${plural(summary.clusters, "cluster")}.`;
  const partial =
    state === "COMPLETED"
      ? ""
      : ` **The replay did not finish, so these figures are partial.** It is ${typed(state)}: ${code(replay.problem ?? "no problem was given")}`;
  const items = replay.repairs.map(
    ({ difference, shiftSeconds, clusterName, machineName, draftAt, currentAt, outcome, evidence }) =>
      `**${typed(difference)}${shiftSeconds ? ` by ${span(shiftSeconds)}` : ""}** ${code(`${clusterName}/${machineName}`)} at ${clock(draftAt ?? currentAt ?? "")} (in fact: ${typed(outcome)}). ${code(evidence)}`,
  );
  return [
    range + partial,
    [
      "| Repairs added | Of those, recovered unaided | Dropped | Sooner | Later | The same | Gaps in history |",
      "| --- | --- | --- | --- | --- | --- | --- |",
      `| ${[added, addedRecoveredUnaided, dropped, sooner, later, same, summary.gaps].join(" | ")} |`,
    ].join("\n"),
    bullets(items, LIST_ROOM, added + dropped + sooner + later),
  ];
}

/** For a comment on a pull request. */
export function diffMarkdown(report: DiffReport): string {
  const changed = changedObjects(report);
  const diffs = fitted(
    changed.flatMap(({ diff }) => (diff.unified ? codeBlock("diff", diff.unified) : [])),
    DIFF_ROOM,
  );
  const list = (items: string[]): string => bullets(items, LIST_ROOM);
  const blocks = [
    `## Fleetmedic: ${changed.length === 0 ? "no differences" : plural(changed.length, "change")}`,
    list(changed.map(({ outcome, kind, name }) => `**${typed(outcome)}** ${kind} ${code(name)}`)),
    ...section("Warnings", list((report.warnings ?? []).map((each) => `Note: ${code(describeProblem(each))}`))),
    ...section(
      "Modes",
      list(
        (report.modeChanges ?? []).map(
          ({ clusterName, from, to }) => `**${typed(from)} → ${typed(to)}** ${code(clusterName)}`,
        ),
      ),
    ),
    ...section("Machines", ...(report.preview ? machineBlocks(report.preview) : [])),
    ...section("Replay", ...(report.replay ? replayBlocks(report.replay) : [])),
    ...section(
      "Advice",
      changed.length > 0 &&
        list((report.advice ?? []).map(({ severity, message }) => `**${typed(severity)}** ${code(message)}`)),
    ),
    ...section(
      "Manifests",
      ...diffs.shown,
      diffs.left > 0 && `Left out for their length: ${plural(diffs.left, "diff")}.`,
    ),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
