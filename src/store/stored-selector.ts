// For selectors that stand in a jsonb column. `selectorSql` is for one that the query itself brings.
import type { LabelSelector } from "../core/model/basics.ts";
import { Prisma } from "./database.ts";
import { jsonText } from "./json.ts";
import type { Scope } from "./scope.ts";

/** A table of the selector's requirements, one in each row's column `term`. It is empty for NULL. */
function termsOf(selector: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`(
    SELECT jsonb_build_object('key', key, 'operator', 'In', 'values', jsonb_build_array(value)) AS term
    FROM jsonb_each(${selector} -> 'matchLabels')
    UNION ALL SELECT jsonb_array_elements(${selector} -> 'matchExpressions'))`;
}

/** A NULL value is a label that is absent. */
function admits(term: Prisma.Sql, value: Prisma.Sql): Prisma.Sql {
  const isListed = Prisma.sql`coalesce(${term} -> 'values' @> to_jsonb(${value}), FALSE)`;
  return Prisma.sql`CASE ${term} ->> 'operator' WHEN 'In' THEN ${isListed} WHEN 'NotIn' THEN NOT ${isListed}
    WHEN 'Exists' THEN ${value} IS NOT NULL ELSE ${value} IS NULL END`;
}

/** The twin of `matchesSelector`. */
export function storedSelectorMatches(selector: Prisma.Sql, labels: Prisma.Sql): Prisma.Sql {
  const admitted = admits(Prisma.sql`t.term`, Prisma.sql`(${labels} ->> (t.term ->> 'key'))`);
  return Prisma.sql`(${selector} IS NULL OR NOT EXISTS (SELECT FROM ${termsOf(selector)} t WHERE NOT ${admitted}))`;
}

/** The twin of `impliesSelector`. No label has a space, so that stands for any value that neither selector mentions. */
function implies(narrow: Prisma.Sql, wide: LabelSelector): Prisma.Sql {
  const value = Prisma.sql`candidate.value`;
  return Prisma.sql`NOT EXISTS (
    SELECT FROM ${termsOf(Prisma.sql`${jsonText(wide)}::jsonb`)} wanted, LATERAL (
      SELECT unnest(ARRAY[NULL, ' ']) AS value
      UNION SELECT jsonb_array_elements_text(wanted.term -> 'values')
      UNION SELECT jsonb_array_elements_text(given.term -> 'values') FROM ${termsOf(narrow)} given
    ) candidate
    WHERE NOT ${admits(Prisma.sql`wanted.term`, value)} AND NOT EXISTS (
      SELECT FROM ${termsOf(narrow)} given
      WHERE given.term -> 'key' = wanted.term -> 'key' AND NOT ${admits(Prisma.sql`given.term`, value)}))`;
}

/** The twin of `confines`: whether the selector can only ever select clusters in scope. */
export function storedSelectorConfined(scope: Scope, selector: Prisma.Sql): Prisma.Sql {
  if (scope.kind === "fleet") return Prisma.sql`TRUE`;
  const grants = scope.selectors.map((granted) => implies(selector, granted));
  return Prisma.sql`(${Prisma.join([Prisma.sql`FALSE`, ...grants], " OR ")})`;
}
