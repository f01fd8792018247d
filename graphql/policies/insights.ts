import { adviceOrder } from "../../src/core/advice/index.ts";
import {
  countLongerThan,
  DEFAULT_BOUNDS,
  highMedian,
  histogram,
  percentile,
} from "../../src/core/statistics/durations.ts";
import { matchLabel } from "../../src/core/statistics/spells.ts";
import { RequestError } from "../../src/services/errors.ts";
import { pageOfList } from "../../src/services/paging.ts";
import { adviseOnFleet } from "../../src/services/policies/advice.ts";
import { conditionStatistics, joinStatistics } from "../../src/services/statistics/read.ts";
import { loadCluster } from "../clusters/loaders.ts";
import type { Resolvers } from "../generated/types.ts";

const MAX_BOUNDS = 100;

function readBounds(bounds: readonly number[]): readonly number[] {
  if (bounds.length <= MAX_BOUNDS && bounds.every((bound, index) => bound > (bounds[index - 1] ?? -1))) return bounds;
  throw new RequestError("BAD_USER_INPUT", `"boundsSeconds" must be up to ${MAX_BOUNDS} rising numbers, none below 0.`);
}

export const insightResolvers: Resolvers = {
  Query: {
    advice: async (_root, { filter, ...page }, context) =>
      pageOfList(page, await adviseOnFleet(context, filter ?? {}), adviceOrder),
    conditionStatistics: (_root, { filter, conditions }, context) =>
      conditionStatistics(context, filter ?? {}, conditions ?? null),
    joinStatistics: (_root, { filter }, context) => joinStatistics(context, filter ?? {}),
  },
  Advice: {
    clusters: async ({ clusterIds }, _args, context) => {
      const clusters = await Promise.all(clusterIds.map((id) => loadCluster(context, id)));
      return clusters.filter((cluster) => cluster !== null);
    },
  },
  ConditionStatistic: { rule: matchLabel, clearedUnaided: ({ cleared }) => cleared },
  DurationSummary: {
    count: (durations) => durations.length,
    medianSeconds: (durations, { high }) => (high ? highMedian(durations) : percentile(durations, 50)),
    p90Seconds: (durations) => percentile(durations, 90),
    p99Seconds: (durations) => percentile(durations, 99),
    maxSeconds: (durations) => percentile(durations, 100),
    longerThan: (durations, { seconds }) => countLongerThan(durations, seconds),
    histogram: (durations, { boundsSeconds }) => histogram(durations, readBounds(boundsSeconds ?? DEFAULT_BOUNDS)),
  },
};
