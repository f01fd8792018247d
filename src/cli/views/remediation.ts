import { moment, stateCell, versioned } from "../format.ts";
import type { FindRemediationQuery } from "../generated/operations.ts";
import { printFacts, printSection } from "../output.ts";
import { FINDING_HEADERS, findingRow, stepText } from "./machine.ts";

export function printRemediation(repair: NonNullable<FindRemediationQuery["remediation"]>): void {
  printFacts([
    ["Repair", repair.uid],
    ["Machine", `${repair.machineName} in ${repair.cluster.qualifiedName}`],
    ["State", stateCell(repair.state)],
    ["Message", repair.message],
    ["Reason", repair.reason],
    ["Policy", repair.policyName && versioned(repair.policyName, repair.policyVersionNumber)],
    ["Plan", repair.steps.map(stepText).join(", then ")],
    ["Requested by", [repair.requestedBy, repair.requestReason].filter(Boolean).join(": ")],
    ["Approved by", [repair.approvedBy, repair.approvalReason].filter(Boolean).join(": ")],
    ["Overrides", repair.overrides.join(", ")],
    ["Follows", repair.predecessor && `${repair.predecessor.uid}, of ${repair.predecessor.machineName}`],
    ["Replaced by", repair.replacementName],
    ["Proposed", moment(repair.proposedAt)],
    ["Started", moment(repair.startedAt)],
    ["Closed", moment(repair.closedAt)],
  ]);
  printSection("Evidence", repair.evidence.map(findingRow), FINDING_HEADERS);
  printSection(
    "Steps taken",
    repair.runs.map(({ step, startedAt, writtenAt, endedBecause, progress }) => [
      stepText(step),
      moment(startedAt),
      endedBecause ?? progress ?? (writtenAt ? "written" : "not written yet"),
    ]),
  );
  printSection(
    "Pods that block the drain",
    (repair.closedAt ? [] : (repair.runs.at(-1)?.blockers ?? [])).map(({ pod, budgets, reason }) => [
      pod,
      budgets.join(", ") || null,
      reason,
    ]),
    ["POD", "BUDGET", "REASON"],
  );
}
