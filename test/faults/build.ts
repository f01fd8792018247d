import { execFile } from "node:child_process";
import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { packagePath } from "../../src/config/package-files.ts";
import { temporaryFolder } from "../support/cleanup.ts";

/** One edit of the compiled service. */
export interface Mutation {
  file: string;
  find: string | RegExp;
  replace: string;
}

/** Compiles the service into a folder of its own, where it can be sabotaged without touching the checkout. */
export async function buildCopy(mutations: readonly Mutation[] = []): Promise<string> {
  const root = temporaryFolder();
  for (const name of ["package.json", "bin"]) cpSync(packagePath(name), join(root, name), { recursive: true });
  for (const name of ["node_modules", "prisma", "graphql", "docs"]) symlinkSync(packagePath(name), join(root, name));
  const compiler = packagePath("node_modules/typescript/bin/tsc");
  const project = ["--project", packagePath("tsconfig.build.json"), "--outDir", join(root, "dist")];
  await promisify(execFile)(process.execPath, [compiler, ...project]);
  for (const { file, find, replace } of mutations) {
    const path = join(root, "dist", file);
    const before = readFileSync(path, "utf8");
    const after = before.replace(find, replace);
    if (after === before) throw new Error(`${file} no longer holds ${String(find)}: update the mutation`);
    writeFileSync(path, after);
  }
  return root;
}
