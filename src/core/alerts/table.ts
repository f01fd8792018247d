import type { Severity } from "../model/event.ts";

export interface AlertTraits {
  /** `CRITICAL`: a person must act now. `WARNING`: a person should look during working hours. `INFO`: nobody need act. */
  severity: Severity;
  /**
   * What to type first, after `fleetmedic`. A word in capitals stands for that fact of the alert: `CLUSTER`,
   * `REGISTRATION`, `MACHINE`, `REMEDIATION`, or a text in its event's `details`, such as `BUDGET` for `budget`.
   */
  command: string;
  /** What to type once the cause is mended, if the alert does not then end by itself. */
  afterwards?: string;
  /** How long it fires before `attention` lists it. Null: never. */
  attentionAfterSeconds: number | null;
  /** What a silencing hold must cover to explain it: its whole cluster, or each of its Machines. Absent: none does. */
  silencedWith?: "cluster" | "machines";
  /** Set if many of it, raised within this time of each other, are likely to have one cause. Receivers then get them folded. */
  folds?: { across: "fleet" | "registration"; withinSeconds: number; summary: string };
}

const EXPLAIN_MACHINE = "explain machine/MACHINE --cluster=CLUSTER";
const EXPLAIN_CLUSTER = "explain cluster/CLUSTER";
const RESET_CHAIN = "reset chain/MACHINE --cluster=CLUSTER";

const critical = (command: string): AlertTraits => ({ severity: "CRITICAL", command, attentionAfterSeconds: 0 });
const warning = (command: string): AlertTraits => ({ severity: "WARNING", command, attentionAfterSeconds: 0 });
const info = (command: string): AlertTraits => ({ severity: "INFO", command, attentionAfterSeconds: null });

const REPAIRS_FOLD = { across: "registration", withinSeconds: 3600 } as const;

/** Every alert, whether an event or a shipped Prometheus rule raises it. Each name is a heading of docs/runbook.md. */
export const ALERTS = {
  // Many Machines at once
  Incident: { ...critical("get incidents -o wide"), silencedWith: "machines" },
  Outage: { ...critical(EXPLAIN_CLUSTER), silencedWith: "machines" },
  BudgetTripped: { ...critical("get machines --hold budget -o wide"), afterwards: "reset budget/BUDGET" },

  // Repairs
  RepairUnderWay: info("explain remediation/REMEDIATION"),
  ApprovalNeeded: { ...warning(EXPLAIN_MACHINE), afterwards: "approve REMEDIATION" },
  RepairSlow: warning("explain remediation/REMEDIATION"),
  RepairStuck: {
    ...critical("explain remediation/REMEDIATION"),
    folds: { ...REPAIRS_FOLD, summary: "Several repairs in one management cluster are stuck. Check its controllers." },
  },
  ReplacementMissing: warning("get machines --cluster=CLUSTER"),
  RepairFailed: {
    ...critical(EXPLAIN_MACHINE),
    afterwards: RESET_CHAIN,
    folds: { ...REPAIRS_FOLD, summary: "Several repairs in one management cluster have failed." },
  },
  RetriesExhausted: { ...critical(EXPLAIN_MACHINE), afterwards: RESET_CHAIN },
  RepeatOffender: { ...critical("get hosts --cluster=CLUSTER"), afterwards: RESET_CHAIN },
  HandOverStuck: warning(EXPLAIN_MACHINE),
  StrayMark: critical(EXPLAIN_MACHINE),

  // Machines that are not being repaired
  Unrepairable: { ...critical(EXPLAIN_MACHINE), silencedWith: "machines" },
  QuorumAtRisk: critical(EXPLAIN_MACHINE),
  PolicyConflict: warning(EXPLAIN_MACHINE),
  MachineHeld: { ...warning(EXPLAIN_MACHINE), silencedWith: "machines", attentionAfterSeconds: 1800 },

  // Operators' holds
  HoldInPlace: { ...info("get holds"), afterwards: "release hold/HOLD", attentionAfterSeconds: 86_400 },
  FleetHeld: { ...warning("get holds"), afterwards: "release hold/HOLD", attentionAfterSeconds: 3600 },
  SafetyHold: { ...warning("get holds"), afterwards: "release hold/HOLD" },

  // Clusters
  ClusterUnreachable: { ...warning(EXPLAIN_CLUSTER), silencedWith: "cluster" },
  ClusterLost: {
    ...critical(EXPLAIN_CLUSTER),
    silencedWith: "cluster",
    folds: { across: "fleet", withinSeconds: 120, summary: "Several clusters were lost at once. Check the network." },
  },
  ManagementClusterLost: critical("doctor REGISTRATION"),
  RegistrationBroken: warning("doctor REGISTRATION"),
  ClusterUnjudged: critical(EXPLAIN_CLUSTER),
  ClusterUncovered: warning("get machines --coverage none --cluster=CLUSTER"),
  CoverageLost: warning("get machines --coverage none --cluster=CLUSTER"),

  // Guard
  GuardContested: { ...warning(EXPLAIN_CLUSTER), afterwards: "guard on cluster/CLUSTER" },
  GuardImpaired: warning(EXPLAIN_CLUSTER),
  GuardLeaseLapsed: critical("doctor REGISTRATION"),
  WatchdogFired: warning("get machines --state unhealthy,deleting"),
  WatchdogMissing: warning("doctor REGISTRATION"),

  // Policies
  RolloutHalted: critical("rollout status POLICY"),
  RolloutRollingBack: warning("rollout status POLICY"),

  // Fleetmedic itself
  ServiceDown: critical("doctor"),
  DependencyDown: critical("doctor"),
  NoWorkers: critical("get workers"),
  RepairOverdue: critical("status"),
  Overloaded: warning("get workers"),
  QueueBacklog: warning("get workers"),
  ReceiverFailing: warning("get receiver-deliveries --state retrying,failed"),
} satisfies Record<string, AlertTraits>;

export type AlertName = keyof typeof ALERTS;

export function runbookAnchor(name: AlertName): string {
  return name.toLowerCase();
}
