import { homedir } from "node:os";
import { isAbsolute, join, resolve } from "node:path";

function userFolder(xdg: string | undefined, onMac: string, elsewhere: string): string {
  const base = xdg && isAbsolute(xdg) ? xdg : join(homedir(), process.platform === "darwin" ? onMac : elsewhere);
  return join(base, "fleetmedic");
}

/** Holds the local servers' data and the generated secrets. */
export function dataFolder(env: NodeJS.ProcessEnv = process.env): string {
  if (env.FLEETMEDIC_DATA_DIR) return resolve(env.FLEETMEDIC_DATA_DIR);
  return userFolder(env.XDG_DATA_HOME, "Library/Application Support", ".local/share");
}

/** Holds fetched programs, which can be fetched again. */
export function cacheFolder(env: NodeJS.ProcessEnv = process.env): string {
  if (env.FLEETMEDIC_CACHE_DIR) return resolve(env.FLEETMEDIC_CACHE_DIR);
  return userFolder(env.XDG_CACHE_HOME, "Library/Caches", ".cache");
}

/** Holds a person's logins, apart from the data of a service on the same machine. */
export function configFolder(env: NodeJS.ProcessEnv = process.env): string {
  return userFolder(env.XDG_CONFIG_HOME, "Library/Preferences", ".config");
}
