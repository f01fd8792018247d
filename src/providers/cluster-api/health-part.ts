import type { IntOrPercent } from "../../core/model/basics.ts";
import type { HealthBlock } from "../../core/model/facts.ts";
import { liveHealthBlock } from "../../manifests/live.ts";
import type { CapiVersion } from "./names.ts";

/** The health settings of a control plane or a MachineDeployment, in a class or in a Cluster's topology. */
export interface HealthPart {
  block: HealthBlock | null;
  maxInFlight: IntOrPercent | null;
  enabled: boolean | null;
  warnings: string[];
}

export const EMPTY_PART: HealthPart = { block: null, maxInFlight: null, enabled: null, warnings: [] };

/** Adds to `errors`, and answers as if nothing were set, where the block is malformed. */
export function readHealthPart(holder: unknown, version: CapiVersion, errors: string[]): HealthPart {
  if (holder === undefined || holder === null) return EMPTY_PART;
  const live = liveHealthBlock(holder);
  if (live.kind === "malformed") {
    errors.push(live.message);
    return EMPTY_PART;
  }
  const { block, enabled, warnings } = live;
  // v1beta1 keeps maxInFlight outside the health check, so there it does not define one.
  const defined = block !== null && !(version === "v1beta1" && setsOnlyMaxInFlight(block));
  return { block: defined ? block : null, maxInFlight: block?.remediation?.maxInFlight ?? null, enabled, warnings };
}

export function setsOnlyMaxInFlight({ checks, remediation }: HealthBlock): boolean {
  return Object.keys(checks ?? {}).length === 0 && Object.keys(remediation ?? {}).join() === "maxInFlight";
}
