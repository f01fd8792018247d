import type { Labels } from "../../core/model/basics.ts";
import { type DeliveredPolicy, parsePolicyTag } from "../tags.ts";

/** The policy that native delivery wrote as the override of a MachineDeployment, or (null) of the control plane. */
export function deliveredOverride(annotations: Labels, part: string | null): DeliveredPolicy | null {
  return parsePolicyTag(annotations[`fleetmedic/override.${part ?? "controlPlane"}`]);
}
