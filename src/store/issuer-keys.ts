import type { Instant } from "../core/model/basics.ts";
import type { Json } from "../core/model/event.ts";
import type { Database } from "./database.ts";

export async function loadIssuerKeys(
  database: Database,
  source: string,
): Promise<{ keys: unknown; readAt: Instant } | null> {
  const row = await database.issuerKeys.findUnique({ where: { source } });
  return row && { keys: row.keys, readAt: row.readAt.getTime() };
}

export async function saveIssuerKeys(
  database: Database,
  source: string,
  keys: Record<string, Json>,
  readAt: Instant,
): Promise<void> {
  const fields = { keys, readAt: new Date(readAt) };
  await database.issuerKeys.upsert({ where: { source }, create: { source, ...fields }, update: fields });
}
