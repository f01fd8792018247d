import {
  type DocumentNode,
  type GraphQLSchema,
  getNullableType,
  isListType,
  Kind,
  type OperationDefinitionNode,
} from "graphql";
import { type ComplexityEstimatorArgs, getComplexity } from "graphql-query-complexity";
import { MAX_PAGE_SIZE, pageSizeAsked } from "../../src/services/paging.ts";
import { directiveOn } from "../guards.ts";

/** A page is a query of its own. */
const PAGE_COST = 50;
/** A guess at the length of a list that is not paged. */
const LIST_LENGTH = 3;

/** An upper bound, roughly, on the number of values that an operation produces. Variables must be valid. */
export function costOf(
  schema: GraphQLSchema,
  document: DocumentNode,
  operation: OperationDefinitionNode,
  variables: Record<string, unknown>,
): number {
  const estimate = ({ field, args, childComplexity }: ComplexityEstimatorArgs): number => {
    const weight = directiveOn(schema, field, "cost")?.weight;
    const isPaged = field.args.some(({ name }) => name === "first");
    const own = typeof weight === "number" ? weight : isPaged ? PAGE_COST : 1;
    if (isPaged) return own + Math.min(Math.max(pageSizeAsked(args), 1), MAX_PAGE_SIZE) * childComplexity;
    const isList = field.name !== "nodes" && isListType(getNullableType(field.type));
    return own + (isList ? LIST_LENGTH : 1) * childComplexity;
  };
  const fragments = document.definitions.filter(({ kind }) => kind === Kind.FRAGMENT_DEFINITION);
  return getComplexity({
    schema,
    query: { ...document, definitions: [operation, ...fragments] },
    variables,
    estimators: [estimate],
  });
}
