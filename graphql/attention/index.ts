import { guidanceFor } from "../../src/core/alerts/guidance.ts";
import { alertLabels } from "../../src/core/alerts/labels.ts";
import { acknowledgeItem, mayHandle, reopenItem, snoozeItem } from "../../src/services/attention/handle.ts";
import { findAttentionItem, pageAttention } from "../../src/services/attention/read.ts";
import { alertContentOf } from "../../src/services/events/alert-content.ts";
import { findIncident } from "../../src/services/incidents/read.ts";
import type { Area } from "../area.ts";
import { loadCluster } from "../clusters/loaders.ts";
import type { Resolvers } from "../generated/types.ts";
import { eventIdOf, globalId, parseEventId, withClusterKey } from "../ids.ts";
import { loadMachine } from "../machines/loaders.ts";
import { payload } from "../payload.ts";
import { loadRemediation } from "../remediations/loaders.ts";

/** Tables show an item's `uid`, so that serves too. */
function withItemKey<Input extends { id: string }>(input: Input): Omit<Input, "id"> & { id: number } {
  return { ...input, id: parseEventId(input.id) ?? eventIdOf(input.id, "AttentionItem") };
}

const resolvers: Resolvers = {
  Query: { attention: (_, args, context) => pageAttention(context, withClusterKey(args.filter), args) },
  Mutation: {
    attentionAcknowledge: (_, { input }, context) =>
      payload(async () => ({ item: await acknowledgeItem(context, withItemKey(input)) })),
    attentionSnooze: (_, { input }, context) =>
      payload(async () => ({ item: await snoozeItem(context, withItemKey(input)) })),
    attentionReopen: (_, { input }, context) =>
      payload(async () => ({ item: await reopenItem(context, withItemKey(input)) })),
  },
  AttentionItem: {
    id: ({ id }) => globalId("AttentionItem", id),
    uid: ({ id }) => String(id),
    cause: ({ name }) => name,
    severity: ({ facts }) => facts.severity,
    alertKey: ({ key }) => key,
    labels: ({ facts, key }) => alertLabels(facts, key),
    runbookUrl: (item, _, { serviceUrl }) => guidanceFor(item.name, item, serviceUrl()).runbookUrl,
    command: (item, _, { serviceUrl }) => guidanceFor(item.name, item, serviceUrl()).command,
    nextCommand: (item, _, { serviceUrl }) => guidanceFor(item.name, item, serviceUrl()).nextCommand,
    cluster: ({ clusterId }, _, context) => (clusterId === null ? null : loadCluster(context, clusterId)),
    machine: ({ clusterId, machineUid }, _, context) =>
      clusterId === null || machineUid === null ? null : loadMachine(context, { clusterId, uid: machineUid }),
    remediation: ({ remediationId }, _, context) =>
      remediationId === null ? null : loadRemediation(context, remediationId),
    incident: ({ details: { incidentId } }, _, context) =>
      typeof incidentId === "string" ? findIncident(context, incidentId) : null,
    canHandle: async ({ clusterId }, _, context) =>
      mayHandle(context.caller, clusterId === null ? null : ((await loadCluster(context, clusterId))?.labels ?? null)),
  },
  Event: {
    cause: (event, _, { serviceUrl }) => alertContentOf(event, serviceUrl()).cause,
    labels: (event, _, { serviceUrl }) => (event.facts ? alertContentOf(event, serviceUrl()).labels : null),
    runbookUrl: (event, _, { serviceUrl }) => alertContentOf(event, serviceUrl()).runbookUrl,
    command: (event, _, { serviceUrl }) => alertContentOf(event, serviceUrl()).command,
    nextCommand: (event, _, { serviceUrl }) => alertContentOf(event, serviceUrl()).nextCommand,
  },
};

export const attention: Area = {
  resolvers,
  nodes: {
    async AttentionItem(context, key) {
      const id = parseEventId(key);
      return id === null ? null : findAttentionItem(context, id);
    },
  },
};
