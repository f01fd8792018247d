import type { Db } from "./database.ts";
import type { NewHold } from "./operator-holds.ts";

/** The names of the Machines, in a hold's reach, that are still there and whose owner has begun to replace them. */
export async function readUnstoppableRepairs(
  db: Db,
  { clusterId, pool, machineUid }: Pick<NewHold, "clusterId" | "pool" | "machineUid">,
): Promise<string[]> {
  const rows = await db.remediation.findMany({
    select: { machineName: true },
    where: {
      closedAt: null,
      state: { not: "AWAITING_REPLACEMENT" },
      clusterId: clusterId ?? undefined,
      machineUid: machineUid ?? undefined,
      AND: [
        { record: { path: ["memory", "ownerActedAt"], gte: 0 } },
        pool === null ? {} : { record: { path: ["pool"], equals: pool } },
      ],
    },
    orderBy: { machineName: "asc" },
  });
  return rows.map(({ machineName }) => machineName);
}
