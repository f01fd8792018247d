import DataLoader from "dataloader";
import { type Db, Prisma } from "./database.ts";

/** Runs a SELECT. Rows arrive as JSON, so select times with `instantOf`. */
export type Reader = <Row>(query: Prisma.Sql) => Promise<Row[]>;

const MAX_QUERIES_IN_STATEMENT = 200;

/**
 * Sends the queries of one turn of the event loop as one statement, and each distinct query once. A page of rows
 * that each have a filtered, paged list of their own thus costs one round trip and one connection. Prisma's client
 * cannot batch so, which is why the API's lists are in SQL.
 */
export function createReader(db: Db): Reader {
  const loader = new DataLoader((queries: readonly Prisma.Sql[]) => readTogether(db, queries), {
    cache: false,
    maxBatchSize: MAX_QUERIES_IN_STATEMENT,
  });
  return async <Row>(query: Prisma.Sql) => (await loader.load(query)) as Row[];
}

async function readTogether(db: Db, queries: readonly Prisma.Sql[]): Promise<unknown[][]> {
  const places = new Map<string, number>();
  const parts: Prisma.Sql[] = [];
  const placeOfEach = queries.map((query) => {
    const identity = query.text + JSON.stringify(query.values);
    const place = places.get(identity) ?? parts.length;
    if (place === parts.length) {
      places.set(identity, place);
      parts.push(Prisma.sql`(${place}::int, array_to_json(ARRAY(SELECT found FROM (${query}) found))::text)`);
    }
    return place;
  });
  const results = await db.$queryRaw<{ rows: string }[]>`
    SELECT rows FROM (VALUES ${Prisma.join(parts)}) AS results (place, rows) ORDER BY place`;
  return placeOfEach.map((place) => JSON.parse(results[place]?.rows ?? "[]") as unknown[]);
}

/** `source` is what follows FROM. */
export async function countRows(read: Reader, source: Prisma.Sql): Promise<number> {
  const [row] = await read<{ count: number }>(Prisma.sql`SELECT count(*) AS count FROM ${source}`);
  return row?.count ?? 0;
}
