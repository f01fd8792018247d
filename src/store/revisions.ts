import { type SqlDb, Prisma } from "./database.ts";

const TOPICS = ["clusters", "rules", "budgets", "incidents"] as const;
export type RevisionTopic = (typeof TOPICS)[number];
/** Signals change too often to send every claim back. They hold up only a write, and only until they are read. */
export type Revisions = Record<RevisionTopic | "signals", number>;

export const REVISIONS = Prisma.sql`(SELECT jsonb_object_agg(topic, value) FROM revisions)`;

/** Tells workers, as of this transaction's commit, that what they have cached of a topic is out of date. */
export async function bumpRevision(tx: SqlDb, topic: RevisionTopic): Promise<void> {
  await tx.$executeRaw`UPDATE revisions SET value = value + 1 WHERE topic = ${topic}`;
}

export function isUpToDate(known: Revisions, latest: Revisions): boolean {
  return TOPICS.every((topic) => known[topic] >= latest[topic]);
}

export async function loadRevisions(db: SqlDb): Promise<Revisions> {
  const [{ revisions }] = await db.$queryRaw<[{ revisions: Revisions }]>`SELECT ${REVISIONS} AS revisions`;
  return revisions;
}
