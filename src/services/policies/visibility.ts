import type { LabelSelector, Labels } from "../../core/model/basics.ts";
import { matchesSelector } from "../../core/selector.ts";
import type { PolicyReach } from "../../store/policies.ts";
import type { Scope } from "../../store/scope.ts";
import { confines } from "../scope.ts";

/** Whether no version that an edit would replace can select a cluster outside the scope. */
export function confinesPolicy(scope: Scope, { reach }: PolicyReach): boolean {
  return reach.every((selector) => confines(scope, selector));
}

/** Adds to a selector the terms of the grant under which the caller holds a cluster, so that it may be stored. */
export function narrowToScope(scope: Scope, selector: LabelSelector, clusterLabels: Labels): LabelSelector {
  if (scope.kind === "fleet" || confines(scope, selector)) return selector;
  const grant = scope.selectors.find((each) => matchesSelector(each, clusterLabels));
  const matchExpressions = [...(selector.matchExpressions ?? []), ...(grant?.matchExpressions ?? [])];
  return {
    matchLabels: { ...selector.matchLabels, ...grant?.matchLabels },
    ...(matchExpressions.length > 0 && { matchExpressions }),
  };
}

/** The caller's clusters, cut down by any selectors that it gave. */
export function scopesOf(scope: Scope, ...selectors: (LabelSelector | null | undefined)[]): Scope[] {
  return [
    scope,
    ...selectors.flatMap((selector): Scope[] => (selector ? [{ kind: "selected", selectors: [selector] }] : [])),
  ];
}
