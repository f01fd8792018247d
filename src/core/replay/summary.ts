import type { ReplayedRepair, ReplayFinding, ReplaySummary } from "./model.ts";

export const NOTHING_FOUND: ReplaySummary = {
  clusters: 0,
  changes: 0,
  added: 0,
  addedRecoveredUnaided: 0,
  dropped: 0,
  sooner: 0,
  later: 0,
  same: 0,
  cutShort: 0,
  gaps: 0,
  incidentCount: 0,
  incidents: [],
};

const COUNTERS = {
  ADDED: "added",
  DROPPED: "dropped",
  SOONER: "sooner",
  LATER: "later",
  SAME: "same",
  GAP: "gaps",
} as const;

export function tally(summary: ReplaySummary, findings: readonly ReplayFinding[]): ReplaySummary {
  const sum = { ...summary };
  for (const finding of findings) {
    sum[COUNTERS[finding.kind]]++;
    if (finding.kind === "GAP") continue;
    if (finding.kind === "ADDED" && finding.outcome === "RECOVERED_UNAIDED") sum.addedRecoveredUnaided++;
    if (finding.outcome === "REPLACED" && (finding.projected || finding.currentAt === null || finding.draftAt === null))
      sum.cutShort++;
  }
  return sum;
}

/** For a spell in which a real repair was started. Not every kind of repair shows in a Machine's own history. */
export function aided(repair: ReplayedRepair): ReplayedRepair {
  if (repair.outcome === "RECOVERED_UNAIDED") return { ...repair, outcome: "RECOVERED_AFTER_REPAIR" };
  return repair.outcome === "DELETED" ? { ...repair, outcome: "REPLACED" } : repair;
}
