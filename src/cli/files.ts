import { readFile, realpath, stat } from "node:fs/promises";
import { dirname } from "node:path";
import { buffer } from "node:stream/consumers";
import type { Source } from "../manifests/source.ts";
import { CliError } from "./exit.ts";
import { type FolderListing, listFolder } from "./folders.ts";
import { printWarnings } from "./output.ts";

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file or folder",
  EACCES: "permission is denied",
  EISDIR: "it is a folder",
  ELOOP: "it is a link that leads back to itself",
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

export interface FolderOptions {
  recursive?: boolean;
  /** What the files lack is retired, so files that are not read are an error. */
  prune?: boolean;
  /** Lets a folder be empty. */
  pruneAll?: boolean;
}

const MAX_FILES = 5000;

/** Null for what is not a folder. */
async function listingOf(path: string): Promise<FolderListing | null> {
  try {
    return path !== "-" && (await stat(path)).isDirectory() ? await listFolder(path) : null;
  } catch (error) {
    throw unreadable(path, error);
  }
}

function notRead(paths: readonly string[]): string {
  const folders = [...new Set(paths.map((path) => dirname(path)))];
  const some = folders.slice(0, 5).join(", ") + (folders.length > 5 ? ` and ${folders.length - 5} more` : "");
  return `The YAML and JSON files in ${some} are not read without -R.`;
}

/** Like kubectl, takes a folder's own YAML and JSON files, and those below it only if `recursive`. */
async function filesAt(paths: readonly string[], { recursive, prune, pruneAll }: FolderOptions): Promise<string[]> {
  const [taken, below]: [string[], string[]] = [[], []];
  for (const path of paths) {
    const listing = (await listingOf(path)) ?? { files: [{ path, depth: 0 }], loops: [], unreadable: [] };
    const { files, loops } = listing;
    const [failure] = listing.unreadable;
    if (failure && (recursive || prune || files.length === 0)) throw unreadable(failure.path, failure.error);
    const [own, rest] = [true, false].map((wanted) =>
      files.filter(({ depth }) => (recursive === true || depth === 0) === wanted).map((file) => file.path),
    );
    if (!own?.length && !pruneAll) {
      const hint = rest?.length ? ` ${notRead(rest)}` : prune ? " To retire all of a source, add --prune-all." : "";
      throw new CliError(`The folder ${path} has no .yaml, .yml or .json file.${hint}`);
    }
    if (recursive) printWarnings(loops.map((loop) => `${loop} is not followed: it links to a folder that holds it.`));
    taken.push(...(own ?? []));
    below.push(...(rest ?? []));
  }
  // One file may be named twice, or be reached through a link too.
  const unique = new Map((await withTargets(taken)).toReversed());
  const skipped = (await withTargets(below)).filter(([target]) => !unique.has(target)).map(([, path]) => path);
  if (skipped.length > 0 && prune)
    throw new CliError(`${notRead(skipped)} With --prune, what they hold would be retired.`);
  if (skipped.length > 0) printWarnings([notRead(skipped)]);
  if (unique.size > MAX_FILES) throw new CliError(`There are ${unique.size} files, and the limit is ${MAX_FILES}.`);
  const kept = new Set(unique.values());
  return [...new Set(taken)].filter((path) => kept.has(path));
}

/** Standard input and pipes have no real path. */
function withTargets(paths: readonly string[]): Promise<[target: string, path: string][]> {
  return Promise.all(paths.map(async (path) => [await realpath(path).catch(() => path), path]));
}

export async function readSources(paths: readonly string[], options: FolderOptions = {}): Promise<Source[]> {
  const sources: Source[] = [];
  for (const file of await filesAt(paths, options)) sources.push(await readSource(file));
  return sources;
}
