import { sampleCoverage } from "../../store/faults/coverage.ts";
import type { Backend } from "../context.ts";

/** Adds the fleet's coverage as it is now to today's. Call it at even intervals, since reports weigh all samples alike. */
export function recordCoverage({ database, now }: Pick<Backend, "database" | "now">): Promise<void> {
  return sampleCoverage(database, now());
}
