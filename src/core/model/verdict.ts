import type { HoldCode } from "../brakes/index.ts";
import type { FindingKind } from "../rules/index.ts";
import type { Instant } from "./basics.ts";
import type { Step } from "../steps/index.ts";

/** Worst first: a Machine's headline state is the earliest of these among its checks. */
export const MACHINE_STATES = [
  "UNHEALTHY",
  "UNKNOWN",
  "SUSPECT",
  "PENDING",
  "DELETING",
  "HEALTHY",
  "SKIPPED",
  "UNCHECKED",
] as const;
export type MachineState = (typeof MACHINE_STATES)[number];

export type { FindingKind, HoldCode };

/** A rule that matches now: either it has fired or its timer is running. */
export interface Finding {
  kind: FindingKind;
  /** The rule in short, such as "Ready=False". */
  rule: string;
  /** The condition type, taint key or expression name. */
  subject: string | null;
  /** What the cluster reported, in a sentence. */
  message: string;
  sinceAt: Instant | null;
  timeoutSeconds: number;
  /** The rule fires once the time is past this. */
  deadlineAt: Instant | null;
  fired: boolean;
  alertOnly: boolean;
}

export type CheckSource =
  | {
      kind: "policy";
      name: string;
      version: number;
      origin: string;
      /** The other policies whose locks were put into it. */
      lockedBy?: { name: string; version: number }[];
      classDefault?: true;
    }
  /** `guarded`: it is on standby, and we enforce it. */
  | { kind: "mirrored"; name: string; objectKind: string; origin: string; paused?: true; guarded?: true };

export interface CheckVerdict {
  source: CheckSource;
  state: MachineState;
  reason: string | null;
  deadlineAt: Instant | null;
  findings: Finding[];
  /** Expressions that failed to run, and rules that can never match. Neither means unhealthy. */
  warnings: string[];
}

export interface Verdict {
  state: MachineState;
  reason: string | null;
  message: string;
  /** When the Machine entered this state. */
  sinceAt: Instant;
  deadlineAt: Instant | null;
  /** The governing policy's verdict first, if there is one; then the mirrored checks'. */
  checks: CheckVerdict[];
}

export interface Readiness {
  status: "True" | "False" | "Unknown";
  message: string;
}

export interface Hold {
  code: HoldCode;
  message: string;
  /** The time that ends the hold, where a time does. */
  untilAt: Instant | null;
  /** The event that ends it, in words. */
  endsWhen: string;
  /** Which operator hold, budget or lease it is. Decisions leave this out. */
  subject?: string;
}

/** A check of the cluster's own that will have a Machine repaired whatever we hold. */
export interface OwnCheckAction {
  name: string;
  /** Null if it has fired already. */
  actsAt: Instant | null;
  message: string;
}

export interface Decision {
  /** `DEFER`: only a mirrored check or native delivery condemns it, so the cluster's own controller acts. */
  action: "NONE" | "HOLD" | "REPAIR" | "DEFER";
  message: string;
  holds: Hold[];
  /** What a repair does, or would do. */
  steps: Step[];
  remediationId: string | null;
  /** Only on a `HOLD`. */
  ownCheck?: OwnCheckAction;
}
