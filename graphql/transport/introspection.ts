import {
  type DocumentNode,
  type FieldNode,
  type GraphQLField,
  type GraphQLResolveInfo,
  type GraphQLSchema,
  getArgumentValues,
  getNamedType,
  isObjectType,
  Kind,
  type OperationDefinitionNode,
  SchemaMetaFieldDef,
  type SelectionSetNode,
  TypeMetaFieldDef,
} from "graphql";
import { exceeded } from "./documents.ts";

/** Several times what a tool's full introspection query gets. */
const MAX_BYTES = 2 * 2 ** 20;
/** The quotes, colon and comma around a field, and a short value. */
const FIELD_BYTES = 8;

/**
 * Refuses an operation whose introspection would give too large an answer. The schema's lists are not paged and nest in
 * a circle, so no estimate fits both tools and abuse: this walks the schema as execution would, and stops at the limit.
 */
export function limitIntrospection(
  schema: GraphQLSchema,
  document: DocumentNode,
  operation: OperationDefinitionNode,
  variables: Record<string, unknown>,
): void {
  const fragments = new Map<string, SelectionSetNode>();
  for (const each of document.definitions) {
    if (each.kind === Kind.FRAGMENT_DEFINITION) fragments.set(each.name.value, each.selectionSet);
  }
  // The introspection types' resolvers read nothing else of it.
  const info = { schema } as GraphQLResolveInfo;
  let bytes = 0;

  function fieldsOf({ selections }: SelectionSetNode): FieldNode[] {
    return selections.flatMap((each) => {
      if (each.kind === Kind.FIELD) return [each];
      const inner = each.kind === Kind.INLINE_FRAGMENT ? each.selectionSet : fragments.get(each.name.value);
      return inner ? flattened(inner) : [];
    });
  }
  const known = new Map<SelectionSetNode, FieldNode[]>();
  function flattened(selections: SelectionSetNode): FieldNode[] {
    const fields = known.get(selections) ?? [...new Set(fieldsOf(selections))];
    known.set(selections, fields);
    return fields;
  }

  function measure(node: FieldNode, field: GraphQLField<unknown, unknown> | undefined, source: unknown): void {
    const value: unknown = field?.resolve?.(source, getArgumentValues(field, node, variables), null, info);
    bytes += (node.alias ?? node.name).value.length + FIELD_BYTES + (typeof value === "string" ? value.length : 0);
    if (bytes > MAX_BYTES) {
      throw exceeded(
        "introspection",
        `The introspection's answer would be over ${MAX_BYTES / 2 ** 20} MiB. Ask for less.`,
      );
    }
    const type = getNamedType(field?.type);
    if (!node.selectionSet || !isObjectType(type)) return;
    for (const item of [value ?? []].flat()) {
      for (const child of flattened(node.selectionSet)) measure(child, type.getFields()[child.name.value], item);
    }
  }

  for (const node of flattened(operation.selectionSet)) {
    const root = [SchemaMetaFieldDef, TypeMetaFieldDef].find(({ name }) => name === node.name.value);
    if (root) measure(node, root, null);
  }
}
