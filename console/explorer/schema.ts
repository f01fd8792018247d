import type { SchemaFieldFragment, SchemaTypeFragment } from "../api/generated/operations.ts";

export type Schema = Map<string, SchemaTypeFragment>;

export interface TypeRef {
  kind: string;
  name: string | null;
  ofType?: TypeRef | null;
}

export interface Example {
  query: string;
  variables: string;
}

export const ROOTS = ["Query", "Mutation", "Subscription"];

export function typeText({ kind, name, ofType }: TypeRef): string {
  if (!ofType) return name ?? "";
  return kind === "LIST" ? `[${typeText(ofType)}]` : `${typeText(ofType)}!`;
}

export function namedType({ name, ofType }: TypeRef): string {
  return ofType ? namedType(ofType) : (name ?? "");
}

function isRequired({ type, defaultValue }: { type: TypeRef; defaultValue: string | null }): boolean {
  return type.kind === "NON_NULL" && defaultValue === null;
}

/**
 * A type's plain fields, and those of the lists that are its point. The objects in it are opened too if it has neither,
 * or is a mutation's payload.
 */
function selectionOf(schema: Schema, type: TypeRef, indent: string, depth = 0): string {
  const fields = schema.get(namedType(type))?.fields?.filter(({ args }) => !args.some(isRequired));
  if (!fields) return "";
  const isLeaf = (field: SchemaFieldFragment): boolean => !schema.get(namedType(field.type))?.fields;
  const wanted = fields.filter((field) => isLeaf(field) || field.name === "nodes" || field.name === "pageInfo");
  const opened = depth === 0 && (wanted.length === 0 || fields.some(({ name }) => name === "userErrors"));
  const lines = (opened ? fields : wanted).map(
    (field) => `${indent}  ${field.name}${selectionOf(schema, field.type, `${indent}  `, depth + 1)}`,
  );
  return ` {\n${lines.join("\n") || `${indent}  __typename`}\n${indent}}`;
}

/** A value to fill in. An input that can be a dry run starts as one. */
function blankOf(schema: Schema, type: TypeRef): unknown {
  if (typeText(type).startsWith("[")) return [];
  const { name, inputFields, enumValues } = schema.get(namedType(type)) ?? {};
  if (!inputFields) return enumValues?.[0]?.name ?? { Int: 0, Float: 0, Boolean: false }[name ?? ""] ?? "";
  const fields = inputFields.filter((field) => isRequired(field) || field.name === "dryRun");
  return Object.fromEntries(
    fields.map((field) => [field.name, field.name === "dryRun" || blankOf(schema, field.type)]),
  );
}

/** An operation that calls one root field, with a variable for each argument that it needs. */
export function exampleOf(schema: Schema, root: string, field: SchemaFieldFragment): Example {
  const needed = field.args.filter(isRequired);
  const list = (items: string[]): string => (items.length > 0 ? `(${items.join(", ")})` : "");
  const declared = list(needed.map(({ name, type }) => `$${name}: ${typeText(type)}`));
  const passed = list(needed.map(({ name }) => `${name}: $${name}`));
  return {
    query: `${root.toLowerCase()}${declared} {\n  ${field.name}${passed}${selectionOf(schema, field.type, "  ")}\n}\n`,
    variables: JSON.stringify(
      Object.fromEntries(needed.map(({ name, type }) => [name, blankOf(schema, type)])),
      null,
      2,
    ),
  };
}
