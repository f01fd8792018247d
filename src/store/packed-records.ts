import type { Instant } from "../core/model/basics.ts";
import type { Observation } from "../core/model/facts.ts";
import type { MachineMemory } from "../core/model/memory.ts";
import type { FactChange, HistoryEntry, MachineRecord } from "../core/model/record.ts";
import type { Decision, Readiness, Verdict } from "../core/model/verdict.ts";
import { fromJson } from "./json.ts";
import {
  type CommonOfMachine,
  type OwnOfMachine,
  type PackedNode,
  packMachine,
  packNode,
  unpackMachine,
  unpackNode,
} from "./packed-facts.ts";

/** The column `machines.own`. */
export type OwnOfRecord = [machine: OwnOfMachine, node: PackedNode[0], stateSinceAt: Instant, memory: MachineMemory];

/** Where in `machines.own` its Node's zone ID is. */
export const ZONE_ID_PATH = ["1", "7"];

/** The column `machines.common`. */
export type CommonOfRecord = [
  machine: CommonOfMachine,
  node: PackedNode[1],
  verdict: Omit<Verdict, "sinceAt">,
  readiness: Readiness,
  decision: Decision,
];

export function packRecord(record: MachineRecord): { own: OwnOfRecord; common: CommonOfRecord } {
  const { observation, readiness, decision, memory } = record;
  const { state, reason, message, sinceAt, deadlineAt, checks } = record.verdict;
  const [machine, node] = [packMachine(observation.machine), packNode(observation.node)];
  return {
    own: [machine[0], node[0], sinceAt, memory],
    common: [machine[1], node[1], { state, reason, message, deadlineAt, checks }, readiness, decision],
  };
}

export function unpackRecord(own: OwnOfRecord, common: CommonOfRecord, goneAt: Instant | null): MachineRecord {
  const { state, reason, message, deadlineAt, checks } = common[2];
  return {
    observation: { machine: unpackMachine(own[0], common[0]), node: unpackNode(own[1], common[1]) },
    verdict: { state, reason, message, sinceAt: own[2], deadlineAt, checks },
    readiness: common[3],
    decision: common[4],
    memory: own[3],
    goneAt,
  };
}

/** Null if the record is damaged. Its cluster says so, and must still be removable and hold up no edit for the others. */
export function observationIn(own: unknown, common: unknown): Observation | null {
  try {
    return unpackRecord(fromJson<OwnOfRecord>(own), fromJson<CommonOfRecord>(common), null).observation;
  } catch {
    return null;
  }
}

/** A row of `history`. Facts come in their two parts, and what changed in a third, since only people read it. */
export interface PackedEntry {
  at: Instant;
  kind: HistoryEntry["kind"];
  machineUid: string | null;
  data: unknown;
  common?: unknown;
  changes?: FactChange[] | null;
}

export function packEntry(entry: HistoryEntry): PackedEntry {
  const { at, kind, machineUid } = entry;
  if (entry.kind !== "MACHINE" && entry.kind !== "NODE") return entry;
  const packed = entry.kind === "NODE" ? packNode(entry.data.node) : entry.data.facts && packMachine(entry.data.facts);
  const [data, common] = packed ?? [null, null];
  return { at, kind, machineUid, data, common, changes: entry.data.changes };
}

export function unpackEntry({ at, kind, machineUid, data, common, changes }: PackedEntry): HistoryEntry {
  return fromJson<HistoryEntry>({ at, kind, machineUid, data: unpackEntryData(kind, data, common, changes ?? []) });
}

export function unpackEntryData(
  kind: HistoryEntry["kind"],
  data: unknown,
  common: unknown,
  changes: FactChange[],
): unknown {
  if (kind === "NODE") return { node: unpackNode(fromJson(data), fromJson(common)), changes };
  if (kind !== "MACHINE") return data;
  return { facts: data === null ? null : unpackMachine(fromJson(data), fromJson(common)), changes };
}
