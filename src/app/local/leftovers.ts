import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { StartupError } from "../../config/startup-error.ts";

const WAIT_MS = 30_000;

export function readIfPresent(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return "";
  }
}

/** Tells a live process from any other that had or will have its pid. Empty when there is none. */
function identityOf(pid: number): string {
  if (process.platform !== "linux") {
    return spawnSync("ps", ["-o", "lstart=", "-p", String(pid)], { encoding: "utf8" }).stdout.trim();
  }
  const fields = readIfPresent(`/proc/${pid}/stat`).split(") ").at(-1)?.split(" ") ?? [];
  const [state, startedAt] = [fields[0], fields[19]];
  if (state === "Z" || !startedAt) return "";
  return `${readIfPresent("/proc/sys/kernel/random/boot_id").trim()} ${startedAt}`;
}

export function recordProcess(file: string, pid: number): void {
  writeFileSync(file, `${pid}\n${identityOf(pid)}`);
}

/** Ends the server that an earlier run recorded, if that very process is still alive. */
export async function endLeftover(file: string, signal: NodeJS.Signals): Promise<void> {
  const [pidText, identity] = readIfPresent(file).split("\n");
  const pid = Number(pidText);
  if (!identity) return;
  for (let waited = 0; identityOf(pid) === identity; waited += 100) {
    if (waited > WAIT_MS) throw new StartupError(`Process ${pid}, a server from an earlier run, does not end.`);
    try {
      process.kill(pid, signal);
    } catch {
      // It ended between the look and the signal, or it is not ours to end: the loop finds out which.
    }
    await sleep(100);
  }
}
