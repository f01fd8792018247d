import type { AlertName } from "../alerts/table.ts";
import type { Instant, LabelSelector } from "./basics.ts";

/** Each type, and whether it belongs to `remediationAlerts`: the part of the log about repairs, outages and holds. */
export const EVENT_IS_ALERT = {
  VERDICT_CHANGED: false,
  DECISION_CHANGED: false,
  MACHINE_REMOVED: false,
  MACHINE_HELD: true,
  MACHINE_RELEASED: true,
  REMEDIATION_PROPOSED: true,
  REMEDIATION_STARTED: true,
  REMEDIATION_ESCALATED: true,
  REMEDIATION_BLOCKED: true,
  REMEDIATION_UPDATED: false,
  REMEDIATION_CLOSED: true,
  RETRIES_EXHAUSTED: true,
  OUTAGE_STARTED: true,
  OUTAGE_ENDED: true,
  ALERT_MERGED: true,
  ALERT_DROPPED: true,
  BUDGET_TRIPPED: true,
  BUDGET_RELEASED: true,
  BUDGET_CHANGED: false,
  HOLD_SCHEDULED: false,
  HOLD_PLACED: true,
  HOLD_LIFTED: true,
  HOLD_EXPIRED: true,
  CLUSTER_ADDED: false,
  CLUSTER_CHANGED: false,
  CLUSTER_REMOVED: false,
  CLUSTER_UNREACHABLE: true,
  CLUSTER_REACHABLE: true,
  COVERAGE_LOST: true,
  COVERAGE_RESTORED: true,
  GUARD_CHANGED: false,
  GUARD_IMPAIRED: true,
  GUARD_RESTORED: true,
  WATCHDOG_FIRED: true,
  OBJECT_MALFORMED: false,
  POLICY_CHANGED: false,
  ROLLOUT_PROGRESSED: false,
  ROLLOUT_HALTED: true,
  ROLLOUT_ENDED: false,
  DELIVERY_PROBLEM: false,
  SERVICE_IMPAIRED: true,
  SERVICE_RESTORED: true,
} as const;
export type EventType = keyof typeof EVENT_IS_ALERT;

export const SEVERITIES = ["INFO", "WARNING", "CRITICAL"] as const;
export type Severity = (typeof SEVERITIES)[number];

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

/** Made by `raise` and `resolve`, which also give the event its severity. */
export type AlertChange = { key: string; status: "FIRING"; name: AlertName } | { key: string; status: "RESOLVED" };

export interface FleetEvent {
  type: EventType;
  severity: Severity;
  occurredAt: Instant;
  message: string;
  clusterId: number | null;
  machine: { uid: string; name: string } | null;
  remediationId: string | null;
  /** Pairs the event that raises an alert with the one that resolves it. Keys are unique across the fleet. */
  alert: AlertChange | null;
  details: { [key: string]: Json };
  /**
   * For an event about no one cluster: the cluster selectors of the policy, budget or hold that it is about. A team to
   * which they are all confined gets it too. The log itself finds those of a rollout, and of a budget that exists.
   */
  reach?: LabelSelector[] | null;
}

export type EventFields = Pick<FleetEvent, "type" | "severity" | "message"> & Partial<Omit<FleetEvent, "occurredAt">>;

export function fleetEvent(occurredAt: Instant, fields: EventFields): FleetEvent {
  const { type, severity, message, details = {} } = fields;
  const { clusterId = null, machine = null, remediationId = null, alert = null } = fields;
  return { type, severity, occurredAt, message, clusterId, machine, remediationId, alert, details };
}
