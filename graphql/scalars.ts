import { GraphQLError, GraphQLScalarType } from "graphql";
import { z } from "zod";
import type { Instant, LabelSelector, Labels } from "../src/core/model/basics.ts";
import { formatSelector } from "../src/core/selector.ts";
import { labelsSchema } from "../src/manifests/schema/selector.ts";
import { parseSelector } from "../src/manifests/selector-text.ts";
import { validateSelector } from "../src/manifests/validate.ts";
import { instantKey } from "../src/services/paging.ts";

const dateTime = z.iso.datetime({ offset: true }).transform(Date.parse).pipe(instantKey);

function parseDateTime(value: unknown): Instant {
  const result = dateTime.safeParse(value);
  if (result.success) return result.data;
  throw new GraphQLError("A DateTime is a time after 1970 with an offset, such as 2026-01-31T12:00:00Z.");
}

function parseLabels(value: unknown): Labels {
  const result = labelsSchema.safeParse(value);
  if (result.success) return result.data;
  const problems = result.error.issues.map(({ path, message }) => [...path.map(String), message].join(": "));
  throw new GraphQLError(`Invalid labels: ${problems.join(" ")}`);
}

function parseLabelSelector(value: unknown): LabelSelector {
  if (typeof value === "string") {
    const parsed = parseSelector(value);
    if (parsed.kind === "valid") return parsed.selector;
    throw new GraphQLError(`Invalid selector: ${parsed.message}`);
  }
  const result = validateSelector(value);
  if (result.kind === "valid") return result.spec;
  throw new GraphQLError(`Invalid selector: ${result.errors.map(({ message }) => message).join(" ")}`);
}

type Coercion = Pick<GraphQLScalarType, "serialize" | "parseValue" | "parseLiteral">;

/** Only the functions, with their defaults filled in: a whole type would replace the SDL's description. */
function coercion(given: Partial<Coercion>): Coercion {
  const { serialize, parseValue, parseLiteral } = new GraphQLScalarType({ name: "Scalar", ...given });
  return { serialize, parseValue, parseLiteral };
}

export const scalars = {
  DateTime: coercion({
    serialize: (value) => new Date(value as Instant | Date).toISOString(),
    parseValue: parseDateTime,
  }),
  JSON: coercion({}),
  Labels: coercion({ parseValue: parseLabels }),
  LabelSelector: coercion({
    serialize: (value) => formatSelector(value as LabelSelector),
    parseValue: parseLabelSelector,
  }),
};
