import { groupBy } from "../core/lists.ts";
import type { Permission } from "./needs.ts";
import { NODE_LEASE_NAMESPACE } from "./resource.ts";

const RBAC = "rbac.authorization.k8s.io";

export interface RoleOptions {
  name: string;
  /** Confines the rights on the Machines' side to one namespace. Nodes have none. */
  namespace: string | null;
  serviceAccount: { namespace: string; name: string } | null;
}

/** The roles that grant one side's permissions, and their bindings if there is someone to bind. */
export function roleManifests(permissions: Permission[], side: Permission["side"], options: RoleOptions): object[] {
  const ofSide = permissions.filter((permission) => permission.side === side);
  // A Role cannot be applied before its namespace exists, so a mere read in medik8s's is granted everywhere.
  const confined = ofSide.filter(
    ({ namespace, verbs }) => namespace !== undefined && !(namespace === NODE_LEASE_NAMESPACE && verbs.includes("get")),
  );
  const general = ofSide.filter((permission) => !confined.includes(permission));
  const name = `${options.name}-${side}`;
  return [
    ...role(name, side === "machines" ? options.namespace : null, general, options),
    ...[...groupBy(confined, ({ namespace }) => namespace ?? null)].flatMap(([namespace, granted]) =>
      role(`${options.name}-${granted[0]?.resource}`, namespace, granted, options),
    ),
  ];
}

function role(name: string, namespace: string | null, permissions: Permission[], options: RoleOptions): object[] {
  const kind = namespace === null ? "ClusterRole" : "Role";
  const head = { apiVersion: `${RBAC}/v1`, kind, metadata: { name, ...(namespace !== null && { namespace }) } };
  const granting = { ...head, rules: rulesOf(permissions) };
  if (!options.serviceAccount) return [granting];
  const roleRef = { apiGroup: RBAC, kind, name };
  const subjects = [{ kind: "ServiceAccount", ...options.serviceAccount }];
  return [granting, { ...head, metadata: { ...head.metadata }, kind: `${kind}Binding`, roleRef, subjects }];
}

interface Rule {
  apiGroups: string[];
  resources: string[];
  resourceNames?: string[];
  verbs: string[];
}

function rulesOf(permissions: Permission[]): Rule[] {
  const rules = new Map<string, Rule>();
  for (const { group, resource, verbs, objectName } of permissions) {
    const key = [group, resource, objectName].join();
    const merged = [...new Set([...(rules.get(key)?.verbs ?? []), ...verbs])];
    const names = objectName === undefined ? {} : { resourceNames: [objectName] };
    rules.set(key, { apiGroups: [group], resources: [resource], ...names, verbs: merged });
  }
  return [...rules.values()];
}
