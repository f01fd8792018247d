import type { Backend } from "./context.ts";

/**
 * Why this process cannot do its work now, in words. Empty when it can. The API needs only Postgres, and must stay
 * reachable while Redis is down, so that people can still see the fleet and hold repairs.
 */
export async function readinessProblems(
  { probePostgres, broker, clockProblem }: Pick<Backend, "probePostgres" | "broker" | "clockProblem">,
  runsWorkers: boolean,
): Promise<string[]> {
  const postgres = await probePostgres();
  return [postgres?.message ?? null, ...(runsWorkers ? [broker.problem(), clockProblem()] : [])].filter(
    (problem) => problem !== null,
  );
}

/** Why this process cannot even answer queries. A Postgres that is read-only or full still can. */
export async function readingProblems({ probePostgres }: Pick<Backend, "probePostgres">): Promise<string[]> {
  const postgres = await probePostgres();
  return postgres === null || postgres.cause === "read_only" || postgres.cause === "full" ? [] : [postgres.message];
}
