import { readdir, realpath, stat } from "node:fs/promises";
import { join, sep } from "node:path";

const MANIFEST_NAME = /\.(ya?ml|json)$/i;
const MAX_ENTRIES = 20_000;

export interface FolderListing {
  /** The YAML and JSON files, each folder's own before those below it. */
  files: { path: string; depth: number }[];
  /** Links that lead to a folder which holds them. */
  loops: string[];
  /** What could not be looked into, such as a broken link. It may have held manifests. */
  unreadable: { path: string; error: unknown }[];
}

/** Hidden names, such as .git and .github, hold other tools' files. */
function isPassedOver(name: string): boolean {
  return name.startsWith(".") || name === "node_modules";
}

/** Lists a folder and all below it. Links are followed, and each folder is entered once. */
export async function listFolder(root: string): Promise<FolderListing> {
  const listing: FolderListing = { files: [], loops: [], unreadable: [] };
  const top = await realpath(root);
  const entered = new Set([top]);
  let seen = 0;

  function noteFailure(path: string): (error: unknown) => null {
    return (error) => {
      listing.unreadable.push({ path, error });
      return null;
    };
  }

  async function enter(folder: string, real: string, depth: number): Promise<void> {
    const entries = (await readdir(folder, { withFileTypes: true })).filter(({ name }) => !isPassedOver(name));
    seen += entries.length;
    const below: string[] = [];
    for (const entry of entries.toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = join(folder, entry.name);
      const target = entry.isSymbolicLink() ? await stat(path).catch(noteFailure(path)) : entry;
      if (target?.isDirectory()) below.push(path);
      else if ((target?.isFile() ?? true) && MANIFEST_NAME.test(entry.name)) listing.files.push({ path, depth });
    }
    for (const path of below) {
      if (seen > MAX_ENTRIES) throw new Error(`${root} holds more than ${MAX_ENTRIES} files and folders`);
      const target = await realpath(path);
      if ([top, real].some((inner) => join(inner, sep).startsWith(join(target, sep)))) listing.loops.push(path);
      else if (!entered.has(target)) {
        entered.add(target);
        await enter(path, target, depth + 1).catch(noteFailure(path));
      }
    }
  }

  await enter(root, top, 0).catch(noteFailure(root));
  return listing;
}
