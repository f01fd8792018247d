import type { Operation } from "./client.ts";
import type { EventType } from "./generated/operations.ts";
import { type Query, useQuery } from "./use-query.ts";
import { remember, useRecalled } from "./visit.ts";

export interface Pages {
  after: string | null;
  /** The cursors that led to the present page. */
  trail: string[];
  go: (trail: string[]) => void;
}

/**
 * Reads one page of a list, for a `Pager` inside `Loaded`. Each list has a page of its own for each set of variables,
 * which Back and a reload bring back.
 */
export function usePagedQuery<Result, Variables extends { after?: string | null }>(
  operation: Operation<Result, Variables>,
  variables: NoInfer<Omit<Variables, "after">>,
  only?: readonly EventType[],
): { query: Query<Result>; pages: Pages } {
  const key = `${/\bquery (\w+)/.exec(operation.text)?.[1]} ${JSON.stringify(variables)}`;
  const trail = useRecalled(key)?.split(" ").filter(Boolean) ?? [];
  const after = trail.at(-1) ?? null;
  const query = useQuery(operation, { ...variables, after } as Variables, only);
  return { query, pages: { after, trail, go: (next) => remember(key, next.join(" ")) } };
}
