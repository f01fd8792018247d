export interface CostlyRequest {
  query: string;
  variables?: object;
}

const APPLY = "mutation($input: ManifestsApplyInput!) { manifestsApply(input: $input) { userErrors { message } } }";

const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, n) => make(n));

function policyWith(name: string, expressions: string[]): { name: string; content: string } {
  const unhealthyExpressions = expressions.map((expression, n) => ({ name: `e${n}`, expression, timeoutSeconds: 60 }));
  const spec = { priority: -1, checks: { unhealthyExpressions } };
  return {
    name,
    content: JSON.stringify({ apiVersion: "fleetmedic/v1", kind: "HealthPolicy", metadata: { name }, spec }),
  };
}

/** What one caller may send within the limits on size, by name. The requests of an entry are sent at once. */
export function costlyRequests(): Record<string, CostlyRequest[]> {
  const apply = (input: object): CostlyRequest => ({ query: APPLY, variables: { input } });
  const keys = [{ name: "keys.yaml", content: times(300_000, (n) => `k${n}: 1\n`).join("") }];
  const list = `[${times(120, String).join(",")}]`;
  const loops = policyWith("loops", [`${list}.all(a, ${list}.all(b, !"${"a".repeat(500)}".matches("(a?){200}b")))`]);
  const repeats = times(5, (n) =>
    policyWith(
      `repeats-${n}`,
      times(130, () => "${RULE}"),
    ),
  );
  const variables = [{ name: "RULE", value: `${"true && ".repeat(245)}false` }];
  return {
    "8 dry runs of 300,000 lines": times(8, () => apply({ files: keys, dryRun: true })),
    "nested loops around a costly pattern": [apply({ files: [loops] })],
    "a 2 kB variable used 650 times": [apply({ files: repeats, variables })],
    "introspection with a 100 kB alias": [
      { query: `{ __schema { types { fields { ${"a".repeat(100_000)}: name } } } }` },
    ],
  };
}
