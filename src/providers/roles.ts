import type { Permission } from "./needs.ts";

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
  // A Role cannot be applied before its namespace exists, so only what writes is confined to a fixed one.
  const confined = ofSide.filter(({ namespace, verbs }) => namespace !== undefined && !verbs.includes("get"));
  const general = ofSide.filter((permission) => !confined.includes(permission));
  const name = `${options.name}-${side}`;
  return [
    ...role(name, side === "machines" ? options.namespace : null, general, options),
    ...confined.flatMap((each) => role(`${options.name}-${each.resource}`, each.namespace ?? null, [each], options)),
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
