import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { bundle } from "../../scripts/bundle.ts";
import { packagePath } from "../../src/config/package-files.ts";
import { temporaryFolder } from "../support/cleanup.ts";

/** One edit of the source. */
export interface Mutation {
  file: string;
  find: string | RegExp;
  replace: string;
}

/** Bundles the service into a folder of its own, where it can be sabotaged without touching the checkout. */
export async function buildCopy(mutations: readonly Mutation[] = []): Promise<string> {
  const root = temporaryFolder();
  for (const name of ["package.json", "bin"]) cpSync(packagePath(name), join(root, name), { recursive: true });
  for (const name of ["node_modules", "prisma", "graphql", "docs"]) symlinkSync(packagePath(name), join(root, name));
  const pending = new Set(mutations);
  const transform = (code: string, id: string) => {
    for (const mutation of mutations.filter(({ file }) => packagePath(file) === id)) {
      const edited = code.replace(mutation.find, mutation.replace);
      if (edited !== code) pending.delete(mutation);
      code = edited;
    }
    return mutations.length > 0 ? code : null;
  };
  await bundle(join(root, "dist/program"), [{ name: "sabotage", enforce: "pre", transform }]);
  for (const { file, find } of pending) throw new Error(`${file} no longer holds ${String(find)}: update the mutation`);
  return root;
}
