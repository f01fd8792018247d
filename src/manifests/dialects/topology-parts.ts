import { z } from "zod";
import type { HealthBlock } from "../../core/model/facts.ts";
import { readHealthBlock, warnOfForeignField } from "../health-block.ts";
import type { Reading } from "../reading.ts";
import { clusterApiChecks } from "../schema/checks.ts";
import { countOrPercent, flag } from "../schema/fields.ts";
import { clusterApiTemplateRef, triggerIf } from "../schema/remediation.ts";
import type { Path } from "../tree.ts";
import type { ClusterApiVersion } from "../upgrade.ts";
import { refuseStraySettings } from "./stray-settings.ts";

// A ClusterClass and a Cluster's topology lay out their health blocks alike.

export interface Part {
  kind: "controlPlane" | "machineDeployment";
  path: Path;
}

export interface PartBlock {
  /** Where it was written. */
  path: Path;
  block: HealthBlock;
  enabled: boolean | undefined;
}

const remediation = z.strictObject({ triggerIf: triggerIf.optional(), templateRef: clusterApiTemplateRef.optional() });
const controlPlaneBlock = z.strictObject({
  enabled: flag.optional(),
  checks: clusterApiChecks.optional(),
  remediation: remediation.optional(),
});
const deploymentBlock = controlPlaneBlock.extend({
  remediation: remediation.extend({ maxInFlight: countOrPercent.optional() }).optional(),
});

function blockKeysOf(layout: ClusterApiVersion): [own: string, other: string] {
  return layout === "v1beta2" ? ["healthCheck", "machineHealthCheck"] : ["machineHealthCheck", "healthCheck"];
}

export function partsUnder(reading: Reading, root: Path, layout: ClusterApiVersion): Part[] {
  const deployments = reading.items([...root, "workers", "machineDeployments"]);
  const parts: Part[] = [
    { kind: "controlPlane", path: [...root, "controlPlane"] },
    ...deployments.map((path): Part => ({ kind: "machineDeployment", path })),
  ];
  refuseStraySettings(reading, {
    root: ["spec"],
    holders: parts.map((part) => part.path),
    blockKeys: blockKeysOf(layout),
    settingKeys: [
      "checks",
      "triggerIf",
      "maxUnhealthy",
      "unhealthyRange",
      "unhealthyConditions",
      "unhealthyNodeConditions",
      "unhealthyMachineConditions",
      "nodeStartupTimeout",
      "nodeStartupTimeoutSeconds",
      "remediationTemplate",
      "remediation",
    ],
    opaqueKeys: ["patches", "variables", "labels", "annotations", "strategy"],
  });
  return parts;
}

/** v1beta1 keeps this beside the block. */
function strategyMaxInFlight(reading: Reading, { kind, path }: Part): string | number | undefined {
  return kind === "controlPlane"
    ? undefined
    : reading.optional(countOrPercent, [...path, "strategy", "remediation", "maxInFlight"]);
}

/** Null where the part has no block, or an invalid one. */
export function readPartBlock(reading: Reading, part: Part, layout: ClusterApiVersion): PartBlock | null {
  const [ownKey, otherKey] = blockKeysOf(layout);
  const [own, other] = [
    [...part.path, ownKey],
    [...part.path, otherKey],
  ];
  const maxInFlight = strategyMaxInFlight(reading, part);
  if (!reading.has(own) && !reading.has(other)) {
    if (maxInFlight !== undefined)
      reading.warn([...part.path, "strategy", "remediation"], "is left out, as no health check stands beside it");
    return null;
  }
  if (reading.has(own) && reading.has(other)) reading.refuse(other, `cannot stand beside ${ownKey}`, "Merge the two.");
  else if (reading.has(other)) warnOfForeignField(reading, other, layout, ownKey);

  const path = reading.has(own) ? own : other;
  const read = readHealthBlock(
    reading,
    path,
    part.kind === "controlPlane" ? controlPlaneBlock : deploymentBlock,
    layout,
  );
  if (!read) return null;
  const { enabled, ...block } = read;
  return { path, enabled, block: withMaxInFlight(block, maxInFlight) };
}

/** Fills in `maxInFlight` where the block has none. */
export function withMaxInFlight(block: HealthBlock, fallback: string | number | undefined): HealthBlock {
  const maxInFlight = block.remediation?.maxInFlight ?? fallback;
  return maxInFlight === undefined ? block : { ...block, remediation: { ...block.remediation, maxInFlight } };
}
