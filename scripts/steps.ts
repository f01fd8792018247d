import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../src/config/package-files.ts";

/** Ends this script if the program fails. Its output goes to standard error, since `npm pack --json` owns the other. */
export function runNode(args: string[], env: Record<string, string> = {}): void {
  const { status } = spawnSync(process.execPath, args, {
    cwd: packagePath("."),
    stdio: ["ignore", 2, 2],
    env: { ...process.env, ...env },
  });
  if (status !== 0) process.exit(status ?? 1);
}

/** The files at or under a path of the package, generated ones left out. */
export function filesUnder(path: string): string[] {
  const stats = statSync(packagePath(path), { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats ? [path] : [];
  return readdirSync(packagePath(path))
    .filter((name) => name !== "generated")
    .sort()
    .flatMap((name) => filesUnder(join(path, name)));
}

/** Runs a step, unless `--if-stale` is given and its inputs are the same as when it last left its stamp. */
export async function runStep(stamp: string, inputs: string[], step: () => void | Promise<void>): Promise<void> {
  const hash = createHash("sha256");
  for (const file of inputs.flatMap(filesUnder)) hash.update(`${file}\0`).update(readFileSync(packagePath(file)));
  const digest = hash.digest("hex");
  const stampFile = packagePath(stamp);
  const current = existsSync(stampFile) && readFileSync(stampFile, "utf8") === digest;
  if (current && process.argv.includes("--if-stale")) return;
  await step();
  writeFileSync(stampFile, digest);
}
