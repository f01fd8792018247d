import fc from "fast-check";
import { execute, isRequiredArgument, parse } from "graphql";
import { expect, test } from "vitest";
import { buildSchema } from "../../graphql/schema.ts";
import { systemCaller } from "../../src/services/caller.ts";
import { RequestError } from "../../src/services/errors.ts";
import { encodeCursor } from "../../src/services/paging.ts";
import { startService } from "../support/service.ts";
import { seedCluster } from "./seed.ts";

const schema = buildSchema();
const lists = Object.values(schema.getQueryType()!.getFields())
  .filter(({ args }) => args.some(({ name }) => name === "after") && !args.some(isRequiredArgument))
  .map(({ name }) => `${name}(after: $after) { __typename }`);
// One operation for each list, since the first error in an operation would hide the rest.
const documents = [...lists, 'machine(name: "m0") { history(after: $after) { __typename } }'].map((field) =>
  parse(`query ($after: String) { ${field} }`),
);

// Cursors are JSON, so plain noise seldom gets past decoding. These have the shapes of real ones and extreme values.
const number = fc.constantFrom(0, 1, -1, 1.5, 2 ** 15, 2 ** 31 - 1, 2 ** 31, 253_402_214_400_000, 2 ** 53 - 1, 1e300);
const text = fc.oneof(fc.string({ unit: "binary" }), fc.uuid(), fc.constantFrom("event", "\0", "\ud800", "'; --", "%"));
const key = fc.oneof(
  number,
  text,
  fc.jsonValue(),
  fc.tuple(number, text),
  fc.tuple(fc.constant("event"), number),
  fc.tuple(text, number),
  fc.tuple(number, text, number),
  fc.tuple(number, number, text, text),
);

test("any cursor gets a page or an error of the caller's from every list, never a fault", async () => {
  const service = await startService({ role: "api" });
  await seedCluster(service, { name: "one", machines: [{ name: "m0" }] });
  const contextValue = { ...service.backend, caller: systemCaller("fuzz") };
  const outcomes = new Set<string>();
  await fc.assert(
    fc.asyncProperty(fc.oneof({ arbitrary: key.map(encodeCursor), weight: 9 }, text), async (after) => {
      for (const document of documents) {
        const { errors } = await execute({ schema, document, contextValue, variableValues: { after } });
        const error = errors?.[0]?.originalError;
        outcomes.add(error instanceof RequestError ? error.code : (error?.message ?? "PAGE"));
      }
      expect([...outcomes].filter((code) => !["PAGE", "BAD_USER_INPUT", "CURSOR_EXPIRED"].includes(code))).toEqual([]);
    }),
    { seed: 4, numRuns: 60, endOnFailure: true },
  );
  expect(lists.length).toBeGreaterThan(10);
  expect(outcomes).toContain("PAGE");
  expect(outcomes).toContain("BAD_USER_INPUT");
});
