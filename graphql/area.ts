import type { ApiContext } from "./context.ts";
import type { Resolvers } from "./generated/types.ts";

/** What one folder adds to the API. */
export interface Area {
  resolvers: Resolvers | Resolvers[];
  /** By type name: finds an object by the key in its global id. Null if there is none in the caller's scope. */
  nodes?: Record<string, (context: ApiContext, key: string) => Promise<object | null>>;
}
