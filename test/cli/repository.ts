import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { stringify } from "yaml";
import { temporaryFolder } from "../support/cleanup.ts";

export function manifest(kind: string, name: string, spec: object, metadata: object = {}) {
  return { apiVersion: "fleetmedic/v1", kind, metadata: { name, ...metadata }, spec };
}

/** Writes files below `root`, as YAML unless they are text. Null deletes one. */
export function writeFiles(root: string, files: Record<string, string | object | null>) {
  for (const [name, content] of Object.entries(files)) {
    const path = join(root, name);
    mkdirSync(dirname(path), { recursive: true });
    if (content === null) rmSync(path, { recursive: true });
    else writeFileSync(path, typeof content === "string" ? content : stringify(content));
  }
  return root;
}

export function folder(files: Record<string, string | object>) {
  return writeFiles(temporaryFolder(), files);
}
