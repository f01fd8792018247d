import { Prisma } from "./database.ts";
import type { Reader } from "./reader.ts";
import { type Scope, scopeSql } from "./scope.ts";

/** The namespaces of the clusters, removed ones too, that share each of these names. A unique name is left out. */
export async function readNamesakes(read: Reader, scope: Scope, names: string[]): Promise<Map<string, string[]>> {
  const rows = await read<{ name: string; namespaces: string[] }>(Prisma.sql`
    SELECT name, json_agg(namespace) AS namespaces FROM (
      SELECT DISTINCT c.name, c.namespace, r.name AS registration
      FROM clusters c JOIN registrations r ON r.id = c.registration_id
      WHERE c.name = ANY(${names}::text[]) AND ${scopeSql(scope, Prisma.sql`c.labels`)}
    ) places GROUP BY name HAVING count(*) > 1`);
  return new Map(rows.map(({ name, namespaces }) => [name, namespaces]));
}
