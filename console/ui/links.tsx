import type { ReactNode } from "react";
import { Link } from "wouter";
import type { ClusterRefFragment } from "../api/generated/operations.ts";

export function pathTo(
  kind: "clusters" | "incidents" | "machines" | "policies" | "rollouts" | "replays",
  key: string,
): string {
  return `/${kind}/${encodeURIComponent(key)}`;
}

/** The editor, starting from one version of a policy or from the one in force. */
export function pathToDraft(policy: string, version?: number): string {
  return `/draft?from=${encodeURIComponent(policy)}${version ? `&version=${version}` : ""}`;
}

export function ClusterLink({ cluster, name }: { cluster: ClusterRefFragment | null; name?: string }): ReactNode {
  if (!cluster) return name;
  return (
    <Link className="name" href={pathTo("clusters", cluster.id)} title={cluster.qualifiedName}>
      {cluster.name}
    </Link>
  );
}

/** A Machine that has passed out of history is only a name. */
export function MachineLink({ machine, name }: { machine: { id: string } | null; name: string }): ReactNode {
  return machine ? (
    <Link className="name" href={pathTo("machines", machine.id)}>
      {name}
    </Link>
  ) : (
    name
  );
}

export function PolicyLink({ name, version }: { name: string; version?: number | null }): ReactNode {
  return (
    <Link className="name" href={pathTo("policies", name)}>
      {version ? `${name} v${version}` : name}
    </Link>
  );
}
