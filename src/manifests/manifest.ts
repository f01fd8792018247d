import type { ClusterModeSpec } from "../core/cluster-mode.ts";
import type { Labels } from "../core/model/basics.ts";
import type { BudgetSpec, PolicySpec } from "../core/model/policy.ts";
import type { ReceiverSpec } from "./schema/receiver.ts";
import type { RolloutSpec } from "./schema/rollout.ts";

export const API_VERSION = "fleetmedic/v1";

export interface Metadata {
  name: string;
  labels?: Labels;
  annotations?: Labels;
}

interface ManifestOf<Kind extends string, Spec> {
  apiVersion: typeof API_VERSION;
  kind: Kind;
  metadata: Metadata;
  spec: Spec;
}

export type PolicyManifest = ManifestOf<"HealthPolicy", PolicySpec & { rollout?: RolloutSpec }>;
export type BudgetManifest = ManifestOf<"RemediationBudget", BudgetSpec>;
export type ReceiverManifest = ManifestOf<"Receiver", ReceiverSpec>;
export type ClusterModeManifest = ManifestOf<"ClusterMode", ClusterModeSpec>;

export type Manifest = PolicyManifest | BudgetManifest | ReceiverManifest | ClusterModeManifest;
export type ManifestKind = Manifest["kind"];

export function policyManifest(name: string, spec: PolicySpec): PolicyManifest {
  return { apiVersion: API_VERSION, kind: "HealthPolicy", metadata: { name }, spec };
}

export function budgetManifest(name: string, spec: BudgetSpec): BudgetManifest {
  return { apiVersion: API_VERSION, kind: "RemediationBudget", metadata: { name }, spec };
}
