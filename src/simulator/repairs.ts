import type { KubeObject } from "./api/objects.ts";
import type { Timers } from "./timers.ts";

export interface OwnerPace {
  /** From the mark until the owner starts to delete the Machine. A mark can be withdrawn until then. */
  delayMs?: number;
  /** From then until the Machine is gone and its replacement exists. */
  drainMs?: number;
  /** From then until the replacement's Node is Ready. */
  bootMs?: number;
}

export interface RepairStep {
  at: number;
  cluster: string;
  machine: string;
  uid: string;
  kind: "marked" | "withdrawn" | "deleting" | "replaced";
}

/** What a cluster needs of the simulator to replace its own Machines. With no pace it only keeps the log. */
export interface ReplacementContext {
  timers: Timers;
  pace: Required<OwnerPace> | false;
  steps: RepairStep[];
}

export function stepOf(cluster: string, { metadata }: KubeObject, kind: RepairStep["kind"]): RepairStep {
  return { at: Date.now(), cluster, machine: metadata.name, uid: metadata.uid ?? "", kind };
}
