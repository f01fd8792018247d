import { need, type Permission, type Verb } from "../needs.ts";
import { groupOf, LEASES } from "../resource.ts";
import type { Standby } from "./contract.ts";

/** Every cluster has it, and unlike kube-system it holds no Lease that a right to write ours would put at risk. */
export const GUARD_NAMESPACE = "kube-public";
/** The Lease in which the watchdog reports. */
export const WATCHDOG_LEASE = "fleetmedic-watchdog";

export function onLeases(verbs: Verb[]): Permission {
  return { ...need("machines", groupOf(LEASES.apiVersion), LEASES.plural, verbs), namespace: GUARD_NAMESPACE };
}

export function onChecks({ checks }: Standby, verbs: Verb[]): Permission[] {
  const [best] = checks;
  return best ? [need("machines", groupOf(best.apiVersion), best.plural, verbs)] : [];
}

/** What the service needs in order to guard, besides its rights to repair. */
export function toGuard(standby: Standby): Permission[] {
  return [...onChecks(standby, ["get", "patch"]), onLeases(["get", "create", "patch", "delete"])];
}
