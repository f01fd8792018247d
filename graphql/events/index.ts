import { eventCursor } from "../../src/services/events/cursor.ts";
import { followEvents } from "../../src/services/events/follow.ts";
import { headCursor, pageEvents } from "../../src/services/events/read.ts";
import type { EventFilter, LoggedEvent } from "../../src/store/event-reads.ts";
import type { Area } from "../area.ts";
import { loadCluster } from "../clusters/loaders.ts";
import type { EventFilter as EventFilterInput, Resolvers } from "../generated/types.ts";
import { clusterIdOf, machineKeyOf, optionalId, remediationIdOf } from "../ids.ts";
import { loadMachine } from "../machines/loaders.ts";
import { loadRemediation } from "../remediations/loaders.ts";

function filterOf(input: EventFilterInput | null | undefined): EventFilter {
  const { clusterId, machineId, remediationId, ...terms } = input ?? {};
  return {
    ...terms,
    clusterIds: optionalId(clusterId, (id) => [clusterIdOf(id)]),
    machine: optionalId(machineId, machineKeyOf),
    remediationId: optionalId(remediationId, remediationIdOf),
  };
}

const itself = (event: LoggedEvent): LoggedEvent => event;

const resolvers: Resolvers = {
  Query: {
    events: (_, args, context) => pageEvents(context, filterOf(args.filter), args.orderBy, args),
    eventCursor: (_, _args, context) => headCursor(context),
  },
  Subscription: {
    events: {
      subscribe: (_, { after, filter }, context) => followEvents(context, { after, filter: filterOf(filter) }),
      resolve: itself,
    },
    remediationAlerts: {
      subscribe: (_, { after, filter }, context) =>
        followEvents(context, { after, filter: { ...filterOf(filter), alertsOnly: true } }),
      resolve: itself,
    },
  },
  Event: {
    cursor: ({ id }) => eventCursor(id),
    alertKey: ({ alert }) => alert?.key,
    alertStatus: ({ alert }) => alert?.status,
    clusterName: ({ cluster }) => cluster?.name,
    machineName: ({ machine }) => machine?.name,
    cluster: ({ clusterId }, _, context) => (clusterId === null ? null : loadCluster(context, clusterId)),
    machine: ({ clusterId, machine }, _, context) =>
      clusterId === null || machine === null ? null : loadMachine(context, { clusterId, uid: machine.uid }),
    remediation: ({ remediationId }, _, context) =>
      remediationId === null ? null : loadRemediation(context, remediationId),
  },
};

export const events: Area = { resolvers };
