import { loosenedFields } from "../../core/policy/loosening.ts";
import type { Db } from "../../store/database.ts";
import { findPinnedSpecs, type PolicyRecord } from "../../store/policies.ts";
import { type Caller, scopeOf } from "../caller.ts";
import { RequestError } from "../errors.ts";
import { confines } from "../scope.ts";
import type { PolicyDraft } from "./drafts.ts";

/** Overriding a brake for one repair takes an admin, and so must loosening it for all. */
export async function requireAdminToLoosen(
  tx: Db,
  caller: Caller,
  { name, spec }: PolicyDraft,
  existing: PolicyRecord | null,
): Promise<void> {
  if (confines(scopeOf(caller, "ADMIN"), spec.clusterSelector)) return;
  const inForce = [existing?.active?.spec ?? null, ...(existing?.pinned ? await findPinnedSpecs(tx, name) : [])];
  const fields = [...new Set(inForce.flatMap((replaced) => loosenedFields(spec, replaced)))];
  if (fields.length === 0) return;
  throw new RequestError(
    "FORBIDDEN",
    `HealthPolicy ${name} would loosen the brakes on the Machines that it selects (${fields.join(", ")}). ` +
      `This needs the admin role on its clusters, which ${caller.name} does not have.`,
    { policy: name, fields },
  );
}
