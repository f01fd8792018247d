import type { Instant } from "../../core/model/basics.ts";
import { type Db, Prisma } from "../database.ts";
import { DAY_MS } from "../history-partitions.ts";
import { timestamp } from "../sql.ts";
import type { ReportSample } from "./sample.ts";

/** A Machine that is left out on purpose is neither covered nor a gap. */
const PRESENT_COVERAGE = Prisma.sql`
  SELECT cluster_id, machines - coverage_exempt AS machines, machines - coverage_exempt - coverage_none AS covered
  FROM cluster_statuses`;

function dayOf(at: Instant): Prisma.Sql {
  return timestamp(Math.floor(at / DAY_MS) * DAY_MS);
}

export async function sampleCoverage(db: Db, now: Instant): Promise<void> {
  await db.$executeRaw`
    INSERT INTO coverage_days AS d (day, cluster_id, machines, covered)
    SELECT ${dayOf(now)}, * FROM (${PRESENT_COVERAGE}) present WHERE machines > 0 ORDER BY cluster_id
    ON CONFLICT (day, cluster_id) DO UPDATE SET machines = d.machines + excluded.machines, covered = d.covered + excluded.covered`;
}

/** The samples of each day that the range touches, and the present as one more if the range reaches it. */
export function coverageSamples({ sinceAt, untilAt, now }: ReportSample): Prisma.Sql {
  return Prisma.sql`(
    SELECT cluster_id, machines, covered FROM coverage_days WHERE day >= ${dayOf(sinceAt)} AND day < ${timestamp(untilAt)}
    ${sinceAt <= now && now <= untilAt ? Prisma.sql`UNION ALL ${PRESENT_COVERAGE}` : Prisma.empty}
  )`;
}
