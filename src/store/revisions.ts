import { type Db, Prisma } from "./database.ts";
import { fromJson } from "./json.ts";

const TOPICS = ["clusters", "rules", "budgets", "incidents"] as const;
export type RevisionTopic = (typeof TOPICS)[number];
/** Signals change too often to send every claim back. They hold up only a write, and only until they are read. */
export type Revisions = Record<RevisionTopic | "signals", number>;

export const REVISIONS = Prisma.sql`(SELECT jsonb_object_agg(topic, value) FROM revisions)`;

/** Tells workers, as of this transaction's commit, that what they have cached of a topic is out of date. */
export async function bumpRevision(tx: Db, topic: RevisionTopic): Promise<void> {
  await tx.revision.updateMany({ where: { topic }, data: { value: { increment: 1 } } });
}

export function isUpToDate(known: Revisions, latest: Revisions): boolean {
  return TOPICS.every((topic) => known[topic] >= latest[topic]);
}

export async function loadRevisions(db: Db): Promise<Revisions> {
  const rows = await db.revision.findMany();
  return fromJson<Revisions>(Object.fromEntries(rows.map(({ topic, value }) => [topic, Number(value)])));
}
