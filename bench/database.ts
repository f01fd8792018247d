import pg from "pg";
import type { Service } from "./service.ts";

export async function sql<Row extends object>(
  service: Pick<Service, "databaseUrl">,
  text: string,
  values?: unknown[],
): Promise<Row[]> {
  const client = new pg.Client(service.databaseUrl);
  await client.connect();
  try {
    return (await client.query<Row>(text, values)).rows;
  } finally {
    await client.end();
  }
}

export async function historyRows(service: Pick<Service, "databaseUrl">): Promise<number> {
  const [row] = await sql<{ count: string }>(service, "SELECT count(*) FROM history");
  return Number(row?.count);
}
