import { maxAliasesRule } from "@escape.tech/graphql-armor-max-aliases";
import { maxDepthRule } from "@escape.tech/graphql-armor-max-depth";
import {
  type DocumentNode,
  GraphQLError,
  type GraphQLSchema,
  parse,
  specifiedRules,
  type ValidationRule,
  validate,
  visit,
} from "graphql";
import type { Settings } from "../../src/config/settings.ts";
import { RequestError } from "../../src/services/errors.ts";
import { Rejection } from "./errors.ts";

type Limits = Settings["limits"];

const MAX_TOKENS = 10_000;
/** Validation compares selections of one name pairwise, and fragments too. */
const MAX_REPEATS = 200;
/** An alias is repeated in the answer for every item of every list around it. */
const MAX_ALIAS_LENGTH = 100;
const CACHED_DOCUMENTS = 500;
const MAX_CACHED_LENGTH = 20_000;

/** Parses and validates, cheapest check first. Clients send the same few documents, so valid ones are remembered. */
export function createDocumentReader(schema: GraphQLSchema, limits: Limits): (text: string) => DocumentNode {
  const cache = new Map<string, DocumentNode>();
  return (text) => {
    const cached = cache.get(text);
    if (cached) return cached;
    const document = parseWithin(text);
    refuseRepeats(document);
    validate(schema, document, shapeRules(limits));
    const errors = validate(schema, document, specifiedRules, { maxErrors: 20 });
    if (errors.length > 0) throw new Rejection(errors.map((error) => coded(error, "GRAPHQL_VALIDATION_FAILED")));
    if (cache.size >= CACHED_DOCUMENTS) cache.clear();
    if (text.length <= MAX_CACHED_LENGTH) cache.set(text, document);
    return document;
  };
}

export function exceeded(limit: string, message: string): RequestError {
  return new RequestError("LIMIT_EXCEEDED", message, { limit });
}

function coded({ message, nodes, source, positions }: GraphQLError, code: string): GraphQLError {
  return new GraphQLError(message, { nodes, source, positions, extensions: { code } });
}

function parseWithin(text: string): DocumentNode {
  try {
    return parse(text, { maxTokens: MAX_TOKENS });
  } catch (error) {
    if (!(error instanceof GraphQLError)) throw exceeded("depth", "The document is nested too deeply to be read.");
    if (error.message.includes(`${MAX_TOKENS} tokens`)) {
      throw exceeded("tokens", `The document has over ${MAX_TOKENS} tokens. Pass large values as variables.`);
    }
    throw new Rejection([coded(error, "GRAPHQL_PARSE_FAILED")]);
  }
}

function refuseRepeats(document: DocumentNode): void {
  const counts = new Map<string, number>();
  const count = (name: string): void => {
    counts.set(name, (counts.get(name) ?? 0) + 1);
    if (counts.get(name) === MAX_REPEATS + 1)
      throw exceeded("repeats", `The document selects ${name} over ${MAX_REPEATS} times.`);
  };
  visit(document, {
    Field: ({ alias, name }) => {
      if ((alias?.value.length ?? 0) > MAX_ALIAS_LENGTH)
        throw exceeded("aliases", `An alias is longer than ${MAX_ALIAS_LENGTH} characters.`);
      count(`"${(alias ?? name).value}"`);
    },
    FragmentSpread: () => count("fragments"),
    InlineFragment: () => count("fragments"),
  });
}

function shapeRules({ depth, aliases }: Limits): ValidationRule[] {
  const refusing = (limit: string, message: string): { onReject: (() => void)[] } => ({
    onReject: [
      () => {
        throw exceeded(limit, message);
      },
    ],
  });
  return [
    maxDepthRule({
      n: depth,
      flattenFragments: true,
      ...refusing("depth", `The document's depth is over the limit of ${depth}.`),
    }),
    maxAliasesRule({
      n: aliases,
      allowList: [],
      ...refusing("aliases", `The document has more aliases than the limit of ${aliases}.`),
    }),
  ];
}
