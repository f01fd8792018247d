import type { BudgetSpec, PolicySpec } from "../core/model/policy.ts";

export const API_VERSION = "fleetmedic/v1";

export interface PolicyManifest {
  apiVersion: typeof API_VERSION;
  kind: "HealthPolicy";
  metadata: { name: string };
  spec: PolicySpec;
}

export interface BudgetManifest {
  apiVersion: typeof API_VERSION;
  kind: "RemediationBudget";
  metadata: { name: string };
  spec: BudgetSpec;
}

export type Manifest = PolicyManifest | BudgetManifest;

export function policyManifest(name: string, spec: PolicySpec): PolicyManifest {
  return { apiVersion: API_VERSION, kind: "HealthPolicy", metadata: { name }, spec };
}

export function budgetManifest(name: string, spec: BudgetSpec): BudgetManifest {
  return { apiVersion: API_VERSION, kind: "RemediationBudget", metadata: { name }, spec };
}
