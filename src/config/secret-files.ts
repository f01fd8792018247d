import { randomBytes } from "node:crypto";
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { StartupError } from "./startup-error.ts";

export function adminTokenFile(dataDir: string): string {
  return join(dataDir, "admin-token");
}

/** The generated admin token, for a CLI on the service's own machine. */
export function readAdminToken(dataDir: string): string | null {
  try {
    return readFileSync(adminTokenFile(dataDir), "utf8").trim() || null;
  } catch {
    return null;
  }
}

/** A link appears whole or not at all, so processes that start together end up with the same secret. */
function createOnce(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const draft = `${path}.${randomBytes(6).toString("hex")}`;
  writeFileSync(draft, `${text}\n`, { mode: 0o600, flush: true });
  try {
    linkSync(draft, path);
  } catch (error) {
    if (!existsSync(path)) throw error;
  } finally {
    rmSync(draft);
  }
}

/** Reads a secret, which the first call generates. */
export function keepSecret(path: string, encoding: "base64" | "hex"): string {
  try {
    if (!existsSync(path)) createOnce(path, randomBytes(32).toString(encoding));
    const secret = readFileSync(path, "utf8").trim();
    if (secret === "") throw new Error("the file is empty");
    return secret;
  } catch (error) {
    throw new StartupError(`Cannot keep a secret in ${path}: ${(error as Error).message}. Check FLEETMEDIC_DATA_DIR.`);
  }
}
