import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { StartupError } from "../../config/startup-error.ts";
import type { Account } from "./account.ts";

export interface ChildSpec {
  title: string;
  command: string;
  args: string[];
  cwd: string;
  env?: Record<string, string>;
  input?: string;
  account?: Account | undefined;
  /** Inherited as descriptor 3. */
  descriptor?: number | undefined;
  stopSignal: NodeJS.Signals;
  /** Ends it at once, without writing anything more. */
  abortSignal: NodeJS.Signals;
  onLine?: ((line: string) => void) | undefined;
}

export interface Child {
  pid: number;
  /** Resolves, with the exit code if there is one, when the process and its own children are gone. */
  ended: Promise<number | null>;
  /** Its last lines of output. */
  tail(): string;
  /** Rejects if the process ends first. Call it before anything is awaited, or the line may have passed. */
  prints(pattern: RegExp): Promise<void>;
  stop(): Promise<void>;
  abort(): Promise<void>;
}

const TAIL_LINES = 12;
const STOP_GRACE_MS = 20_000;

/**
 * No handler runs on kill -9, but the kernel does close our pipes. A shell that waits on one then ends the child,
 * so that no server outlives us. Returns the function that dismisses the shell.
 */
function killWithParent(pid: number, signal: NodeJS.Signals): () => void {
  const guard = spawn("/bin/sh", ["-c", 'read -r _ || kill -s "$0" "$1"', signal.slice(3), String(pid)], {
    stdio: ["pipe", "ignore", "ignore"],
    cwd: "/",
    env: {},
    detached: true,
  });
  guard.unref();
  guard.stdin.on("error", () => {});
  return () => guard.stdin.end("\n");
}

/** The child gets its own process group, so that Ctrl-C reaches only us and we can stop things in order. */
export function spawnChild(spec: ChildSpec): Child {
  const child = spawn(spec.command, spec.args, {
    ...spec.account,
    cwd: spec.cwd,
    // Neither our secrets nor the user's PG* variables and locale are the child's business.
    env: { PATH: "/usr/bin:/bin", LC_ALL: "C", ...spec.env },
    stdio: ["pipe", "pipe", "pipe", spec.descriptor ?? "ignore"],
    detached: true,
  });
  child.on("error", () => {});
  const { pid } = child;
  if (pid === undefined) throw new StartupError(`Cannot run ${spec.command}.`);
  child.once("exit", killWithParent(pid, spec.abortSignal));
  child.stdin?.on("error", () => {}).end(spec.input);

  const lines: string[] = [];
  const readers = [child.stdout, child.stderr].flatMap((input) => (input ? [createInterface({ input })] : []));
  for (const reader of readers) {
    reader.on("line", (line) => {
      if (lines.push(line) > TAIL_LINES) lines.shift();
      spec.onLine?.(line);
    });
  }
  const tail = (): string => lines.join("\n");
  const ended = new Promise<number | null>((resolve) => child.once("close", resolve));

  async function end(signal: NodeJS.Signals, lastResort: NodeJS.Signals): Promise<void> {
    child.kill(signal);
    const timer = setTimeout(() => child.kill(lastResort), STOP_GRACE_MS);
    await ended;
    clearTimeout(timer);
  }

  return {
    pid,
    ended,
    tail,
    prints: (pattern) =>
      new Promise((resolve, reject) => {
        for (const reader of readers) reader.on("line", (line) => pattern.test(line) && resolve());
        void ended.then(() => reject(new StartupError(`${spec.title} did not start:\n${tail()}`)));
      }),
    stop: () => end(spec.stopSignal, spec.abortSignal),
    abort: () => end(spec.abortSignal, "SIGKILL"),
  };
}
