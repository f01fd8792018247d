import { fork } from "node:child_process";
import { once } from "node:events";
import { extname } from "node:path";
import type { Call, Command, ScriptStep, Simulator, SimulatorOptions } from "./simulator.ts";

export type Task = { kind: "call"; call: Call } | { kind: "play"; script: readonly ScriptStep[] };
export type TaskResult = { id: number; result: unknown } | { id: number; error: string };

export interface RemoteSimulator {
  pid: number;
  call<Name extends Command>(name: Name, ...args: Parameters<Simulator[Name]>): Promise<ReturnType<Simulator[Name]>>;
  play(script: readonly ScriptStep[]): Promise<void>;
  stop(): Promise<void>;
}

/** The id of the outcome that says the child is listening. */
export const STARTED = 0;

/** Runs a simulator in a process of its own, so that its work is not counted as ours. It ends when we do. */
export async function spawnSimulator(options: SimulatorOptions = {}): Promise<RemoteSimulator> {
  const extension = extname(import.meta.url);
  const child = fork(new URL(`./child-main${extension}`, import.meta.url), [JSON.stringify(options)], {
    execArgv: [
      "--max-old-space-size=8192",
      "--max-semi-space-size=64",
      ...(extension === ".ts" ? ["--import", "tsx"] : []),
    ],
    serialization: "advanced",
    stdio: ["ignore", "inherit", "inherit", "ipc"],
  });
  const waiting = new Map<number, (outcome: TaskResult) => void>();
  let lastId = STARTED;
  const outcomeOf = (id: number): Promise<unknown> =>
    new Promise((resolve, reject) => {
      waiting.set(id, (outcome) => {
        waiting.delete(id);
        if ("error" in outcome) reject(new Error(outcome.error));
        else resolve(outcome.result);
      });
    });
  const abandon = (): void => {
    for (const [id, settle] of waiting) settle({ id, error: "the simulator has stopped" });
  };
  const ask = (task: Task): Promise<unknown> => {
    const outcome = outcomeOf(++lastId);
    child.send({ id: lastId, task });
    return outcome;
  };
  child.on("message", (outcome: TaskResult) => waiting.get(outcome.id)?.(outcome));
  child.on("exit", abandon).on("error", abandon);
  await outcomeOf(STARTED);

  return {
    pid: child.pid ?? 0,
    call: <Name extends Command>(name: Name, ...args: unknown[]) =>
      ask({ kind: "call", call: [name, ...args] as Call }) as Promise<ReturnType<Simulator[Name]>>,
    play: async (script) => {
      await ask({ kind: "play", script });
    },
    stop: async () => {
      if (child.exitCode === null && child.signalCode === null && child.kill("SIGKILL")) await once(child, "exit");
    },
  };
}
