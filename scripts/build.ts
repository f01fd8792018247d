// Bundles the program and the console into dist/. Types are checked by `npm run typecheck`, not here.
import { rmSync, writeFileSync } from "node:fs";
import { print } from "graphql";
import { readTypeDefinitions } from "../graphql/type-definitions.ts";
import { packagePath } from "../src/config/package-files.ts";
import { buildConsole } from "./build-console.ts";
import { runNode, runStep } from "./steps.ts";

const INPUTS = ["src", "graphql", "workers", "console", "prisma", "scripts", "package-lock.json", "tsconfig.json"];

await runStep("dist/.stamp", INPUTS, async () => {
  console.error("Building Fleetmedic");
  runNode(["--import", "tsx", "scripts/generate.ts", "--if-stale"]);
  rmSync(packagePath("dist"), { recursive: true, force: true });
  const { bundle } = await import("./bundle.ts");
  await bundle(packagePath("dist/program"));
  buildConsole(packagePath("dist/console"));
  // The whole SDL in one file, for clients' code generators.
  writeFileSync(packagePath("dist/schema.graphql"), `${print(readTypeDefinitions())}\n`);
});
