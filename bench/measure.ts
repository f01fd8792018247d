import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { setPriority } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";

export interface Usage {
  cpuSeconds: number;
  /** Proportional set size, so that memory shared between Postgres's processes counts once. */
  mib: number;
}

const TICKS_PER_SECOND = 100;

function readProc(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "utf8");
  } catch {
    return "";
  }
}

/** The fields after the command's name, which may hold spaces. */
const statOf = (pid: number): number[] => (readProc(pid, "stat").split(") ").at(-1) ?? "").split(" ").map(Number);

export function withDescendants(root: number): number[] {
  const pids = readdirSync("/proc").map(Number).filter(Boolean);
  const parents = new Map(pids.map((pid) => [pid, statOf(pid)[1]]));
  const tree = [root];
  for (const parent of tree) tree.push(...pids.filter((pid) => parents.get(pid) === parent));
  return tree;
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

export function usageOf(pids: number[]): Usage {
  return {
    cpuSeconds: sum(pids.flatMap((pid) => statOf(pid).slice(11, 15))) / TICKS_PER_SECOND,
    mib: sum(pids.map((pid) => Number(/^Pss:\s+(\d+)/m.exec(readProc(pid, "smaps_rollup"))?.[1] ?? 0))) / 1024,
  };
}

function statusMib(pid: number, field: string): number {
  return Number(new RegExp(`^${field}:\\s+(\\d+)`, "m").exec(readProc(pid, "status"))?.[1]) / 1024;
}

/** Far cheaper to read than `usageOf`, which stalls the process that it measures. */
export function residentMib(pid: number): number {
  return statusMib(pid, "VmRSS");
}

export function peakMib(pid: number): number {
  return statusMib(pid, "VmHWM");
}

/** Unlike a delay, this does not grow when other programs keep the cores busy. */
export function mainThreadMs(pid: number): number {
  return Number(readProc(pid, `task/${pid}/schedstat`).split(" ")[0]) / 1e6;
}

/** Kills the process once it has held more than this, as a container's limit would. Returns the way to lift the cap. */
export function capMemory(pid: number, mib: number): () => void {
  const timer = setInterval(() => {
    if (!(peakMib(pid) > mib)) return;
    clearInterval(timer);
    console.error(`The service passed its cap of ${mib} MiB, and is killed.`);
    process.kill(pid, "SIGKILL");
  }, 50).unref();
  return () => clearInterval(timer);
}

const NICE = 12;

/** Linux may share the cores among sessions first, and a service has a session of its own. */
export async function lowerPriority(pid: number): Promise<void> {
  for (const thread of readdirSync(`/proc/${pid}/task`)) setPriority(Number(thread), NICE);
  if (existsSync(`/proc/${pid}/autogroup`)) writeFileSync(`/proc/${pid}/autogroup`, String(NICE));
  // The kernel takes ten such writes a second.
  await sleep(150);
}

export async function secondsFor(work: () => Promise<unknown>): Promise<number> {
  const beganAt = performance.now();
  await work();
  return (performance.now() - beganAt) / 1000;
}

/** The cores that each group of processes used while the work ran. */
export async function coresDuring(groups: (() => Usage)[], work: () => Promise<unknown>): Promise<number[]> {
  const before = groups.map((usage) => usage().cpuSeconds);
  const seconds = await secondsFor(work);
  return groups.map((usage, index) => (usage().cpuSeconds - (before[index] ?? 0)) / seconds);
}

export function percentile(values: readonly number[], percent: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.ceil((sorted.length * percent) / 100) - 1] ?? Number.NaN;
}

export async function waitFor(what: string, holds: () => boolean | Promise<boolean>, everyMs = 100): Promise<void> {
  const giveUpAt = performance.now() + 15 * 60_000;
  while (!(await holds())) {
    if (performance.now() > giveUpAt) throw new Error(`gave up waiting until ${what}`);
    await sleep(everyMs);
  }
}
