import { readdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import type { Source } from "../manifests/source.ts";
import { CliError } from "./exit.ts";

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file or folder",
  EACCES: "permission is denied",
  EISDIR: "it is a folder",
};

function unreadable(path: string, error: unknown): CliError {
  const known = error instanceof Error && "code" in error ? REASONS[String(error.code)] : undefined;
  return new CliError(`Cannot read ${path}: ${known ?? (error instanceof Error ? error.message : String(error))}.`);
}

export async function readSource(path: string): Promise<Source> {
  try {
    if (path === "-") return { name: "standard input", content: await buffer(process.stdin) };
    return { name: path, content: await readFile(path) };
  } catch (error) {
    throw unreadable(path, error);
  }
}

/** Like kubectl, takes a folder's own YAML and JSON files, and not those in folders below it. */
async function filesAt(path: string): Promise<string[]> {
  let names: string[];
  try {
    if (path === "-" || !(await stat(path)).isDirectory()) return [path];
    names = (await readdir(path)).filter((name) => /^[^.].*\.(ya?ml|json)$/i.test(name));
  } catch (error) {
    throw unreadable(path, error);
  }
  if (names.length === 0) throw new CliError(`The folder ${path} has no .yaml, .yml or .json file.`);
  return names.toSorted().map((name) => join(path, name));
}

export async function readSources(paths: readonly string[]): Promise<Source[]> {
  const files = new Set((await Promise.all(paths.map(filesAt))).flat());
  const sources: Source[] = [];
  for (const file of files) sources.push(await readSource(file));
  return sources;
}
