import { pathToFileURL } from "node:url";
import pLimit, { type LimitFunction } from "p-limit";
import { Piscina } from "piscina";
import { packagePath } from "../../config/package-files.ts";
import { RequestError } from "../errors.ts";

/** A function, and the URL of the module that exports it under its own name. What goes in and out is copied. */
export interface ThreadTask<Input, Output> {
  module: string;
  run: (input: Input) => Output | Promise<Output>;
  /** What it does, to start a sentence: "Reading the files". */
  doing: string;
}

export interface ThreadLimits {
  threads: number;
  /** For each task, from the moment that a thread takes it. */
  seconds: number;
  /** For each thread's heap. */
  memoryMib: number;
  /** Tasks that one caller may have waiting or running. */
  tasksPerCaller: number;
  /** A thread that has had no task for this long ends. */
  idleSeconds: number;
}

/** Run from its source, as in the tests, Fleetmedic needs the TypeScript loader in each thread too. */
function loaderArguments(): string[] {
  return import.meta.url.endsWith(".ts")
    ? ["--import", pathToFileURL(packagePath("scripts/register-typescript.js")).href]
    : [];
}

/** The bundler numbers functions that share a name, but exports each under the name that it was written with. */
function exportedName({ name }: { name: string }): string {
  return name.replace(/\$\d+$/, "");
}

/**
 * Runs heavy work off the thread that judges and repairs. Each caller has one task in line at a time, so callers take
 * turns, and with two threads or more no one caller can take them all.
 */
export class ThreadPool {
  private piscina: Piscina | undefined;
  private readonly running = new Set<AbortController>();
  private readonly slots: LimitFunction;
  private readonly callers = new Map<string, { turn: LimitFunction; tasks: number }>();

  constructor(private readonly limits: ThreadLimits) {
    this.slots = pLimit(limits.threads);
  }

  get threadCount(): number {
    return this.piscina?.threads.length ?? 0;
  }

  /** A task that passes a limit has its thread ended, and is refused with `LIMIT_EXCEEDED`. */
  async run<Input, Output>(
    caller: string,
    task: ThreadTask<Input, Output>,
    input: Input,
    stopping?: AbortSignal,
  ): Promise<Output> {
    const share = this.callers.get(caller) ?? { turn: pLimit(1), tasks: 0 };
    if (share.tasks >= this.limits.tasksPerCaller) {
      const message = `You already have ${share.tasks} requests that read, write or preview policies, or count spells. Wait for one to end.`;
      throw new RequestError("RATE_LIMITED", message, { limit: "tasks" });
    }
    this.callers.set(caller, share);
    share.tasks++;
    try {
      return await share.turn(() => this.slots(() => this.runNow(task, input, stopping)));
    } finally {
      if (--share.tasks === 0) this.callers.delete(caller);
    }
  }

  private async runNow<Input, Output>(
    { module, run, doing }: ThreadTask<Input, Output>,
    input: Input,
    stopping: AbortSignal | undefined,
  ): Promise<Output> {
    const { threads, seconds, memoryMib, idleSeconds } = this.limits;
    this.piscina ??= new Piscina({
      minThreads: 0,
      maxThreads: threads,
      idleTimeout: idleSeconds * 1000,
      resourceLimits: { maxOldGenerationSizeMb: memoryMib },
      execArgv: loaderArguments(),
      // Otherwise an idle thread blocks, and cannot finish closing a task's sockets.
      atomics: "disabled",
      recordTiming: false,
    }).on("error", (error) => {
      // A thread failed with no task, as when it cannot start. Waiting for its successor could last for ever.
      for (const task of this.running) task.abort(error);
    });
    const ending = new AbortController();
    const signal = stopping ? AbortSignal.any([ending.signal, stopping]) : ending.signal;
    const tooSlow = new RequestError("LIMIT_EXCEEDED", `${doing} took over ${seconds} s, and was stopped.`, {
      limit: "time",
    });
    const timer = setTimeout(() => ending.abort(tooSlow), seconds * 1000);
    this.running.add(ending);
    try {
      return (await this.piscina.run(input, { filename: module, name: exportedName(run), signal })) as Output;
    } catch (error) {
      ending.signal.throwIfAborted();
      if (error instanceof Error && "code" in error && error.code === "ERR_WORKER_OUT_OF_MEMORY") {
        const message = `${doing} needed over ${memoryMib} MiB, and was stopped.`;
        throw new RequestError("LIMIT_EXCEEDED", message, { limit: "memory" });
      }
      throw error;
    } finally {
      clearTimeout(timer);
      this.running.delete(ending);
    }
  }
}

// Threads belong to the process, like its cores. None runs until it has a task.

/** For reading and writing manifests, and for previews and statistics, which come in batches of clusters. */
export const requestThreads = new ThreadPool({
  threads: 2,
  seconds: 30,
  memoryMib: 256,
  tasksPerCaller: 32,
  idleSeconds: 15,
});

/** A replay holds its clusters' Machines in memory twice. */
export const replayThreads = new ThreadPool({
  threads: 1,
  seconds: 3600,
  memoryMib: 2048,
  tasksPerCaller: 32,
  idleSeconds: 15,
});

/** Apart from the others, so that no request delays a cluster's connection. A registration has many clusters. */
export const kubeconfigThreads = new ThreadPool({
  threads: 1,
  seconds: 10,
  memoryMib: 256,
  tasksPerCaller: Infinity,
  idleSeconds: 15,
});
