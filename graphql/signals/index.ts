import { SIGNAL_PROBLEMS } from "../../src/core/signals/subject.ts";
import { pageSignals } from "../../src/services/signals/read.ts";
import type { Area } from "../area.ts";
import { loadCluster } from "../clusters/loaders.ts";
import type { Resolvers } from "../generated/types.ts";
import { withClusterKey } from "../ids.ts";
import { loadMachine } from "../machines/loaders.ts";

const resolvers: Resolvers = {
  Query: { signals: (_, args, context) => pageSignals(context, withClusterKey(args.filter), args) },
  Signal: {
    uid: ({ id }) => id,
    problem: ({ problem }) => problem && { code: problem, message: SIGNAL_PROBLEMS[problem] },
    cluster: ({ clusterId }, _, context) => (clusterId === null ? null : loadCluster(context, clusterId)),
    machine: ({ clusterId, machineUid: uid }, _, context) =>
      clusterId === null || uid === null ? null : loadMachine(context, { clusterId, uid }),
  },
  KubernetesNode: { alerts: ({ alerts = [] }) => alerts },
  NodeAlert: { counts: ({ ignored }) => ignored === undefined },
};

export const signals: Area = { resolvers };
