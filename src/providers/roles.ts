import type { Permission } from "./permissions.ts";

const RBAC = "rbac.authorization.k8s.io";

export interface RoleOptions {
  name: string;
  /** Confines the rights on the Machines' side to one namespace. Nodes have none. */
  namespace: string | null;
  serviceAccount: { namespace: string; name: string } | null;
}

/** The role that grants one side's permissions, and its binding if there is someone to bind. */
export function roleManifests(permissions: Permission[], side: Permission["side"], options: RoleOptions): object[] {
  const namespace = side === "machines" ? options.namespace : null;
  const kind = namespace === null ? "ClusterRole" : "Role";
  const name = `${options.name}-${side}`;
  const head = { apiVersion: `${RBAC}/v1`, kind, metadata: { name, ...(namespace !== null && { namespace }) } };
  const role = { ...head, rules: rulesOf(permissions.filter((permission) => permission.side === side)) };
  if (!options.serviceAccount) return [role];
  const roleRef = { apiGroup: RBAC, kind, name };
  const subjects = [{ kind: "ServiceAccount", ...options.serviceAccount }];
  return [role, { ...head, metadata: { ...head.metadata }, kind: `${kind}Binding`, roleRef, subjects }];
}

interface Rule {
  apiGroups: string[];
  resources: string[];
  verbs: string[];
}

function rulesOf(permissions: Permission[]): Rule[] {
  const rules = new Map<string, Rule>();
  for (const { group, resource, verbs } of permissions) {
    const earlier = rules.get(`${group}/${resource}`)?.verbs ?? [];
    const merged = [...new Set([...earlier, ...verbs])];
    rules.set(`${group}/${resource}`, { apiGroups: [group], resources: [resource], verbs: merged });
  }
  return [...rules.values()];
}
