import { ratio } from "../../src/core/report/figures.ts";
import { openReport } from "../../src/services/report/read.ts";
import type { Area } from "../area.ts";
import { loadCluster } from "../clusters/loaders.ts";
import type { Resolvers } from "../generated/types.ts";

function nodeHoursLost({ lostSeconds }: { lostSeconds: number }): number {
  return lostSeconds / 3600;
}

const resolvers: Resolvers = {
  Query: { report: (_, { filter, by, label }, context) => openReport(context, filter ?? {}, by, label ?? null) },
  Report: {
    rows: (report, { limit }) => report.rows(limit),
    worstHosts: (report, { limit }) => report.worstHosts(limit),
    heldReplacements: (report, { limit }) => report.heldReplacements(limit),
  },
  ReportPeriod: { totals: async (period) => (await period.figures()).totals },
  ReportFigures: {
    meanDetectSeconds: ({ detectSeconds, detected }) => ratio(detectSeconds, detected),
    meanRecoverSeconds: ({ recoverSeconds, recovered }) => ratio(recoverSeconds, recovered),
    nodeHoursLost,
    repairs: ({ repairsByOutcome }) => repairsByOutcome.reduce((sum, { count }) => sum + count, 0),
    coverage: ({ coveredMachines, sampledMachines }) => ratio(coveredMachines, sampledMachines),
  },
  ReportBucket: { nodeHoursLost },
  HostRecord: { nodeHoursLost, cluster: ({ clusterId }, _, context) => loadCluster(context, clusterId) },
  HeldReplacement: { cluster: ({ clusterId }, _, context) => loadCluster(context, clusterId) },
};

export const report: Area = { resolvers };
