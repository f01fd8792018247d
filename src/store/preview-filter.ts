import type { Rule } from "../core/policy/rules.ts";
import type { Db } from "./database.ts";
import { jsonText } from "./json.ts";

/** A JSON path that finds whatever the rule matches, and perhaps more. Users' text goes in `variables` alone. */
function predicateOf(rule: Rule, variables: string[]): string {
  const variable = (value = ""): string => `$v${variables.push(value) - 1}`;
  if (rule.kind === "EXPRESSION") return "exists(@)";
  if (rule.kind === "NODE_TAINT") return `exists(@.node.facts.taints[*] ? (@.key == ${variable(rule.spec.key)}))`;
  const { type, status, statusNot } = rule.spec;
  const holder = rule.kind === "NODE_CONDITION" ? "node.facts" : "machine";
  const test = statusNot === undefined ? `== ${variable(status)}` : `!= ${variable(statusNot)}`;
  return `exists(@.${holder}.conditions[*] ? (@.type == ${variable(type)} && @.status ${test}))`;
}

/**
 * Those of the clusters with a Machine that is in trouble or that one of the rules may match. Postgres can tell that
 * in a fraction of the time that it takes to send the Machines. `calmStates` are those that are no trouble.
 */
export async function clustersInQuestion(
  db: Db,
  clusterIds: readonly number[],
  { rules, calmStates }: { rules: readonly Rule[]; calmStates: readonly string[] },
): Promise<number[]> {
  const values: string[] = [];
  const path = `$ ? (${["1 == 0", ...rules.map((rule) => predicateOf(rule, values))].join(" || ")})`;
  const variables = jsonText(Object.fromEntries(values.map((value, index) => [`v${index}`, value])));
  const rows = await db.$queryRaw<{ id: number }[]>`
    SELECT id FROM unnest(${clusterIds}::int[]) AS c (id), LATERAL (
      SELECT FROM machines
      WHERE cluster_id = c.id AND gone_at IS NULL AND (
        state <> ALL(${calmStates}::text[]) OR action <> 'NONE' OR jsonb_exists(memory, 'timers')
        OR jsonb_path_exists(observation, ${path}::jsonpath, ${variables}::jsonb)
      ) LIMIT 1
    ) found`;
  return rows.map(({ id }) => id);
}
