import type { Db } from "./database.ts";

/** Each policy that is not archived, with the base that its active or its latest version extends. */
export function listExtensions(db: Db): Promise<{ name: string; base: string }[]> {
  return db.$queryRaw`
    SELECT DISTINCT p.name, v.spec ->> 'extends' AS base
    FROM policies p JOIN policy_versions v ON v.policy_name = p.name AND v.version IN (p.active_version, p.latest_version)
    WHERE p.archived_at IS NULL AND v.spec ->> 'extends' IS NOT NULL ORDER BY p.name`;
}
