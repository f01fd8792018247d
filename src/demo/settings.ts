import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tryLock } from "../app/local/folder-lock.ts";
import { loadSettings, type Settings } from "../config/settings.ts";
import { StartupError } from "../config/startup-error.ts";

const PREFIX = "demo-";
/** Only a folder with this file in it is ever deleted. */
const MARKER = "simulated-data";

/** The user's settings, less those that lead to their own data. A generated token is the demo's alone. */
export function demoSettings(env: NodeJS.ProcessEnv): Settings & { adminToken: string } {
  const settings = loadSettings({
    ...env,
    DATABASE_URL: undefined,
    REDIS_URL: undefined,
    FLEETMEDIC_PREVIOUS_ENCRYPTION_KEYS: undefined,
    FLEETMEDIC_ENCRYPTION_KEY: randomBytes(32).toString("base64"),
    FLEETMEDIC_LOG_LEVEL: env.FLEETMEDIC_LOG_LEVEL || "warn",
  });
  return { ...settings, adminToken: settings.adminToken ?? randomBytes(16).toString("hex") };
}

/** Makes a folder for this run in the data folder, and clears away those of runs that were killed. */
export async function makeDemoFolder(dataDir: string): Promise<{ path: string; remove(): void }> {
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    for (const name of readdirSync(dataDir).filter((entry) => entry.startsWith(PREFIX))) {
      await removeIfAbandoned(join(dataDir, name));
    }
    const path = mkdtempSync(join(dataDir, PREFIX));
    const unlock = await tryLock(join(path, "demo-lock"));
    writeFileSync(join(path, MARKER), "A demo of Fleetmedic made this folder, and deletes it when it stops.\n");
    return { path, remove: (): void => remove(path, unlock) };
  } catch (error) {
    const cause = (error as Error).message;
    throw new StartupError(`Cannot use the data folder ${dataDir}: ${cause}. Check FLEETMEDIC_DATA_DIR.`);
  }
}

async function removeIfAbandoned(path: string): Promise<void> {
  const unlock = existsSync(join(path, MARKER)) ? await tryLock(join(path, "demo-lock")) : null;
  if (unlock) remove(path, unlock);
}

function remove(path: string, unlock: (() => void) | null): void {
  unlock?.();
  rmSync(path, { recursive: true, force: true, maxRetries: 3 });
}
