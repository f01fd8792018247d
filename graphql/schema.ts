import { makeExecutableSchema } from "@graphql-tools/schema";
import type { GraphQLSchema } from "graphql";
import { attention } from "./attention/index.ts";
import { access } from "./access/index.ts";
import type { Area } from "./area.ts";
import { clusters } from "./clusters/index.ts";
import { events } from "./events/index.ts";
import type { Resolvers } from "./generated/types.ts";
import { guard } from "./guard/index.ts";
import { guardFields } from "./guards.ts";
import { parseId } from "./ids.ts";
import { incidents } from "./incidents/index.ts";
import { machines } from "./machines/index.ts";
import { policies } from "./policies/index.ts";
import { receivers } from "./receivers/index.ts";
import { remediations } from "./remediations/index.ts";
import { report } from "./report/index.ts";
import { rollouts } from "./rollouts/index.ts";
import { scalars } from "./scalars.ts";
import { signals } from "./signals/index.ts";
import { readTypeDefinitions } from "./type-definitions.ts";

const AREAS: Area[] = [
  access,
  attention,
  clusters,
  guard,
  machines,
  events,
  incidents,
  report,
  remediations,
  policies,
  rollouts,
  receivers,
  signals,
];

export const NODE_FINDERS = new Map(AREAS.flatMap(({ nodes = {} }) => Object.entries(nodes)));

const nodeResolvers: Resolvers = {
  Query: {
    async node(_, { id }, context) {
      const parsed = parseId(id);
      const found = parsed && (await NODE_FINDERS.get(parsed.type)?.(context, parsed.key));
      return found && { ...found, __typename: parsed.type };
    },
  },
};

/** Without the guards, so that a test can show that the services refuse by themselves. */
export function buildUnguardedSchema(): GraphQLSchema {
  return makeExecutableSchema({
    typeDefs: readTypeDefinitions(),
    resolvers: [scalars, nodeResolvers, ...AREAS.flatMap<Resolvers>(({ resolvers }) => resolvers)],
  });
}

let guarded: GraphQLSchema | undefined;

/** The schema holds no state, so one serves every server of a process. */
export function buildSchema(): GraphQLSchema {
  if (guarded === undefined) {
    guarded = buildUnguardedSchema();
    guardFields(guarded);
  }
  return guarded;
}
