import type { LabelSelector, Labels } from "../../core/model/basics.ts";
import type { LiftableBy } from "../../store/operator-holds.ts";
import { type Caller, type Role, scopeOf } from "../caller.ts";
import { confines, inScope } from "../scope.ts";

/** A hold is on one cluster, or on all that a selector matches. With no selector that is the fleet. */
export type HeldClusters = { labels: Labels } | { selector: LabelSelector | null };

const RANKS: readonly LiftableBy[] = ["OPERATOR", "ADMIN", "FLEET_ADMIN"];

export const LIFTERS: Readonly<Record<LiftableBy, string>> = {
  OPERATOR: "an operator of all its clusters",
  ADMIN: "an admin of all its clusters",
  FLEET_ADMIN: "an admin of the whole fleet",
};

/** The caller's standing on every one of the clusters. It takes as much to lift a hold as its author had. */
export function standingOn(caller: Caller, clusters: HeldClusters): LiftableBy | null {
  const has = (role: Role): boolean => {
    const scope = scopeOf(caller, role);
    return "labels" in clusters ? inScope(scope, clusters.labels) : confines(scope, clusters.selector ?? {});
  };
  if (scopeOf(caller, "ADMIN").kind === "fleet") return "FLEET_ADMIN";
  if (has("ADMIN")) return "ADMIN";
  return has("OPERATOR") ? "OPERATOR" : null;
}

export function mayLift(caller: Caller, liftableBy: LiftableBy, clusters: HeldClusters): boolean {
  const standing = standingOn(caller, clusters);
  return standing !== null && RANKS.indexOf(standing) >= RANKS.indexOf(liftableBy);
}
