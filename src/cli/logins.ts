import { createHash, randomUUID } from "node:crypto";
import { mkdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { configFolder } from "../config/folders.ts";
import { type Login, LoginEnded } from "../sign-in/login.ts";
import { renewed } from "../sign-in/renew.ts";
import { CliError, EXIT } from "./exit.ts";

/** Longer than a refresh can take, so an older lock is that of a process which died. */
const STALE_LOCK_MS = 30_000;

/** One file for each service, so that a login can be found only by the address that it was made for. */
export function loginFile(server: string): string {
  return join(configFolder(), "logins", `${createHash("sha256").update(server).digest("hex").slice(0, 32)}.json`);
}

function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}

export async function readLogin(server: string): Promise<Login | null> {
  const path = loginFile(server);
  const text = await readFile(path, "utf8").catch((error: unknown) => {
    if (["ENOENT", "ENOTDIR"].includes(codeOf(error) ?? "")) return null;
    throw new CliError(`Cannot read the login in ${path} (${codeOf(error)}).`, EXIT.unreachable);
  });
  if (text === null) return null;
  const { parseLogin } = await import("./login-schema.ts");
  const login = parseLogin(text, server);
  if (login) return login;
  throw new CliError(`The login in ${path} is damaged. Run "fleetmedic login" again.`, EXIT.unreachable);
}

/** The file is new and private from its first byte, and replaces the old one whole. */
export async function saveLogin(server: string, login: Login): Promise<void> {
  const path = loginFile(server);
  const draft = `${path}.${randomUUID()}`;
  await writeFile(draft, JSON.stringify({ server, ...login }), { mode: 0o600, flag: "wx", flush: true });
  await rename(draft, path);
}

/** For whatever changes the stored login: commands that run together must not both use its refresh token. */
export async function withLoginLock<Result>(server: string, work: () => Promise<Result>): Promise<Result> {
  const lock = `${loginFile(server)}.lock`;
  try {
    await mkdir(dirname(lock), { recursive: true, mode: 0o700 });
    while (!(await tryLock(lock))) await sleep(50);
  } catch (error) {
    throw new CliError(
      `Cannot keep a login in ${dirname(lock)} (${codeOf(error)}). Set XDG_CONFIG_HOME to a folder of yours.`,
    );
  }
  try {
    return await work();
  } finally {
    await rm(lock, { recursive: true, force: true });
  }
}

async function tryLock(lock: string): Promise<boolean> {
  try {
    await mkdir(lock);
    return true;
  } catch (error) {
    if (codeOf(error) !== "EEXIST") throw error;
    const held = await stat(lock).catch(() => null);
    if (held && Math.abs(Date.now() - held.mtimeMs) > STALE_LOCK_MS) await rm(lock, { recursive: true, force: true });
    return false;
  }
}

/** Null if nobody has logged in to this service. */
export async function loginToken(server: string): Promise<string | null> {
  const seen = await readLogin(server);
  if (seen === null || Date.now() < seen.refreshAt) return seen?.token ?? null;
  return withLoginLock(server, async () => {
    const stored = await readLogin(server);
    if (stored === null) return null;
    const login = await renewed(stored).catch((error: unknown) => {
      throw error instanceof LoginEnded
        ? new CliError(`${error.message} Run "fleetmedic login".`, EXIT.unreachable)
        : error;
    });
    if (login !== stored) await saveLogin(server, login);
    return login.token;
  });
}
