import type { RolloutCommand } from "../../src/core/rollout/commands.ts";
import { findingsOf, memberCounts, shareDone, waveProgress } from "../../src/core/rollout/progress.ts";
import { pageSize } from "../../src/services/paging.ts";
import { adviseOnEdit } from "../../src/services/policies/advice.ts";
import { beginRollout, type CommandInput, directRollout } from "../../src/services/rollouts/commands.ts";
import {
  findRollout,
  followRollout,
  listMembers,
  listRollouts,
  viewerCommands,
} from "../../src/services/rollouts/read.ts";
import { loadCluster } from "../clusters/loaders.ts";
import type { ApiContext } from "../context.ts";
import { upperCase } from "../enums.ts";
import type { Resolvers } from "../generated/types.ts";
import { globalId, uuidOf } from "../ids.ts";
import { payload } from "../payload.ts";
import { loadPolicyVersion } from "../policies/loaders.ts";
import type { RolloutSource } from "./mappers.ts";

function direct(
  context: ApiContext,
  kind: RolloutCommand["kind"],
  input: CommandInput,
): ReturnType<typeof payload<{ rollout: RolloutSource }>> {
  return payload(() => directRollout(context, kind, { ...input, id: uuidOf(input.id, "Rollout") }));
}

export const rolloutResolvers: Resolvers = {
  Query: {
    rollout: (_root, { id }, context) => findRollout(context, uuidOf(id, "Rollout")),
    rollouts: (_root, args, context) => listRollouts(context, args),
  },
  Mutation: {
    rolloutStart: (_root, { input }, context) => payload(() => beginRollout(context, input)),
    rolloutPause: (_root, { input }, context) => direct(context, "pause", input),
    rolloutResume: (_root, { input }, context) => direct(context, "resume", input),
    rolloutPromote: (_root, { input }, context) => direct(context, "promote", input),
    rolloutAbort: (_root, { input }, context) => direct(context, "abort", input),
  },
  Subscription: {
    rolloutProgress: {
      subscribe: (_root, { id }, context) => followRollout(context, uuidOf(id, "Rollout")),
      resolve: (records: RolloutSource) => records,
    },
  },
  RolloutStartPayload: {
    advice: ({ policies }, _args, context) => (policies ? adviseOnEdit(context, { policies, budgets: [] }) : null),
  },
  Rollout: {
    id: ({ rollout }) => globalId("Rollout", rollout.id),
    policies: ({ rollout }) => rollout.policies,
    policyName: ({ rollout }) => rollout.policies[0].name,
    version: ({ rollout }) => rollout.policies[0].version,
    policyVersion: (
      {
        rollout: {
          policies: [{ name, version }],
        },
      },
      _args,
      context,
    ) => loadPolicyVersion(context, { name, version }),
    previousVersion: ({ rollout }) => rollout.policies[0].previousVersion,
    state: ({ rollout }) => rollout.state,
    viewerCommands: async ({ rollout }, _args, context) => (await viewerCommands(context, rollout)).map(upperCase),
    message: ({ rollout }) => rollout.message,
    progress: (records, _args, context) => shareDone(records, context.now()),
    currentWave: ({ rollout: { stage } }) => (stage.kind === "planning" ? null : stage.wave + 1),
    waves: (records) => waveProgress(records),
    counts: (records) => memberCounts(records),
    clusters: (records, args, context) => listMembers(context, records, args),
    maxNewlyUnhealthy: ({ rollout }) => String(rollout.plan.maxNewlyUnhealthy),
    maxLosingRepairs: ({ rollout }) => String(rollout.plan.maxLosingRepairs),
    maxRepairs: ({ rollout }) => rollout.plan.maxRepairs,
    shadowSeconds: ({ rollout }) => rollout.plan.shadowSeconds,
    unreachableSeconds: ({ rollout }) => rollout.plan.unreachableSeconds,
    unreachableTolerance: ({ rollout }) => String(rollout.plan.unreachableTolerance),
    autoRollback: ({ rollout }) => rollout.plan.autoRollback,
    startedBy: ({ rollout }) => rollout.startedBy,
    startedAt: ({ rollout }) => rollout.startedAt,
    endedAt: ({ rollout }) => rollout.endedAt,
  },
  RolloutPolicy: {
    policyVersion: ({ name, version }, _args, context) => loadPolicyVersion(context, { name, version }),
  },
  RolloutCluster: {
    previousVersion: ({ previousVersions }) => previousVersions[0],
    cluster: ({ clusterId }, _args, context) => loadCluster(context, clusterId),
    wave: ({ wave }) => (wave === null ? null : wave + 1),
    problem: ({ problem, haltedWith }) => problem ?? haltedWith,
    newlyCondemnedCount: ({ condemned }) => condemned.length,
    losingRepairsCount: ({ losing }) => losing.length,
    findings: (member, page) => findingsOf(member).slice(0, pageSize(page)),
    newlyCondemned: ({ condemned }, page) => condemned.slice(0, pageSize(page)).map(({ name }) => name),
  },
};
