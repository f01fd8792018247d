// What `fleetmedic rbac` prints, and what is checked at registration.
import { toGuard } from "./guard/rights.ts";
import { need, type Needs, type Permission, type Verb } from "./needs.ts";
import { KURED } from "./objects/updaters.ts";
import type { Provider } from "./provider.ts";
import { PROVIDERS, type ProviderName } from "./providers.ts";
import { DAEMON_SETS, groupOf, LEASES, NODE_LEASE_NAMESPACE } from "./resource.ts";
import { STEP_WRITERS } from "./writes/step-writers.ts";

const FOR_KURED_LOCK: Permission = {
  ...need(
    "nodes",
    groupOf(DAEMON_SETS.apiVersion),
    DAEMON_SETS.plural,
    ["list"],
    "leaving alone a Node that kured is rebooting",
  ),
  objectName: KURED,
  apiVersion: DAEMON_SETS.apiVersion,
};

export function permissionsFor(needs: Needs & { provider: ProviderName }): Permission[] {
  const provider = PROVIDERS[needs.provider];
  const follow: Verb[] = needs.method === "WATCH" ? ["list", "watch"] : ["list"];
  const toRead = [...provider.toRead(follow, needs), need("nodes", "", "nodes", ["get", ...follow])];
  if (needs.mode === "OBSERVE") return toRead;
  const forSteps = Object.values(STEP_WRITERS).flatMap((writer) => writer.permissions(needs, provider.requestsSide));
  return [
    ...toRead,
    ...provider.toRepair,
    need(provider.hasMachines ? "machines" : "nodes", "", "events", ["create"], "Kubernetes Events"),
    ...new Set(forSteps),
    ...((needs.nativeDelivery && provider.toDeliverNatively) || []),
    ...(needs.guard && provider.guard.kind === "standby" ? toGuard(provider.guard) : []),
    ...forNodeLeases(provider, needs),
    FOR_KURED_LOCK,
  ];
}

export function isMedik8sGroup(group: string): boolean {
  return group.endsWith(".medik8s.io");
}

function forNodeLeases({ requestsSide }: Provider, { templates = [], medik8s = false }: Needs): Permission[] {
  const leases = (verbs: Verb[], onlyFor: string): Permission => ({
    ...need("nodes", groupOf(LEASES.apiVersion), LEASES.plural, verbs, onlyFor),
    namespace: NODE_LEASE_NAMESPACE,
  });
  const takes = requestsSide === "nodes" && (medik8s || templates.some(({ group }) => isMedik8sGroup(group)));
  return [
    leases(["get"], "leaving alone a Node that medik8s has leased"),
    ...(takes ? [leases(["create", "patch", "delete"], "taking medik8s's lease on a Node")] : []),
  ];
}
