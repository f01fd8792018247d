import type { PolicySpec, PolicyVersion } from "../../core/model/policy.ts";
import { descendsFrom, lockingPolicies } from "../../core/policy/lineage.ts";
import { selectorsOverlap } from "../../core/selector-implies.ts";
import type { Db } from "../../store/database.ts";
import { loadFleetRules } from "../../store/rules.ts";
import type { UserError } from "../errors.ts";
import { errorAt, type PolicyDraft } from "./drafts.ts";

/** Cluster API would act on a native policy whatever brakes another policy locks on the same Machines. */
export async function nativeBesideLocks(
  db: Db,
  changed: readonly PolicyDraft[],
  saved: readonly PolicyVersion[],
): Promise<UserError[]> {
  const native = changed.filter(({ spec }) => spec.delivery === "Native");
  if (native.length === 0) return [];
  const stored = (await loadFleetRules(db)).active.filter(({ name }) => !saved.some((policy) => policy.name === name));
  const braking = [...stored, ...saved].filter((policy) =>
    lockingPolicies([policy]).some(({ spec }) => spec.locks?.brakes && spec.delivery !== "Native"),
  );
  return native.flatMap((draft) => {
    const other = braking.find(
      ({ name, spec }) => name !== draft.name && !descendsFrom(draft.spec, name) && mayShareMachines(spec, draft.spec),
    );
    if (other === undefined) return [];
    const message = `HealthPolicy ${other.name} locks brakes on Machines that ${draft.name} could select, and Cluster API would pass them.`;
    return errorAt(
      "REFUSED",
      draft,
      "spec.delivery",
      message,
      "Use Direct delivery, or selectors that exclude each other.",
    );
  });
}

function mayShareMachines(a: PolicySpec, b: PolicySpec): boolean {
  return selectorsOverlap(a.clusterSelector, b.clusterSelector) && selectorsOverlap(a.selector, b.selector);
}
