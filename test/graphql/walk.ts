import {
  type GraphQLArgument,
  type GraphQLField,
  type GraphQLInputField,
  type GraphQLInputType,
  type GraphQLNamedType,
  type GraphQLSchema,
  getNamedType,
  getNullableType,
  isAbstractType,
  isEnumType,
  isInputObjectType,
  isLeafType,
  isListType,
  isNonNullType,
  isObjectType,
} from "graphql";

// Builds operations from the schema alone, so that a field is covered from the day that it is added.

export type Field = GraphQLField<unknown, unknown>;
export interface RootField {
  operation: "query" | "mutation" | "subscription";
  field: Field;
}

/** A value for an argument or input field of the named root field; undefined for a plain one of its type. */
export type Sampler = (name: string, rootField: string) => unknown;

export function rootFields(schema: GraphQLSchema): RootField[] {
  return (["query", "mutation", "subscription"] as const).flatMap((operation) =>
    Object.values(schema.getRootType(operation as never)!.getFields()).map((field) => ({ operation, field })),
  );
}

const PLAIN = {
  Int: 1,
  Float: 1,
  Boolean: false,
  JSON: {},
  Labels: {},
  LabelSelector: "a=b",
  DateTime: "2026-01-05T00:00:00Z",
};
const isRequired = ({ type, defaultValue }: GraphQLArgument | GraphQLInputField) =>
  isNonNullType(type) && defaultValue === undefined;

function valuesOf(parts: readonly (GraphQLArgument | GraphQLInputField)[], root: string, sample: Sampler) {
  const entries = parts.map((part) => [
    part.name,
    sample(part.name, root) ?? (isRequired(part) ? plainValue(part.type, root, sample) : undefined),
  ]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

function plainValue(wrapped: GraphQLInputType, root: string, sample: Sampler): unknown {
  const type = getNullableType(wrapped);
  if (isListType(type)) return [plainValue(type.ofType, root, sample)];
  if (isInputObjectType(type)) return valuesOf(Object.values(type.getFields()), root, sample);
  return isEnumType(type) ? type.getValues()[0]!.name : (PLAIN[type.name] ?? "sample");
}

/** Selects every field of every type that can be reached, each type in full where it first occurs. */
function selectionOf(schema: GraphQLSchema, start: GraphQLNamedType, declare: (field: Field) => string) {
  const expanded = new Set<GraphQLNamedType>();
  const queue: (() => void)[] = [];
  function select(type: GraphQLNamedType): { toString(): string } {
    if (isLeafType(type)) return "";
    const parts: { toString(): string }[][] = [];
    const isFirst = !expanded.has(type);
    expanded.add(type);
    queue.push(() => {
      if (isAbstractType(type))
        for (const each of schema.getPossibleTypes(type)) parts.push([`... on ${each.name}`, select(each)]);
      if (!isObjectType(type)) return;
      for (const field of Object.values(type.getFields())) {
        const inner = getNamedType(field.type);
        if (!isFirst && !isLeafType(inner) && field.name !== "nodes") continue;
        parts.push([`${field.name}${declare(field)}`, select(inner)]);
      }
    });
    return { toString: () => `{ ${parts.flat().join(" ") || "__typename"} }` };
  }
  const selection = select(start);
  while (queue.length > 0) queue.shift()!();
  return selection.toString();
}

/** `as` narrows an interface to one type. A shallow operation selects only what tells whether it was refused. */
export function operationFor(
  schema: GraphQLSchema,
  { operation, field }: RootField,
  sample: Sampler,
  options: { deep?: boolean; as?: string } = {},
) {
  const variables = {};
  const declarations: string[] = [];
  function declare(used: Field): string {
    const given = valuesOf(used === field ? used.args : used.args.filter(isRequired), field.name, sample);
    const uses = used.args
      .filter(({ name }) => name in given)
      .map(({ name, type }) => {
        const variable = `v${declarations.length}`;
        declarations.push(`$${variable}: ${String(type)}`);
        variables[variable] = given[name];
        return `${name}: $${variable}`;
      });
    return uses.length > 0 ? `(${uses.join(", ")})` : "";
  }
  const call = `${field.name}${declare(field)}`;
  const type = options.as ? schema.getType(options.as)! : getNamedType(field.type);
  const shallow = isLeafType(type)
    ? ""
    : `{ __typename ${operation === "mutation" ? "userErrors { code message }" : ""} }`;
  const selection = options.deep ? selectionOf(schema, type, declare) : shallow;
  const head = declarations.length > 0 ? `${operation} (${declarations.join(", ")})` : operation;
  return {
    source: `${head} { ${call} ${options.as ? `{ ... on ${options.as} ${selection} }` : selection} }`,
    variables,
  };
}
