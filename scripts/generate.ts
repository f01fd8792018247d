// Writes the Prisma client and the GraphQL resolver types.
import { runNode, runStep } from "./steps.ts";

await runStep("src/store/generated/.stamp", ["prisma", "package-lock.json"], () => {
  // Prisma downloads a native schema engine unless it is shown a file. Generating never runs it.
  const offline = { CHECKPOINT_DISABLE: "1", PRISMA_SCHEMA_ENGINE_BINARY: process.execPath };
  runNode(["node_modules/prisma/build/index.js", "generate", "--no-hints"], offline);
});

await runStep("graphql/generated/.stamp", ["graphql", "scripts/generate-graphql.ts", "package-lock.json"], () => {
  runNode(["--import", "tsx", "scripts/generate-graphql.ts"]);
});

for (const client of ["src/cli", "console/api"]) {
  const inputs = [
    "graphql/schema",
    "graphql/client-fragments.graphql",
    `${client}/operations`,
    "scripts/generate-operations.ts",
    "package-lock.json",
  ];
  await runStep(`${client}/generated/.stamp`, inputs, () => {
    runNode(["--import", "tsx", "scripts/generate-operations.ts", client]);
  });
}
