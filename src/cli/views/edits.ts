import type { ManifestKind } from "../../manifests/manifest.ts";
import { type ChangeOptions, describeProblem, doneLine } from "../change.ts";
import { plural, stateCell, tally } from "../format.ts";
import type {
  AdviceFragment,
  ApplyResultFragment,
  ModeChangeFragment,
  PolicyChangeFragment,
  PreviewPoliciesQuery,
} from "../generated/operations.ts";
import { type Cell, printDiff, printLines, printNote, printSection, printWarnings } from "../output.ts";
import { decisionText } from "./machine.ts";

export type Applied = Omit<ApplyResultFragment, "userErrors">;
export type Preview = NonNullable<PreviewPoliciesQuery["policyPreview"]["preview"]>;

export function policyChangeText({ name, outcome, version, previousVersion }: PolicyChangeFragment): string {
  const was = previousVersion !== null && previousVersion !== version ? `, was ${previousVersion}` : "";
  return `healthpolicy/${name} ${outcome.toLowerCase().replace("_", " ")}${version === null ? "" : ` (version ${version}${was})`}`;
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

type AppliedObject = NonNullable<Applied["receivers"]>[number] & { kind: ManifestKind };

export function objectsIn({ policies, budgets, receivers, clusterModes }: Applied): AppliedObject[] {
  const lists = { HealthPolicy: policies, RemediationBudget: budgets, Receiver: receivers, ClusterMode: clusterModes };
  return Object.entries(lists).flatMap(([kind, list]) =>
    (list ?? []).map((each) => ({ ...each, kind: kind as ManifestKind })),
  );
}

export function changedObjects(applied: Applied): AppliedObject[] {
  return objectsIn(applied).filter(({ outcome }) => outcome !== "UNCHANGED");
}

/** False where only labels, or things other than policies, change. */
export function judgesAnew({ policies }: Applied): boolean {
  return (policies ?? []).some(
    ({ outcome, version, previousVersion }) =>
      version !== previousVersion || !["UNCHANGED", "UPDATED"].includes(outcome),
  );
}

function objectText({ kind, name, outcome }: AppliedObject): string {
  return `${kind.toLowerCase()}/${name} ${outcome.toLowerCase().replace("_", " ")}`;
}

export function printApplied(applied: Applied, options: ChangeOptions): void {
  const { policies, modeChanges, rollouts, warnings, advice } = applied;
  printWarnings((warnings ?? []).map(describeProblem));
  const lines = [
    ...(policies ?? []).map(policyChangeText),
    ...objectsIn({ ...applied, policies: null }).map(objectText),
    ...(modeChanges ?? []).map(modeChangeText),
  ];
  printLines(lines.map((line) => doneLine(line, options)));
  if (!options.dryRun) {
    for (const { policyName } of rollouts ?? [])
      printNote(`Follow it with "fleetmedic rollout status ${policyName} --wait".`);
  }
  printAdvice(advice);
}

export function printDiffs(applied: Applied): void {
  for (const each of changedObjects(applied)) {
    // The lines of a diff do not show these.
    if (each.diff.unified === "" || each.outcome === "ROLLING_OUT") printLines([`${objectText(each)}, once applied`]);
    printDiff(each.diff.unified);
  }
  printSection(
    "Modes",
    (applied.modeChanges ?? []).map((each) => [modeChangeText(each)]),
  );
}

export function whatFollows({
  loss,
  decisionAfter,
  verdictAfter,
}: Preview["clusters"]["nodes"][number]["changes"][number]): string {
  return loss ? `It loses ${loss.rule}. ${loss.evidence}` : (decisionText(decisionAfter) ?? verdictAfter.message);
}

function previewRows({ clusterName, problem, changes, changedCount }: Preview["clusters"]["nodes"][number]): Cell[][] {
  if (problem !== null) return [[clusterName, null, "NOT_JUDGED", null, problem]];
  const rows = changes.map((change): Cell[] => [
    clusterName,
    change.machineName,
    stateCell(change.effect),
    `${change.verdictBefore.state} -> ${change.verdictAfter.state}`,
    whatFollows(change),
  ]);
  return changedCount > changes.length ? [...rows, [clusterName, `and ${changedCount - changes.length} more`]] : rows;
}

export function previewSummary(preview: Preview): string[] {
  const { changedCount, machineCount, clusterCount } = preview;
  const effects = tally({
    "newly condemned": preview.newlyCondemnedCount,
    "newly repaired": preview.newlyRepairedCount,
    "blocked by a tie": preview.newlyTiedCount,
    "losing rules": preview.rulesLostCount,
    "left unrepaired": preview.repairLostCount,
    spared: preview.sparedCount,
  });
  const changed = `${changedCount} of ${plural(machineCount, "Machine")} in ${plural(clusterCount, "cluster")}`;
  return [
    `Changes the verdict, decision or rules of ${changed}${effects && `: ${effects}`}.`,
    ...(preview.unreachableCount > 0 ? [`${plural(preview.unreachableCount, "cluster")} could not be judged.`] : []),
  ];
}

export function printPreview(preview: Preview | null): void {
  if (!preview || preview.clusterCount === 0) return;
  const { clusters } = preview;
  printLines(["", ...previewSummary(preview)]);
  const rows = clusters.nodes.flatMap(previewRows);
  const unlisted = clusters.totalCount - clusters.nodes.length;
  if (unlisted > 0) rows.push([`and ${unlisted} more`]);
  printSection("Preview", rows, ["CLUSTER", "MACHINE", "EFFECT", "VERDICT", "THEN"]);
}
