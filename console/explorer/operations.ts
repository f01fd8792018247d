import { Kind, parse } from "graphql/language";

export interface WrittenOperation {
  name: string | null;
  type: "query" | "mutation" | "subscription";
}

/** None if the text cannot be parsed. The service then says why. */
export function operationsIn(text: string): WrittenOperation[] {
  try {
    return parse(text).definitions.flatMap((definition) =>
      definition.kind === Kind.OPERATION_DEFINITION
        ? { name: definition.name?.value ?? null, type: definition.operation }
        : [],
    );
  } catch {
    return [];
  }
}
