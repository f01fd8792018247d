import type { Instant, Labels } from "./basics.ts";
import type { FleetEvent } from "./event.ts";
import type { BudgetSpec } from "./policy.ts";
import type { Hold } from "./verdict.ts";

/** What a trip's alert compares, to say what the Machines share. */
export interface Traits {
  conditions: string[];
  zone: string | null;
  kubernetesVersion: string | null;
  osImage: string | null;
  policyVersion: string | null;
}

/** A Machine that every other brake has cleared. */
export interface Claim {
  clusterId: number;
  clusterLabels: Labels;
  machineUid: string;
  traits: Traits;
  /** An admin overrode `BUDGET`: the repair is granted regardless, and still counted. */
  overridden: boolean;
}

export interface Spend {
  clusterId: number;
  spentAt: Instant;
  traits: Traits;
}

export interface BudgetTerms {
  name: string;
  spec: BudgetSpec;
  /** The Machines in the clusters that it selects. */
  machineCount: number;
}

export interface BudgetAccount extends BudgetTerms {
  /** At least those in its window since its last reset. */
  spends: Spend[];
  trippedAt: Instant | null;
}

/** No holds means granted. A held claim is put again at the holds' `untilAt`, or when a budget changes. */
export interface ClaimAnswer {
  clusterId: number;
  machineUid: string;
  holds: Hold[];
}

export interface Admission {
  answers: ClaimAnswer[];
  spends: (Spend & { budget: string })[];
  tripped: string[];
  events: FleetEvent[];
}
