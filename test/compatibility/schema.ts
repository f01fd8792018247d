import {
  buildASTSchema,
  buildSchema,
  findBreakingChanges,
  type GraphQLField,
  type GraphQLSchema,
  getNamedType,
  isLeafType,
  isObjectType,
  isRequiredArgument,
  lexicographicSortSchema,
  printSchema,
} from "graphql";
import { readTypeDefinitions } from "../../graphql/type-definitions.ts";

export const currentSchema = () => buildASTSchema(readTypeDefinitions());

/** Without descriptions, which may change freely. */
export function contractOf(schema: GraphQLSchema): string {
  const sdl = printSchema(lexicographicSortSchema(schema));
  return `${sdl.replace(/^ *"""[\s\S]*?"""\n/gm, "").replace(/\n\n(?= )/g, "\n")}\n`;
}

export function breakingChanges(releasedSdl: string, schema: GraphQLSchema): string[] {
  return findBreakingChanges(buildSchema(releasedSdl), schema).map(({ description }) => description);
}

function selectionOf(field: GraphQLField<unknown, unknown>, depth: number): string | null {
  const type = getNamedType(field.type);
  if (field.args.some(isRequiredArgument)) return null;
  if (isLeafType(type)) return field.name;
  if (!isObjectType(type) || depth === 0) return null;
  const inner = Object.values(type.getFields()).flatMap((each) => selectionOf(each, depth - 1) ?? []);
  return inner.length > 0 ? `${field.name} { ${inner.join(" ")} }` : null;
}

/** For each root field that needs no argument, a query for all that lies within a few steps of it. */
export function queriesForEverything(schema: GraphQLSchema): string[] {
  return Object.values(schema.getQueryType()!.getFields()).flatMap((field) => {
    const selection = selectionOf(field, 4);
    return selection ? [`{ ${selection} }`] : [];
  });
}
