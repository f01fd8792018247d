import type { Instant, Labels } from "./basics.ts";
import type { Repeats } from "./policy.ts";
import type { HoldCode } from "./verdict.ts";

/**
 * `REPLACED` is by a repair of ours, `REPLACED_BY_OTHERS` on the word of the cluster's own check. `REMOVED`: the
 * Machine went for another reason, or no replacement came. `UNKNOWN`: we stopped checking it before the fault ended.
 */
export type FaultOutcome = "RECOVERED" | "REPLACED" | "REPLACED_BY_OTHERS" | "REMOVED" | "UNKNOWN";

/** What reports group by, as it was when the fault began. */
export interface FaultPlace {
  pool: string | null;
  zone: string | null;
  osImage: string | null;
  /** Names the computer, which may outlive the Machine. */
  host: string;
  /** Those of the Node, the Machine and the cluster. They are stored once, and absent from a fault that was read back. */
  labels?: Labels;
}

/** An unbroken stretch for which rules matched one Machine for one cause, whether or not they came to fire. */
export interface Fault extends FaultPlace {
  machineUid: string;
  machineName: string;
  policy: string | null;
  /** The rule that matched first, such as "Ready=False". */
  cause: string;
  /** The conditions, taints and so on that show it. It lasts while any of them is bad. */
  subjects: string[];
  startedAt: Instant;
  /** When a rule first fired. */
  detectedAt: Instant | null;
  /** No rule that matches it can call for a repair. */
  alertOnly: boolean;
  /** A rule that calls for a repair has fired. */
  condemned: boolean;
  /** From when its Machine's lost time is put down to it. Of faults that overlap, one at a time bears that. */
  lostFromAt: Instant | null;
  /** The brakes that last held its repair, or would have held the one that the cluster's own check made. */
  holds: HoldCode[];
  /** Those that started. */
  repairIds: string[];
  /** A check of the cluster's own has condemned the Machine, or someone else has handed it over. */
  leftToOthers: boolean;
  /** It counts against its host: it was condemned, is not the last failure come back, and no outage explains it. */
  failure: boolean;
  /** An outage or an incident explains it. */
  shared: boolean;
  /** A person has since reset its host's count. */
  forgiven: boolean;
  endedAt: Instant | null;
  outcome: FaultOutcome | null;
}

/** A host that has failed as often as its policy's `repeats` says. */
export interface Offender {
  host: string;
  repeats: Repeats;
}

/** Unique within a cluster. */
export function faultKey({ machineUid, startedAt, cause }: Fault): string {
  return `${machineUid}/${startedAt}/${cause}`;
}
