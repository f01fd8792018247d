import type { LabelSelector } from "../core/model/basics.ts";
import { Prisma } from "./database.ts";
import { selectorSql } from "./selector.ts";

/** The clusters that a caller may reach: all, or those that any of the selectors matches. */
export type Scope = { kind: "fleet" } | { kind: "selected"; selectors: LabelSelector[] };

export const FLEET: Scope = { kind: "fleet" };

export function scopeSql(scope: Scope, clusterLabels: Prisma.Sql): Prisma.Sql {
  if (scope.kind === "fleet") return Prisma.sql`TRUE`;
  if (scope.selectors.length === 0) return Prisma.sql`FALSE`;
  const alternatives = scope.selectors.map((selector) => Prisma.sql`(${selectorSql(clusterLabels, selector)})`);
  return Prisma.sql`(${Prisma.join(alternatives, " OR ")})`;
}

/** A row that belongs to no cluster is about the whole fleet, and so in no narrower scope. */
export function clusterInScopeSql(scope: Scope, clusterId: Prisma.Sql): Prisma.Sql {
  if (scope.kind === "fleet") return Prisma.sql`TRUE`;
  return Prisma.sql`${clusterId} IN (SELECT id FROM clusters scoped WHERE ${scopeSql(scope, Prisma.sql`scoped.labels`)})`;
}
