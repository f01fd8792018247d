import { existsSync } from "node:fs";
import { packagePath } from "../../src/config/package-files.ts";

/** Other projects' files, which may lie beside the checkout but are never part of it. Null when they are absent. */
export function sharedPath(...parts: string[]): string | null {
  const path = packagePath("..", "shared", ...parts);
  if (existsSync(path)) return path;
  console.warn(`${path} is absent, so what needs it is skipped or uses a stand-in.`);
  return null;
}
