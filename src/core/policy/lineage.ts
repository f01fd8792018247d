import type { PolicySpec, PolicyVersion } from "../model/policy.ts";

/** The spec as its author wrote it, without what it takes from a base. */
export function writtenSpec(spec: PolicySpec): PolicySpec {
  return spec.resolvedFrom?.written ?? spec;
}

/** The versions that a spec was resolved on: its base, that one's base, and so on. */
export function basesOf({ resolvedFrom }: PolicySpec): PolicyVersion[] {
  return resolvedFrom ? [resolvedFrom.base, ...basesOf(resolvedFrom.base.spec)] : [];
}

export function descendsFrom({ resolvedFrom }: PolicySpec, name: string): boolean {
  return resolvedFrom !== undefined && (resolvedFrom.base.name === name || descendsFrom(resolvedFrom.base.spec, name));
}

/** Of these policies and their bases, the versions that lock something. */
export function lockingPolicies(policies: readonly PolicyVersion[]): PolicyVersion[] {
  const locking = policies
    .flatMap((policy) => [policy, ...basesOf(policy.spec)])
    .filter(({ spec }) => spec.locks !== undefined);
  return locking.filter(
    (policy, index) =>
      index === locking.findIndex(({ name, version }) => name === policy.name && version === policy.version),
  );
}
