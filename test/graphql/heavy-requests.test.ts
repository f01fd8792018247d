import { getIntrospectionQuery } from "graphql";
import { beforeAll, expect, it, vi } from "vitest";
import { startService, type TestService } from "../support/service.ts";
import { createToken } from "./seed.ts";
import { send, TRANSPORTS } from "./transports.ts";
import { requestThreads } from "../../src/services/threads/pool.ts";

let service: TestService;
beforeAll(async () => {
  service = await startService({ role: "api" });
});

const aliased = (count: number, field: string) => Array.from({ length: count }, (_, n) => `a${n}: ${field}`).join(" ");

it.each([
  ["a long alias", `{ __schema { types { ${"a".repeat(100_000)}: name } } }`, "aliases"],
  ["a long alias on a list's items", `{ machines { nodes { ${"a".repeat(101)}: name } } }`, "aliases"],
  [
    "aliases that multiply",
    `{ __schema { ${aliased(9, "types { ...F }")} } } fragment F on __Type { ${aliased(9, "fields { description }")} }`,
    "introspection",
  ],
])("refuses %s on every transport", async (_what, query, limit) => {
  for (const transport of TRANSPORTS) {
    const { errors } = await send(transport, service.url, service.token, query);
    expect(errors).toMatchObject([{ extensions: { code: "LIMIT_EXCEEDED", limit } }]);
  }
});

it("answers a tool's full introspection, and a lookup by variable", async () => {
  const everything = { specifiedByUrl: true, schemaDescription: true, inputValueDeprecation: true };
  expect(JSON.stringify(await service.query(getIntrospectionQuery(everything)))).toContain("QUEUE_UNAVAILABLE");
  const lookup = `query($name: String!) { ${"a".repeat(100)}: __type(name: $name) { __typename name } }`;
  expect(Object.values(await service.query(lookup, { name: "Hold" }))).toEqual([
    { __typename: "__Type", name: "Hold" },
  ]);
});

it.each(TRANSPORTS)("slows a caller who sends too many bytes over %s, and no other", async (transport) => {
  const token = await createToken(service, `bulky-${transport.toLowerCase()}`, "VIEWER");
  const query = `{ viewer { name } } #${"x".repeat(4_000_000)}`;
  let served = 0;
  while (served < 60 && !(await send(transport, service.url, token, query)).errors) served++;
  expect([served >= 16, served < 60]).toEqual([true, true]);
  expect(await service.query("{ viewer { name } }")).toEqual({ viewer: { name: "admin" } });
});

async function dryRun(contents: string[], variables: object[] = []) {
  const source =
    "mutation($input: ManifestsApplyInput!) { manifestsApply(input: $input) { userErrors { file message } } }";
  const files = contents.map((content, index) => ({ name: `${index}.yaml`, content }));
  return (await service.query(source, { input: { files, variables, dryRun: true } })).manifestsApply.userErrors;
}
const policyNamed = (name: string, more = "") =>
  `apiVersion: fleetmedic/v1\nkind: HealthPolicy\nmetadata: {name: ${name}}\nspec: {priority: 1}\n${more}`;

it("counts what variables add over all the files of a request", async () => {
  const files = (count: number) =>
    Array.from({ length: count }, (_, n) => policyNamed(`p${n}`, "# ${BIG}\n".repeat(130)));
  const variables = [{ name: "BIG", value: "x".repeat(2000) }];
  expect(await dryRun(files(4), variables)).toEqual([]);
  expect(await dryRun(files(5), variables)).toEqual([
    { file: "4.yaml", message: expect.stringContaining("over 1 MiB") },
  ]);
});

it("refuses more policies than it should plan at once", async () => {
  const content = Array.from({ length: 1001 }, (_, n) => policyNamed(`p${n}`)).join("---\n");
  expect(await dryRun([content])).toMatchObject([{ message: expect.stringContaining("the limit is 1000") }]);
});

it("writes a query's YAML in one task of a thread and its diffs in another, however many they are", async () => {
  const files = [{ name: "one.yaml", content: policyNamed("one") }];
  const apply = "mutation($input: ManifestsApplyInput!) { manifestsApply(input: $input) { userErrors { message } } }";
  await service.mutate(apply, { input: { files } });
  const tasks = vi.spyOn(requestThreads, "run");
  const fields = `${aliased(40, "yaml")} diff { ${aliased(40, "unified")} }`;
  const { latestVersion } = (await service.query(`{ healthPolicy(name: "one") { latestVersion { ${fields} } } }`))
    .healthPolicy;
  expect([latestVersion.a39, latestVersion.diff.a39]).toEqual([
    expect.stringContaining("\n  priority: 1"),
    expect.stringContaining("\n+  priority: 1"),
  ]);
  expect(tasks).toHaveBeenCalledTimes(2);
  tasks.mockRestore();
});
