import type { LabelSelector, Labels } from "../core/model/basics.ts";
import { impliesSelector } from "../core/selector-implies.ts";
import { matchesSelector } from "../core/selector.ts";
import type { Scope } from "../store/scope.ts";

export function inScope(scope: Scope, clusterLabels: Labels): boolean {
  return scope.kind === "fleet" || scope.selectors.some((selector) => matchesSelector(selector, clusterLabels));
}

/** Whether the selector can only ever select clusters in scope, whatever clusters come to exist. */
export function confines(scope: Scope, selector: LabelSelector | undefined): boolean {
  return scope.kind === "fleet" || scope.selectors.some((granted) => impliesSelector(selector ?? {}, granted));
}
