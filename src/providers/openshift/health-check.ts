import { liveOpenShiftHealthCheck } from "../../manifests/live.ts";
import { type HealthCheck, readHealthCheck } from "../objects/health-check.ts";

export function parseOpenShiftHealthCheck(raw: unknown): HealthCheck {
  return readHealthCheck(raw, liveOpenShiftHealthCheck);
}
