import type { Gap, ReplayedRepair } from "../../src/core/replay/model.ts";
import {
  cancelReplay,
  findReplay,
  followReplay,
  listReplays,
  readFindings,
  startReplay,
} from "../../src/services/replays/requests.ts";
import { loadCluster } from "../clusters/loaders.ts";
import type { Resolvers } from "../generated/types.ts";
import { globalId, uuidOf } from "../ids.ts";
import { loadMachine } from "../machines/loaders.ts";
import { payload } from "../payload.ts";
import { loadText } from "../policies/rendering.ts";
import type { ReplaySource } from "./mappers.ts";

export const replayResolvers: Resolvers = {
  Query: {
    replay: (_root, { id }, context) => findReplay(context, uuidOf(id, "Replay")),
    replays: (_root, page, context) => listReplays(context, page),
  },
  Mutation: {
    replayStart: (_root, { input }, context) => payload(() => startReplay(context, input)),
    replayCancel: (_root, { input }, context) => payload(() => cancelReplay(context, uuidOf(input.id, "Replay"))),
  },
  Subscription: {
    replayProgress: {
      subscribe: (_root, { id }, context) => followReplay(context, uuidOf(id, "Replay")),
      resolve: (replay: ReplaySource) => replay,
    },
  },
  Replay: {
    id: ({ id }) => globalId("Replay", id),
    policyNames: ({ request }) => [...request.drafts.map(({ name }) => name), ...(request.retired ?? [])],
    drafts: ({ request }) => request.drafts,
    clusterSelector: ({ request }) => request.clusterSelector ?? {},
    replacementSeconds: ({ request }) => request.replacementSeconds,
    fromAt: ({ request }) => request.fromAt,
    toAt: ({ request }) => request.toAt,
    repairs: (replay, { differences, outcomes, search, ...page }, context) =>
      readFindings<ReplayedRepair>(
        context,
        replay,
        { kinds: differences ?? ["ADDED", "DROPPED", "SOONER", "LATER"], outcomes, search },
        page,
      ),
    gaps: (replay, page, context) => readFindings<Gap>(context, replay, { kinds: ["GAP"] }, page),
  },
  ReplayDraft: {
    yaml: ({ name, spec }, _args, context) => loadText(context, { kind: "HealthPolicy", name, spec }),
    clusterSelector: ({ spec }) => spec.clusterSelector ?? {},
  },
  ReplayRepair: {
    cluster: ({ clusterId }, _args, context) => loadCluster(context, clusterId),
    machine: ({ clusterId, machineUid }, _args, context) => loadMachine(context, { clusterId, uid: machineUid }),
    difference: ({ kind }) => kind,
    shiftSeconds: ({ currentAt, draftAt }) =>
      currentAt === null || draftAt === null ? null : (draftAt - currentAt) / 1000,
  },
  ReplayGap: { cluster: ({ clusterId }, _args, context) => loadCluster(context, clusterId) },
};
