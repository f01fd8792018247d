import type { PolicySpec } from "../core/model/policy.ts";
import type { Db } from "./database.ts";

export interface AdoptedPolicy {
  name: string;
  /** The version in force. */
  spec: PolicySpec;
  /** What adopting last stored. */
  adoptedSpec: PolicySpec;
}

/** The policies in force that were made from clusters' own checks. */
export function listAdoptedPolicies(db: Db): Promise<AdoptedPolicy[]> {
  return db.$queryRaw`
    SELECT p.name, active.spec, adopted.spec AS "adoptedSpec" FROM policies p
    JOIN policy_versions active ON (active.policy_name, active.version) = (p.name, p.active_version)
    JOIN policy_versions adopted ON (adopted.policy_name, adopted.version) = (p.name, p.adopted_version)
    ORDER BY p.name`;
}

/** Notes that the versions now in force are as adopting made them. */
export async function markAdopted(tx: Db, names: readonly string[]): Promise<void> {
  await tx.$executeRaw`UPDATE policies SET adopted_version = active_version WHERE name = ANY(${names}::text[])`;
}
