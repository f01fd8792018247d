import type { ClusterFacts } from "../../core/model/facts.ts";
import { NODES_ONLY_FACTS } from "../nodes-only/stand-in.ts";
import { compareText } from "../objects/fields.ts";
import type { HealthCheck } from "../objects/health-check.ts";
import type { ClusterVersion } from "./cluster-version.ts";

export function openShiftFacts(checks: HealthCheck[], versions: ClusterVersion[]): ClusterFacts {
  const mirroredChecks = checks.flatMap(({ check }) => check ?? []).sort((a, b) => compareText(a.name, b.name));
  const upgrade = versions.map((version) => version.upgrade).find((each) => each !== null);
  return { ...NODES_ONLY_FACTS, mirroredChecks, ...(upgrade !== undefined && { upgrade }) };
}
