import { BRIEF_GAP_MS } from "../../display/labels.ts";
import { clock, plural, span, stateCell } from "../format.ts";
import type {
  ReplayDraftsQuery,
  ReplayFragment,
  ReplayGapsQuery,
  ReplayRepairsQuery,
} from "../generated/operations.ts";
import { type Cell, printFacts, printSection } from "../output.ts";
import { typed } from "../words.ts";

type Repair = NonNullable<ReplayRepairsQuery["replay"]>["repairs"]["nodes"][number];
type Gap = NonNullable<ReplayGapsQuery["replay"]>["gaps"]["nodes"][number];

export interface ReplayReport extends ReplayFragment, NonNullable<ReplayDraftsQuery["replay"]> {
  repairs: Repair[];
  gaps: Gap[];
}

function repairRow(repair: Repair): Cell[] {
  const { clusterName, machineName, difference, draftAt, currentAt, shiftSeconds, outcome, evidence } = repair;
  const doubts = [repair.projected && "projected", repair.spansGap && "spans a gap"].filter(Boolean).join(", ");
  const change = shiftSeconds ? `${difference} by ${span(shiftSeconds)}` : difference;
  return [
    clock(draftAt ?? currentAt ?? ""),
    clusterName,
    machineName,
    doubts ? `${change} (${doubts})` : change,
    typed(outcome),
    evidence,
  ];
}

export function printReplay(replay: ReplayReport): void {
  const { summary } = replay;
  printFacts([
    ["Replay", replay.id],
    ["Policies", replay.policyNames.join(", ")],
    [
      "Clusters",
      [...new Set(replay.drafts.map(({ clusterSelector }) => clusterSelector || "all"))].join("; ") +
        (replay.clusterSelector && `, narrowed to ${replay.clusterSelector}`),
    ],
    ["State", stateCell(replay.state)],
    ["Problem", replay.problem],
    [
      "Range",
      `${clock(replay.fromAt)} to ${clock(replay.toAt)}: ${plural(summary.changes, "change")} in ${plural(summary.clusters, "cluster")}`,
    ],
    [
      "Repairs added",
      summary.added > 0 ? `${summary.added}, of which ${summary.addedRecoveredUnaided} in fact recovered unaided` : 0,
    ],
    ["Repairs dropped", summary.dropped],
    ["Sooner", summary.sooner],
    ["Later", summary.later],
    ["The same", summary.same],
    [
      "Uncertain",
      summary.cutShort > 0 && `${summary.cutShort}, where the Machine was really replaced and its history ends`,
    ],
  ]);
  printSection("Differences", replay.repairs.map(repairRow), [
    "TIME",
    "CLUSTER",
    "MACHINE",
    "DIFFERENCE",
    "IN-FACT",
    "EVIDENCE",
  ]);
  printSection(
    `Incidents${summary.incidentCount > summary.incidents.length ? ` (first ${summary.incidents.length} of ${summary.incidentCount})` : ""}`,
    summary.incidents.map((each) => [
      clock(each.startedAt),
      each.endedAt && clock(each.endedAt),
      each.mostFailedNodes,
      each.factor.description,
    ]),
    ["FROM", "TO", "FAILED", "FACTOR"],
  );
  const part = summary.gaps > replay.gaps.length ? ` (first ${replay.gaps.length} of ${summary.gaps})` : "";
  printSection(`Gaps in history${part}`, gapRows(replay.gaps), ["CLUSTER", "FROM", "TO", "REASON"]);
}

function gapRows(gaps: readonly Gap[]): Cell[][] {
  const long = gaps.filter(({ fromAt, toAt }) => Date.parse(toAt) - Date.parse(fromAt) >= BRIEF_GAP_MS);
  const brief = gaps.length - long.length;
  return [
    ...long.map(({ clusterName, fromAt, toAt, reason }) => [clusterName, clock(fromAt), clock(toAt), reason]),
    ...(brief > 0 ? [[null, null, null, `${plural(brief, "gap")} of under a minute; -o json lists them.`]] : []),
  ];
}
