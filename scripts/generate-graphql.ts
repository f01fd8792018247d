// Writes the resolvers' types. `export type XSource` in graphql/<area>/mappers.ts is what resolvers of X receive.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { codegen } from "@graphql-codegen/core";
import * as typescript from "@graphql-codegen/typescript";
import * as resolvers from "@graphql-codegen/typescript-resolvers";
import { assertValidSchema, buildASTSchema, type GraphQLSchema, getNamedType, isObjectType } from "graphql";
import { readTypeDefinitions } from "../graphql/type-definitions.ts";
import { packagePath } from "../src/config/package-files.ts";

function declaredMappers(): [type: string, mapper: string][] {
  return readdirSync(packagePath("graphql")).flatMap((area) => {
    const file = packagePath(`graphql/${area}/mappers.ts`);
    const declarations = existsSync(file)
      ? readFileSync(file, "utf8").matchAll(/^export (?:type|interface) (\w+)Source\b/gm)
      : [];
    return [...declarations].map(([, type = ""]): [string, string] => [type, `../${area}/mappers.ts#${type}Source`]);
  });
}

function connectionMappers(schema: GraphQLSchema): [type: string, mapper: string][] {
  return Object.values(schema.getTypeMap()).flatMap((type): [string, string][] => {
    const nodes = isObjectType(type) && type.name.endsWith("Connection") && type.getFields().nodes;
    return nodes ? [[type.name, `Page<ResolversParentTypes['${getNamedType(nodes.type).name}']>`]] : [];
  });
}

const IMPORTS = `import type * as Basics from "../../src/core/model/basics.ts";
import type { Page } from "../../src/services/paging.ts";
`;

const document = readTypeDefinitions();
const schema = buildASTSchema(document);
assertValidSchema(schema);

const types = await codegen({
  filename: "types.ts",
  schema: document,
  schemaAst: schema,
  documents: [],
  plugins: [{ typescript: {} }, { resolvers: {} }],
  pluginMap: { typescript, resolvers },
  config: {
    contextType: "../context.ts#ApiContext",
    mappers: { ...Object.fromEntries([...connectionMappers(schema), ...declaredMappers()]), Node: "object" },
    scalars: {
      ID: "string",
      DateTime: { input: "Basics.Instant", output: "Basics.Instant | Date" },
      JSON: "unknown",
      Labels: "Basics.Labels",
      LabelSelector: "Basics.LabelSelector",
    },
    strictScalars: true,
    enumsAsTypes: true,
    namingConvention: "keep",
    maybeValue: "T | null | undefined",
    inputMaybeValue: "T | null",
    optionalResolveType: true,
    useIndexSignature: true,
    useTypeImports: true,
  },
});

mkdirSync(packagePath("graphql/generated"), { recursive: true });
writeFileSync(packagePath("graphql/generated/types.ts"), IMPORTS + types);
