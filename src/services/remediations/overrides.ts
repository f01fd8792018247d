import { holdTraits } from "../../core/brakes/index.ts";
import type { Labels } from "../../core/model/basics.ts";
import type { HoldCode } from "../../core/model/verdict.ts";
import { type Caller, scopeOf } from "../caller.ts";
import { inScope } from "../scope.ts";

/** Whether the caller may override this hold in a cluster with these labels. */
export function mayOverride(caller: Caller, clusterLabels: Labels, code: HoldCode): boolean {
  const scope = scopeOf(caller, "ADMIN");
  const { override } = holdTraits(code);
  return override === "admin" ? inScope(scope, clusterLabels) : override === "fleetAdmin" && scope.kind === "fleet";
}
