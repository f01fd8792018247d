import { type ChangeOptions, describeProblem, doneLine } from "../change.ts";
import { plural, stateCell, tally } from "../format.ts";
import type {
  AdviceFragment,
  ApplyResultFragment,
  ModeChangeFragment,
  PolicyChangeFragment,
  PreviewPoliciesQuery,
} from "../generated/operations.ts";
import { type Cell, printDiff, printLines, printSection, printWarnings } from "../output.ts";
import { decisionText } from "./machine.ts";

export type Applied = Omit<ApplyResultFragment, "userErrors">;
export type Preview = NonNullable<PreviewPoliciesQuery["policyPreview"]["preview"]>;

export function policyChangeText({ name, outcome, version, previousVersion }: PolicyChangeFragment): string {
  const was = previousVersion !== null && previousVersion !== version ? `, was ${previousVersion}` : "";
  return `healthpolicy/${name} ${outcome.toLowerCase()}${version === null ? "" : ` (version ${version}${was})`}`;
}

export function modeChangeText({ clusterName, from, to }: ModeChangeFragment): string {
  const change = from === to ? `stays in ${to.toLowerCase()}` : `${from.toLowerCase()} -> ${to.toLowerCase()}`;
  return `cluster/${clusterName} ${change}`;
}

export function printAdvice(advice: readonly AdviceFragment[] | null): void {
  printSection(
    "Advice",
    (advice ?? []).map(({ severity, code, message }) => [stateCell(severity), code, message]),
  );
}

export function printApplied({ policies, budgets, warnings, advice }: Applied, options: ChangeOptions): void {
  printWarnings((warnings ?? []).map(describeProblem));
  const lines = [
    ...(policies ?? []).map(policyChangeText),
    ...(budgets ?? []).map(({ name, outcome }) => `remediationbudget/${name} ${outcome.toLowerCase()}`),
  ];
  printLines(lines.map((line) => doneLine(line, options)));
  printAdvice(advice);
}

export function printDiffs({ policies, budgets }: Applied): void {
  for (const { diff } of [...(policies ?? []), ...(budgets ?? [])]) printDiff(diff.unified);
}

function previewRows({ clusterName, problem, changes, changedCount }: Preview["clusters"]["nodes"][number]): Cell[][] {
  if (problem !== null) return [[clusterName, null, "NOT_JUDGED", null, problem]];
  const rows = changes.map(({ machineName, effect, loss, verdictBefore, verdictAfter, decisionAfter }): Cell[] => [
    clusterName,
    machineName,
    stateCell(effect),
    `${verdictBefore.state} -> ${verdictAfter.state}`,
    loss ? `It loses ${loss.rule}. ${loss.evidence}` : (decisionText(decisionAfter) ?? verdictAfter.message),
  ]);
  return changedCount > changes.length ? [...rows, [clusterName, `and ${changedCount - changes.length} more`]] : rows;
}

export function printPreview(preview: Preview | null): void {
  if (!preview || preview.clusterCount === 0) return;
  const { changedCount, machineCount, clusterCount, clusters } = preview;
  const effects = tally({
    "newly condemned": preview.newlyCondemnedCount,
    "newly repaired": preview.newlyRepairedCount,
    "blocked by a tie": preview.newlyTiedCount,
    "losing rules": preview.rulesLostCount,
    "left unrepaired": preview.repairLostCount,
    spared: preview.sparedCount,
  });
  const changed = `${changedCount} of ${plural(machineCount, "Machine")} in ${plural(clusterCount, "cluster")}`;
  printLines(["", `Changes the verdict, decision or rules of ${changed}${effects && `: ${effects}`}.`]);
  if (preview.unreachableCount > 0) printLines([`${plural(preview.unreachableCount, "cluster")} could not be judged.`]);
  const rows = clusters.nodes.flatMap(previewRows);
  const unlisted = clusters.totalCount - clusters.nodes.length;
  if (unlisted > 0) rows.push([`and ${unlisted} more`]);
  printSection("Preview", rows, ["CLUSTER", "MACHINE", "EFFECT", "VERDICT", "THEN"]);
}
