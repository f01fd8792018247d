import { ApolloServer } from "@apollo/server";
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from "@apollo/server/plugin/disabled";
import { fastifyApolloHandler } from "@as-integrations/fastify";
import type { FastifyInstance, FastifyRequest } from "fastify";
import { RequestError } from "../../src/services/errors.ts";
import type { ApiContext } from "../context.ts";
import { presentError } from "./errors.ts";
import type { Gate } from "./gate.ts";
import { callerOf, requireCaller } from "./requests.ts";

/** POST /graphql. */
export async function serveHttp(app: FastifyInstance, gate: Gate): Promise<void> {
  const { log } = gate.backend;
  const apollo = new ApolloServer<ApiContext>({
    schema: gate.schema,
    logger: log,
    introspection: true,
    persistedQueries: false,
    includeStacktraceInErrorResponses: false,
    stopOnTerminationSignals: false,
    formatError: (_formatted, error) => presentError(error, log).toJSON(),
    plugins: [
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
    ],
  });
  await apollo.start();
  app.addHook("onClose", () => apollo.stop());

  const contexts = new WeakMap<FastifyRequest, ApiContext>();
  const admit = async (request: FastifyRequest): Promise<void> => {
    const { isSubscription, contextValue } = gate.admit(callerOf(request), request.body);
    if (isSubscription)
      throw new RequestError("BAD_USER_INPUT", "Subscribe at POST /graphql/stream, or over a WebSocket at /graphql.");
    contexts.set(request, contextValue);
  };
  const context = async (request: FastifyRequest): Promise<ApiContext> => {
    const admitted = contexts.get(request);
    if (!admitted) throw new Error("An operation was about to run without being admitted.");
    return admitted;
  };
  app.post(
    "/graphql",
    { onRequest: requireCaller(gate), preHandler: admit },
    fastifyApolloHandler(apollo, { context }),
  );
}
