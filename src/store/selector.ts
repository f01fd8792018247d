import type { LabelRequirement, LabelSelector } from "../core/model/basics.ts";
import { Prisma } from "./database.ts";
import { jsonText } from "./json.ts";

/** The SQL twin of `matchesSelector`, over a jsonb column of labels. */
export function selectorSql(column: Prisma.Sql, selector: LabelSelector | undefined): Prisma.Sql {
  const terms = (selector?.matchExpressions ?? []).map((requirement) => requirementSql(column, requirement));
  if (selector?.matchLabels) terms.push(Prisma.sql`${column} @> ${jsonText(selector.matchLabels)}::jsonb`);
  return terms.length === 0 ? Prisma.sql`TRUE` : Prisma.sql`(${Prisma.join(terms, " AND ")})`;
}

function requirementSql(column: Prisma.Sql, { key, operator, values = [] }: LabelRequirement): Prisma.Sql {
  const value = Prisma.sql`(${column} ->> ${key}::text)`;
  const isListed = Prisma.sql`coalesce(${value} = ANY(${values}::text[]), FALSE)`;
  return {
    In: isListed,
    NotIn: Prisma.sql`NOT ${isListed}`,
    Exists: Prisma.sql`${value} IS NOT NULL`,
    DoesNotExist: Prisma.sql`${value} IS NULL`,
  }[operator];
}
