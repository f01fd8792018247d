import type { LabelSelector, Labels } from "../../core/model/basics.ts";
import { selectorsOverlap } from "../../core/selector-implies.ts";
import { matchesSelector } from "../../core/selector.ts";
import { listClusterOutlines } from "../../store/cluster-checks.ts";
import type { Db } from "../../store/database.ts";
import type { PolicyReach, PolicyRecord } from "../../store/policies.ts";
import { FLEET, type Scope } from "../../store/scope.ts";
import { confines, inScope } from "../scope.ts";

/** Whether no version that an edit would replace can select a cluster outside the scope. */
export function confinesPolicy(scope: Scope, { reach }: PolicyReach): boolean {
  return reach.every((selector) => confines(scope, selector));
}

/** The names of those that may be a base for the scope: all but the ones that are only for other people's clusters. */
export async function extendableBy(db: Db, scope: Scope, policies: readonly PolicyRecord[]): Promise<Set<string>> {
  const clusters = policies.every((each) => confinesPolicy(scope, each)) ? [] : await listClusterOutlines(db, [FLEET]);
  const isOpen = ({ active, latest }: PolicyRecord): boolean => {
    const { clusterSelector } = (active ?? latest).spec;
    const selected = clusters.filter(({ labels }) => matchesSelector(clusterSelector, labels));
    if (selected.length > 0) return selected.some(({ labels }) => inScope(scope, labels));
    return scope.kind === "fleet" || scope.selectors.some((granted) => selectorsOverlap(granted, clusterSelector));
  };
  return new Set(policies.filter((each) => confinesPolicy(scope, each) || isOpen(each)).map(({ name }) => name));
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
