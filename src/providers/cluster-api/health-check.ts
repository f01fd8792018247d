import { liveMachineHealthCheck } from "../../manifests/live.ts";
import { digText } from "../objects/fields.ts";
import { type HealthCheck, readHealthCheck } from "../objects/health-check.ts";

export interface CapiHealthCheck extends HealthCheck {
  clusterName: string;
}

export function parseHealthCheck(raw: unknown): CapiHealthCheck {
  return { ...readHealthCheck(raw, liveMachineHealthCheck), clusterName: digText(raw, "spec", "clusterName") ?? "" };
}
