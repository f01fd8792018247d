import { hash } from "node:crypto";
import { nodeChanges } from "../src/core/engine/fact-changes.ts";
import type { NodeView } from "../src/core/model/facts.ts";
import type { FactEntry } from "../src/core/replay/model.ts";
import { writeChanges } from "../src/store/changes.ts";
import { type Database, openDatabase } from "../src/store/database.ts";
import { DAY_MS, ensureHistoryPartitions } from "../src/store/history-partitions.ts";
import { readFactsBefore } from "../src/store/replay-history.ts";

interface Past {
  fromAt: number;
  days: number;
  changes: number;
}

type NodeEntry = Extract<FactEntry, { kind: "NODE" }>;

const TURNS_PER_WRITE = 1000;

/**
 * Gives the fleet a past, made from its real entries. Nodes take turns to be not Ready: for 30 s as a rule, every
 * 50th time for 120 s, which only the draft repairs, and every 500th for 400 s, which both do.
 */
export async function writePast(databaseUrl: string, { fromAt, days, changes }: Past): Promise<void> {
  const database = openDatabase(databaseUrl);
  await ensureHistoryPartitions(
    database,
    Array.from({ length: days + 2 }, (_, day) => fromAt + (day - 1) * DAY_MS),
  );
  const clusterIds = (await database.cluster.findMany({ select: { id: true } })).map(({ id }) => id);
  const seeds = [...(await readFactsBefore(database, clusterIds, Date.now()))];
  await write(
    database,
    seeds.map((entry) => ({ ...entry, at: fromAt - 1 })),
  );

  const shuffled = seeds
    .filter((entry) => entry.kind === "NODE")
    .map((entry) => ({ entry, key: hash("md5", entry.machineUid) }));
  const nodes = shuffled.toSorted((a, b) => (a.key < b.key ? -1 : 1)).map(({ entry }) => entry);
  const turns = Math.ceil(changes / 2);
  const everyMs = (days * DAY_MS - 1_000_000) / turns;
  let writing = Promise.resolve();
  for (let first = 0; first < turns; first += TURNS_PER_WRITE) {
    const entries: FactEntry[] = [];
    for (let turn = first; turn < Math.min(turns, first + TURNS_PER_WRITE); turn++) {
      const seed = nodes[turn % nodes.length];
      if (seed === undefined) throw new Error("the fleet has no Nodes");
      const failed = withReady(seed, "False", fromAt + Math.floor(turn * everyMs));
      const seconds = turn % 500 === 0 ? 400 : turn % 50 === 0 ? 120 : 30;
      entries.push(failed, withReady(failed, "True", failed.at + seconds * 1000));
    }
    await writing;
    writing = write(
      database,
      entries.toSorted((a, b) => a.at - b.at),
    );
  }
  await writing;
  await database.$executeRaw`VACUUM ANALYZE history`;
  await database.$executeRaw`CHECKPOINT`;
  await database.$disconnect();
}

function withReady(entry: NodeEntry, status: string, at: number): NodeEntry {
  const before = entry.data.node;
  if (before.kind !== "present") throw new Error("a Machine has no Node");
  const conditions = before.facts.conditions.map((each) =>
    each.type === "Ready" ? { ...each, status, lastTransitionAt: at } : each,
  );
  const node: NodeView = { kind: "present", facts: { ...before.facts, conditions } };
  return { ...entry, at, data: { node, changes: nodeChanges(before, node) } };
}

/** One by one, so that the rows lie in the order of time, as the service leaves them. */
function write(database: Database, entries: FactEntry[]): Promise<void> {
  const nothing = { cluster: null, machines: [], remediations: [], events: [], instructions: [] };
  return writeChanges(
    database,
    entries.map((entry) => ({ clusterId: entry.clusterId, changes: { ...nothing, history: [entry] } })),
  );
}
