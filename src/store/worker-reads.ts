import type { Instant } from "../core/model/basics.ts";
import { Prisma } from "./database.ts";
import { LEASE_SECONDS } from "./leases.ts";
import type { Reader } from "./reader.ts";
import { instantOf } from "./sql.ts";

export interface WorkerView {
  id: string;
  hostname: string;
  startedAt: Instant;
  seenAt: Instant;
  alive: boolean;
  problem: string | null;
}

/** All of them, by id: there are few. */
export function readWorkers(read: Reader): Promise<WorkerView[]> {
  return read(Prisma.sql`
    SELECT id, hostname, problem, ${instantOf("started_at")} AS "startedAt", ${instantOf("seen_at")} AS "seenAt",
      seen_at > now() - ${LEASE_SECONDS}::int * interval '1 s' AS alive
    FROM workers ORDER BY id COLLATE "C"`);
}
