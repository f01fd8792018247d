import type { Reading } from "../reading.ts";
import { likelySpelling } from "../spelling.ts";
import { entriesOf, formatPath, type Path, startsWith } from "../tree.ts";

// In large objects we read a few fields and pass over the rest. A health setting that is misspelt, or indented into the
// rest, would then be lost in silence, so the rest is searched for such settings.

export interface StraySearch {
  root: Path;
  /** The maps in which the block may stand. */
  holders: Path[];
  /** The names of the block. */
  blockKeys: readonly string[];
  /** Names that occur only within the block. */
  settingKeys: readonly string[];
  /** Keys whose content is free-form, and not searched. */
  opaqueKeys: readonly string[];
}

function strayFix(search: StraySearch, parent: Path, key: string): string | null {
  const holder = search.holders.find((candidate) => startsWith(parent, candidate));
  const [blockKey] = search.blockKeys;
  if (search.settingKeys.includes(key)) return `It belongs inside ${blockKey}: check its indentation.`;
  if (search.blockKeys.includes(key)) {
    const home = holder ?? search.holders[0];
    return home ? `It belongs directly under ${formatPath(home)}: check its indentation.` : "Check its indentation.";
  }
  const likely = holder?.length === parent.length ? likelySpelling(key, search.blockKeys) : null;
  return likely === null ? null : `Did you mean ${likely}?`;
}

export function refuseStraySettings(reading: Reading, search: StraySearch, path: Path = search.root): void {
  const isHolder = search.holders.some((holder) => holder.length === path.length && startsWith(path, holder));
  for (const [key, value] of entriesOf(reading.at(path))) {
    const name = String(key);
    if (search.opaqueKeys.includes(name) || (isHolder && search.blockKeys.includes(name))) continue;
    const fix = typeof key === "string" ? strayFix(search, path, key) : null;
    if (fix !== null) reading.refuse([...path, key], "is not a known field here", fix);
    else if (typeof value === "object") refuseStraySettings(reading, search, [...path, key]);
  }
}
