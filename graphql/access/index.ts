import { packageVersion } from "../../src/config/package-files.ts";
import { pageAudit } from "../../src/services/access/audit.ts";
import { createToken, findToken, pageTokens, revokeToken } from "../../src/services/access/tokens.ts";
import { type Caller, ROLES, type Role, scopeOf } from "../../src/services/caller.ts";
import { inScope } from "../../src/services/scope.ts";
import type { Scope } from "../../src/store/scope.ts";
import type { Area } from "../area.ts";
import { loadCluster } from "../clusters/loaders.ts";
import type { Resolvers } from "../generated/types.ts";
import { clusterIdOf, globalId, isUuid, optionalId } from "../ids.ts";
import { payload } from "../payload.ts";

function highestRole(caller: Caller, suffices: (scope: Scope) => boolean): Role | undefined {
  return ROLES.findLast((role) => suffices(scopeOf(caller, role)));
}

const resolvers: Resolvers = {
  Query: {
    viewer: (_, _args, { caller }) => caller,
    accessTokens: (_, args, context) => pageTokens(context, { includeEnded: args.includeEnded }, args),
    auditLog(_, args, context) {
      const clusterIds = optionalId(args.filter?.clusterId, (id) => [clusterIdOf(id)]);
      return pageAudit(context, { ...args.filter, clusterIds }, args);
    },
  },
  Mutation: {
    tokenCreate: (_, { input }, context) => payload(() => createToken(context, input)),
    tokenRevoke: (_, { input }, context) => payload(async () => ({ accessToken: await revokeToken(context, input) })),
  },
  Viewer: {
    role: (caller) => highestRole(caller, (scope) => scope.kind === "fleet" || scope.selectors.length > 0) ?? "VIEWER",
    fleetRole: (caller) => highestRole(caller, (scope) => scope.kind === "fleet"),
    serviceVersion: () => packageVersion(),
    now: (_, _args, context) => context.now(),
  },
  Cluster: {
    viewerRole: ({ labels }, _, { caller }) => highestRole(caller, (scope) => inScope(scope, labels)),
  },
  AccessToken: {
    id: ({ id }) => globalId("AccessToken", id),
  },
  AuditEntry: {
    id: ({ id }) => globalId("AuditEntry", id),
    occurredAt: ({ at }) => at,
    cluster: ({ clusterId }, _, context) => (clusterId === null ? null : loadCluster(context, clusterId)),
  },
};

export const access: Area = {
  resolvers,
  nodes: {
    AccessToken: async (context, key) => (isUuid(key) ? findToken(context, key) : null),
    AuditEntry: async (context, key) =>
      /^\d{1,15}$/.test(key) ? ((await pageAudit(context, { id: Number(key) }, {})).nodes[0] ?? null) : null,
  },
};
