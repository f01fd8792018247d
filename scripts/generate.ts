// Writes the Prisma client and the GraphQL resolver types.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { packagePath } from "../src/runtime/package-files.ts";

function runNode(args: string[], env: Record<string, string> = {}): void {
  execFileSync(process.execPath, args, {
    cwd: packagePath("."),
    stdio: ["ignore", process.stderr, process.stderr],
    env: { ...process.env, ...env },
  });
}

// Prisma downloads a native schema engine unless it is shown a file. Generating never runs it.
runNode(["node_modules/prisma/build/index.js", "generate", "--no-hints"], {
  CHECKPOINT_DISABLE: "1",
  PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
});
if (existsSync(packagePath("scripts/generate-graphql.ts"))) runNode(["--import", "tsx", "scripts/generate-graphql.ts"]);
