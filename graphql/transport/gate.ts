import {
  type DocumentNode,
  type ExecutionArgs,
  GraphQLError,
  type GraphQLSchema,
  getOperationAST,
  getVariableValues,
  OperationTypeNode,
} from "graphql";
import { z } from "zod";
import { type Authenticate, createAuthenticator } from "../../src/services/access/authenticate.ts";
import { Revocations } from "../../src/services/access/revocations.ts";
import { type Caller, requireRole } from "../../src/services/caller.ts";
import type { Backend } from "../../src/services/context.ts";
import { RequestError } from "../../src/services/errors.ts";
import { EventFeed } from "../../src/services/events/feed.ts";
import type { ApiContext } from "../context.ts";
import { costOf } from "./cost.ts";
import { createDocumentReader, exceeded } from "./documents.ts";
import { Rejection } from "./errors.ts";
import { limitIntrospection } from "./introspection.ts";
import { Quotas } from "./quotas.ts";
import { type Credentials, FailedSignInLimiter } from "./failed-sign-ins.ts";

/** A request that has passed every limit. */
export interface Operation extends ExecutionArgs {
  contextValue: ApiContext;
  query: string;
  isSubscription: boolean;
}

/** Throws for a caller who may not use a route at all. */
export type RequireAccess = (caller: Caller) => unknown;

const requireViewer: RequireAccess = (caller) => requireRole(caller, "VIEWER");

const requestShape = z.object({
  query: z.string(),
  variables: z.record(z.string(), z.unknown()).nullish(),
  operationName: z.string().nullish(),
});

const MAX_VARIABLE_DEPTH = 64;

/** The one way in for HTTP, WebSocket and SSE, so that access and limits cannot differ between them. */
export class Gate {
  readonly quotas: Quotas;
  readonly revocations: Revocations;
  private readonly feed: EventFeed;
  private readonly signInLimiter: FailedSignInLimiter;
  private readonly identify: Authenticate;
  private readonly readDocument: (text: string) => DocumentNode;

  constructor(
    readonly backend: Backend,
    readonly schema: GraphQLSchema,
  ) {
    this.identify = createAuthenticator(backend);
    this.readDocument = createDocumentReader(schema, backend.settings.limits);
    this.quotas = new Quotas(backend.settings.limits);
    this.signInLimiter = new FailedSignInLimiter(backend.settings);
    this.revocations = new Revocations(backend);
    this.feed = new EventFeed(backend);
  }

  /** Refuses a caller with no role at all, too: an issuer may vouch for many who have no business here. */
  authenticate(credentials: Credentials, requireAccess: RequireAccess = requireViewer): Promise<Caller> {
    return this.signInLimiter.screen(credentials, async () => {
      const caller = await this.identify(credentials.authorization);
      requireAccess(caller);
      return caller;
    });
  }

  admit(caller: Caller, body: unknown): Operation {
    const request = requestShape.safeParse(body);
    if (!request.success) {
      throw new RequestError(
        "BAD_USER_INPUT",
        'A request is one JSON object with "query" as text, and optionally "variables" and "operationName".',
      );
    }
    const { query, operationName } = request.data;
    const variables = request.data.variables ?? {};
    const { schema } = this;
    const document = this.readDocument(query);
    const operation = getOperationAST(document, operationName);
    if (!operation)
      throw new RequestError("BAD_USER_INPUT", '"operationName" must name one of the document\'s operations.');

    if (isDeeperThan(variables, MAX_VARIABLE_DEPTH))
      throw exceeded("depth", `The variables are nested over ${MAX_VARIABLE_DEPTH} deep.`);
    const { errors, coerced } = getVariableValues(schema, operation.variableDefinitions ?? [], variables, {
      maxErrors: 20,
    });
    if (errors) throw new Rejection(errors.map(withoutValue));
    this.requireAffordable(() => costOf(schema, document, operation, variables));
    limitIntrospection(schema, document, operation, coerced);
    return {
      schema,
      document,
      query,
      operationName,
      variableValues: variables,
      contextValue: { ...this.backend, caller, feed: this.feed },
      isSubscription: operation.operation === OperationTypeNode.SUBSCRIPTION,
    };
  }

  async stop(): Promise<void> {
    await Promise.all([this.feed.stop(), this.revocations.stop()]);
  }

  private requireAffordable(measure: () => number): void {
    const limit = this.backend.settings.limits.cost;
    try {
      const cost = measure();
      if (cost > limit)
        throw exceeded("cost", `The operation's cost is ${cost}, over the limit of ${limit}. Ask for smaller pages.`);
    } catch (error) {
      const isEndless = error instanceof GraphQLError && error.message.includes("maximum allowed number of nodes");
      throw isEndless ? exceeded("cost", "The operation selects too much for its cost to be counted.") : error;
    }
  }
}

function isDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth === 0 || Object.values(value).some((part) => isDeeperThan(part, depth - 1));
}

/** graphql-js quotes the whole of a bad value, and one may hold a kubeconfig. */
function withoutValue(error: GraphQLError): GraphQLError {
  const variable = /^Variable "\$\w+" got invalid value/.exec(error.message)?.[0];
  if (!variable) return error;
  const path = / at "([\w.[\]]+)"; (?!.* at "[\w.[\]]+"; )/s.exec(error.message)?.[1];
  const cause = (error.originalError?.message ?? "").replace(/(cannot represent[^:]*): [[{].*/s, "$1.");
  return new GraphQLError(`${variable}${path ? ` at "${path}"` : ""}; ${cause.slice(0, 1000)}`, { nodes: error.nodes });
}
