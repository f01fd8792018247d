import { pageSize } from "../../src/services/paging.ts";
import { pageOfPreview, previewPolicies } from "../../src/services/previews/preview.ts";
import { loadCluster } from "../clusters/loaders.ts";
import type { Resolvers } from "../generated/types.ts";
import { loadMachine } from "../machines/loaders.ts";
import { payload } from "../payload.ts";

export const previewResolvers: Resolvers = {
  Query: {
    policyPreview: (_root, { input }, context) =>
      payload(async () => ({ preview: await previewPolicies(context, input) })),
  },
  Preview: { clusters: (preview, page) => pageOfPreview(preview, page) },
  PreviewCluster: {
    cluster: ({ clusterId }, _args, context) => loadCluster(context, clusterId),
    changes: ({ clusterId, changes }, page) =>
      changes.slice(0, pageSize(page)).map((change) => ({ ...change, clusterId })),
  },
  PreviewChange: {
    machine: ({ clusterId, uid }, _args, context) => loadMachine(context, { clusterId, uid }),
    machineName: ({ name }) => name,
    verdictBefore: ({ before }) => before.verdict,
    verdictAfter: ({ after }) => after.verdict,
    decisionBefore: ({ before }) => before.decision,
    decisionAfter: ({ after }) => after.decision,
  },
};
