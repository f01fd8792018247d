// Checks a client's operations against the schema, and writes each as a typed constant.
// The argument is the client's folder, which holds operations/ and a client.ts that exports `Operation`.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { codegen } from "@graphql-codegen/core";
import * as operations from "@graphql-codegen/typescript-operations";
import {
  buildASTSchema,
  concatAST,
  isEnumType,
  Kind,
  parse,
  print,
  Source,
  separateOperations,
  validate,
} from "graphql";
import { readTypeDefinitions } from "../graphql/type-definitions.ts";
import { packagePath } from "../src/config/package-files.ts";

const [, , CLIENT] = process.argv;
const FOLDER = `${CLIENT}/operations`;

const own = readdirSync(packagePath(FOLDER))
  .toSorted()
  .map((name) => `${FOLDER}/${name}`);
const document = concatAST(
  ["graphql/client-fragments.graphql", ...own].map((path) =>
    parse(new Source(readFileSync(packagePath(path), "utf8"), path)),
  ),
);
const definitions = readTypeDefinitions();
const schema = buildASTSchema(definitions);

const errors = validate(schema, document);
if (errors.length > 0) {
  console.error(errors.map(String).join("\n\n"));
  process.exit(1);
}

const types = await codegen({
  filename: "operations.ts",
  schema: definitions,
  schemaAst: schema,
  documents: [{ document }],
  plugins: [{ operations: {} }],
  pluginMap: { operations },
  config: {
    scalars: {
      ID: "string",
      DateTime: "string",
      JSON: "unknown",
      Labels: "Record<string, string>",
      LabelSelector: "string",
    },
    strictScalars: true,
    namingConvention: "keep",
    skipTypename: true,
  },
});

const texts = separateOperations(document);
const constants = document.definitions.flatMap((definition) => {
  if (definition.kind !== Kind.OPERATION_DEFINITION) return [];
  const name = definition.name?.value ?? "";
  const type = `${name}${definition.operation.replace(/^./, (letter) => letter.toUpperCase())}`;
  const text = JSON.stringify(print(texts[name] ?? document).replaceAll(/\s+/g, " "));
  return [`export const ${name}: Operation<${type}, ${type}Variables> = { text: ${text} };`];
});

const enums = Object.values(schema.getTypeMap())
  .filter(isEnumType)
  .filter(({ name }) => !name.startsWith("__"))
  .map((type) => [type.name, type.getValues().map(({ name }) => name)]);
constants.push(`export const ENUMS = ${JSON.stringify(Object.fromEntries(enums))} as const;`);

mkdirSync(packagePath(`${CLIENT}/generated`), { recursive: true });
writeFileSync(
  packagePath(`${CLIENT}/generated/operations.ts`),
  ['import type { Operation } from "../client.ts";', types, ...constants, ""].join("\n"),
);
