import { FACTOR_TRAITS, factorOf, factorText, summaryOf } from "../../src/core/incidents/factors.ts";
import { findIncident, pageIncidents, pageMembers } from "../../src/services/incidents/read.ts";
import type { Area } from "../area.ts";
import { loadCluster } from "../clusters/loaders.ts";
import type { Resolvers } from "../generated/types.ts";
import { globalId, isUuid, uuidOf, withClusterKey } from "../ids.ts";

const resolvers: Resolvers = {
  Query: {
    incidents: (_, args, context) => pageIncidents(context, withClusterKey(args.filter), args),
    // Alerts name an incident by its UUID, so that serves too.
    incident: (_, { id }, context) => findIncident(context, isUuid(id) ? id : uuidOf(id, "Incident")),
  },
  Incident: {
    id: ({ id }) => globalId("Incident", id),
    uid: ({ id }) => id,
    factor: ({ factor }) => factorOf(factor),
    message: ({ factor }) => summaryOf(factorOf(factor)),
    advice: ({ factor }) => FACTOR_TRAITS[factorOf(factor).kind].advice,
    active: ({ endedAt }) => endedAt === null,
    members: (incident, page, context) => pageMembers(context, incident, page),
  },
  IncidentFactor: { description: (factor) => factorText(factor) },
  IncidentMember: { cluster: ({ clusterId }, _, context) => loadCluster(context, clusterId) },
  Cluster: {
    incidents: ({ id }, { active, ...page }, context) => pageIncidents(context, { clusterId: id, active }, page),
  },
  Event: {
    incident: ({ details: { incidentId } }, _, context) =>
      typeof incidentId === "string" ? findIncident(context, incidentId) : null,
  },
};

export const incidents: Area = {
  resolvers,
  nodes: { Incident: async (context, key) => (isUuid(key) ? findIncident(context, key) : null) },
};
