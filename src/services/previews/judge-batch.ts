// Runs in a thread of the pool, and so does no I/O.
import type { Instant } from "../../core/model/basics.ts";
import type { ClusterRules } from "../../core/model/rules.ts";
import { condemns, EFFECTS, type Effect, type LossEffect } from "../../core/preview/effect.ts";
import { compare, inForce, type MachineChange, type PolicyVersions } from "../../core/preview/shadow.ts";
import { compareNames } from "../../core/rollout/waves.ts";
import { parseRemembered } from "../../store/remembered.ts";
import type { ThreadTask } from "../threads/pool.ts";

const LISTED_PER_CLUSTER = 100;

export interface PreviewCounts {
  machineCount: number;
  changedCount: number;
  newlyCondemnedCount: number;
  newlyRepairedCount: number;
  sparedCount: number;
  losingRepairsCount: number;
  newlyTiedCount: number;
  rulesLostCount: number;
  repairLostCount: number;
}

/** How many more changes a preview may list. */
export type Room = Record<"harmful" | "harmless", number>;

interface PreviewBatch {
  clusters: { id: number; records: string; rules: ClusterRules }[];
  after: PolicyVersions;
  now: Instant;
  room: Room;
}

interface Judged {
  byCluster: Map<number, PreviewCounts & { changes: MachineChange[] }>;
  room: Room;
}

export const JUDGE_BATCH: ThreadTask<PreviewBatch, Judged> = {
  module: import.meta.url,
  run: judgeBatch,
  doing: "The preview",
};

export function judgeBatch({ clusters, after, now, room }: PreviewBatch): Judged {
  const byCluster: Judged["byCluster"] = new Map();
  for (const { id, records, rules } of clusters) {
    const remembered = parseRemembered(records);
    const changes = compare({ kind: "stored", remembered }, rules, { before: inForce(rules, after), after }, now);
    byCluster.set(id, { ...countsOf(remembered.machines.length, changes), changes: listed(changes, room) });
  }
  return { byCluster, room };
}

export function countsOf(machineCount: number, changes: MachineChange[]): PreviewCounts {
  const count = (test: (effect: Effect) => boolean): number => changes.filter(({ effect }) => test(effect)).length;
  const losing = (effect: LossEffect): number => changes.filter(({ loss }) => loss?.effect === effect).length;
  return {
    machineCount,
    changedCount: changes.length,
    newlyCondemnedCount: count(condemns),
    newlyRepairedCount: count((effect) => effect === "NEWLY_REPAIRED"),
    sparedCount: count((effect) => effect === "SPARED"),
    losingRepairsCount: changes.filter(({ loss }) => loss !== null).length,
    newlyTiedCount: losing("NEWLY_TIED"),
    rulesLostCount: losing("RULES_LOST"),
    repairLostCount: losing("REPAIR_LOST"),
  };
}

/** The worst changes that there is room for. Harmless ones have their own share, so that they crowd out no others. */
function listed(changes: MachineChange[], room: Room): MachineChange[] {
  const shareOf = ({ effect, loss }: MachineChange): keyof Room => (condemns(effect) || loss ? "harmful" : "harmless");
  if (!changes.some((change) => room[shareOf(change)] > 0)) return [];
  return changes
    .toSorted((a, b) => EFFECTS.indexOf(a.effect) - EFFECTS.indexOf(b.effect) || compareNames(a.name, b.name))
    .slice(0, LISTED_PER_CLUSTER)
    .filter((change) => room[shareOf(change)]-- > 0);
}
