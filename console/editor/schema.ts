/** The parts of JSON Schema that say what may be written where. */
export interface JsonSchema {
  description?: string;
  properties?: Record<string, JsonSchema>;
  items?: JsonSchema;
  anyOf?: JsonSchema[];
  oneOf?: JsonSchema[];
  enum?: unknown[];
  examples?: unknown[];
  const?: unknown;
  type?: string;
}

/** A list stands for its items, and a union for each of its members. */
function alternatives(schema: JsonSchema): JsonSchema[] {
  const inner = schema.anyOf ?? schema.oneOf ?? (schema.items && [schema.items]);
  return inner ? inner.flatMap(alternatives) : [schema];
}

/** The schemas that a value may follow, given the keys that lead to it and its document's kind, if that is known. */
export function schemasAt(root: JsonSchema, kind: string | undefined, path: readonly string[]): JsonSchema[] {
  return path.reduce(
    (schemas, key) => schemas.flatMap(({ properties }) => (properties?.[key] ? alternatives(properties[key]) : [])),
    alternatives(root).filter(({ properties }) => kind === undefined || properties?.kind?.const === kind),
  );
}

export function valuesOf(schema: JsonSchema): unknown[] {
  if (schema.const !== undefined) return [schema.const];
  return schema.enum ?? schema.examples ?? (schema.type === "boolean" ? [true, false] : []);
}
