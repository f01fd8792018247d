import type { RuleLists } from "../rules/index.ts";
import type { IntOrPercent, LabelSelector, Labels } from "./basics.ts";
import type { Step } from "../steps/index.ts";

// These shapes are the manifests' own, stored as written. Defaults are filled in when a policy is compiled.

export interface TemplateRef {
  apiVersion: string;
  kind: string;
  name: string;
  /** Absent: the Machine's namespace. Needed where a Node stands as its own Machine. */
  namespace?: string;
}

export type TaintEffect = "NoSchedule" | "PreferNoSchedule" | "NoExecute";

export interface TaintSpec {
  key: string;
  value?: string;
  effect: TaintEffect;
}

export const DEFAULT_TAINT: TaintSpec = { key: "fleetmedic/unhealthy", effect: "NoSchedule" };

export interface RuleBase {
  timeoutSeconds: number;
  alertOnly?: boolean;
  /** Used in place of the policy's steps when this rule fires. */
  steps?: Step[];
}

/** Exactly one of `status` and `statusNot` is set. */
export interface ConditionRule extends RuleBase {
  type: string;
  status?: string;
  statusNot?: string;
  withinSeconds?: number;
  reasons?: string[];
  messageContains?: string;
}

export interface TaintRule extends RuleBase {
  key: string;
  value?: string;
  effect?: TaintEffect;
}

/** `expression` is CEL over `node` and `machine`; true means bad. */
export interface ExpressionRule extends RuleBase {
  name: string;
  expression: string;
}

/** On an alert that Alertmanager has sent about the Node. `name` is its label `alertname`. */
export interface NodeAlertRule extends RuleBase {
  name: string;
  labels?: Labels;
}

export interface Checks extends RuleLists {
  nodeStartupTimeoutSeconds?: number;
}

export interface TriggerIf {
  unhealthyLessThanOrEqualTo?: IntOrPercent;
  unhealthyInRange?: string;
}

export const WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"] as const;
export type Weekday = (typeof WEEKDAYS)[number];

export interface Maintenance {
  /** An IANA name. Absent: UTC. */
  timeZone?: string;
  /** Wall-clock "HH:MM". An end at or before the start falls on the next day. Absent days: every day. */
  windows: { days?: Weekday[]; start: string; end: string }[];
  exceptDeletedNodes?: boolean;
}

/** Days on which no repair starts. Both dates are "YYYY-MM-DD", and both days are frozen. */
export interface Freeze {
  start: string;
  /** Absent: it lasts one day. */
  end?: string;
  /** An IANA name. Absent: UTC. */
  timeZone?: string;
  reason?: string;
  exceptDeletedNodes?: boolean;
}

export interface OutageSettings {
  enabled?: boolean;
  percent?: number;
  minNodes?: number;
  /** How long an outage lasts before Nodes confirmed deleted are repaired one at a time. */
  deletedNodesAfterSeconds?: number;
}

export interface BrakeSettings {
  clusterOutage?: OutageSettings;
  zoneOutage?: OutageSettings;
  controlPlane?: { enabled?: boolean };
  upgrading?: { enabled?: boolean; expiresAfterSeconds?: number };
  chain?: { enabled?: boolean; retryLimit?: number; backoffSeconds?: number; resetAfterSeconds?: number };
}

/** For a host that has failed `count` times within the window, the present fault included. */
export interface Repeats {
  count: number;
  withinSeconds: number;
  /** Absent: its repair is held, and a person is told. */
  steps?: Step[];
}

export interface RemediationSpec {
  triggerIf?: TriggerIf;
  maxInFlight?: IntOrPercent;
  templateRef?: TemplateRef;
  steps?: Step[];
  repeats?: Repeats;
  /** How long a Machine must stay healthy before its repair closes as recovered. */
  recoverySeconds?: number;
  giveUpAfterSeconds?: number;
  maintenance?: Maintenance;
  freezes?: Freeze[];
  brakes?: BrakeSettings;
}

/** Exactly one of `machineDeploymentClass` and `controlPlane` is set. */
export interface ClassTarget {
  name: string;
  namespace?: string;
  machineDeploymentClass?: string;
  controlPlane?: boolean;
}

export const PRESET_NAMES = [
  "cluster-api",
  "deleted-node",
  "control-plane",
  "gardener",
  "node-problem-detector",
  "network-problem-detector",
  "gpu",
] as const;
export type PresetName = (typeof PRESET_NAMES)[number];

export const LOCKABLE_BRAKES = [
  "clusterOutage",
  "zoneOutage",
  "controlPlane",
  "upgrading",
  "chain",
  "triggerIf",
  "maxInFlight",
  "maintenance",
  "freezes",
  "repeats",
] as const;
export type LockableBrake = (typeof LOCKABLE_BRAKES)[number];

/** What holds on every Machine that the policy selects, whichever policy governs it. "*" names all. */
export interface Locks {
  /** Condition types, taint keys and other rules' names, or "nodeStartupTimeoutSeconds". */
  rules?: string[];
  brakes?: (LockableBrake | "*")[];
}

export interface PolicySpec {
  extends?: string;
  locks?: Locks;
  /** No manifest has this. It is set where `extends` has been resolved, and the other fields then hold the result. */
  resolvedFrom?: { written: PolicySpec; base: PolicyVersion };
  clusterSelector?: LabelSelector;
  clusterClass?: ClassTarget;
  selector?: LabelSelector;
  priority?: number;
  delivery?: "Direct" | "Native";
  presets?: PresetName[];
  checks?: Checks;
  remediation?: RemediationSpec;
}

export interface PolicyVersion {
  name: string;
  version: number;
  spec: PolicySpec;
  /** Never stored: the other policies whose locks have been put into `spec` for the Machines that they select. */
  lockedBy?: PolicyVersion[];
}

export interface BudgetSpec {
  /** A percentage is of the Machines in the selected clusters, rounded down. */
  limit: IntOrPercent;
  /** A floor under a percentage limit. */
  minimum?: number;
  windowSeconds?: number;
  clusterSelector?: LabelSelector;
  /** The part of the limit that one cluster may spend alone. Absent: "50%". */
  clusterShare?: string;
  enabled?: boolean;
}
