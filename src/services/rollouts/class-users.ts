import type { ClassKey } from "../../store/native-deliveries.ts";
import type { ManagedCluster } from "../../store/cluster-statuses.ts";

export function usesClass({ topology }: ManagedCluster, { className, namespace }: ClassKey): boolean {
  return topology !== "unknown" && topology?.className === className && topology.classNamespace === namespace;
}

/** A write to a class reaches all its clusters, so it is as forbidden as a write to any of them. */
export function unwritableUser(users: readonly ManagedCluster[]): string | null {
  const user = users.find(({ mode }) => mode !== "ENFORCE");
  return user ? `${user.name} uses the class and is in ${user.mode.toLowerCase()} mode.` : null;
}
