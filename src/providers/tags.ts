// How we recognise our own writes. Whatever lacks its tag is somebody else's, and is never undone.

export const FIELD_MANAGER = "fleetmedic";

/** On a MachineHealthCheck made by native delivery: `<name>@<version>`. */
export const POLICY_ANNOTATION = "fleetmedic/policy";
/** On a remediation request made from a template: the id of the remediation. */
export const REMEDIATION_ANNOTATION = "fleetmedic/remediation";
/** On a Node that we cordoned: the id of the remediation. */
export const CORDON_ANNOTATION = "fleetmedic/cordoned";
/** On a Node that we tainted: `key:effect`, comma-separated. */
export const TAINTS_ANNOTATION = "fleetmedic/taints";
/** On a Machine or Node for which a write of ours, or one that ours caused, may still have been on its way. It may be removed. */
export const WITHDRAWN_ANNOTATION = "fleetmedic/withdrawn";

export interface DeliveredPolicy {
  name: string;
  version: number;
}

export function policyTag({ name, version }: DeliveredPolicy): string {
  return `${name}@${version}`;
}

export function parsePolicyTag(tag: string | undefined): DeliveredPolicy | null {
  const [, name, version] = /^([^@]+)@(\d{1,9})$/.exec(tag ?? "") ?? [];
  return name === undefined ? null : { name, version: Number(version) };
}
