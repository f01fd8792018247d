import { setTimeout as sleep } from "node:timers/promises";
import type { Simulator } from "../simulator/simulator.ts";
import type { Fault } from "./faults.ts";
import { workersOf } from "./fleet.ts";
import type { Narrator } from "./narrator.ts";
import { TIMEOUT_SECONDS } from "./policies.ts";

const POLL_MS = 500;
const WAIT_LIMIT_MS = 90_000;

/** Drives the simulated fleet. Its times are in seconds at speed 1, and every wait ends when `signal` aborts. */
export class Scenario {
  constructor(
    readonly simulator: Simulator,
    readonly narrator: Narrator,
    readonly speed: number,
    readonly signal: AbortSignal,
  ) {}

  pause(seconds: number): Promise<void> {
    return sleep((seconds * 1000) / this.speed, undefined, { signal: this.signal });
  }

  /** Gives up in time, since the reader may have placed a hold or changed a policy. */
  async until(what: string, holds: () => Promise<boolean>): Promise<void> {
    const endAt = performance.now() + WAIT_LIMIT_MS + WAIT_LIMIT_MS / this.speed;
    for (let done = false; !done; ) {
      if (performance.now() > endAt) throw new Error(`Gave up waiting until ${what}.`);
      done = await holds();
      // Also after the last look, so that the alerts about it are shown before the story goes on.
      await sleep(POLL_MS, undefined, { signal: this.signal });
    }
  }

  /** Dates the fault back, so that its timeout has only this long left to run. */
  injectFault(cluster: string, nodes: string | string[], fault: Fault, secondsLeft: number): void {
    const ageSeconds = Math.max(0, TIMEOUT_SECONDS - secondsLeft / this.speed);
    this.simulator.setCondition(cluster, nodes, { ...fault.onset, ageSeconds });
  }

  /** Passes over the Nodes that have been replaced in the meantime. */
  clearFault(cluster: string, nodes: string | string[], fault: Fault): void {
    const present = [nodes].flat().filter((name) => this.simulator.get({ kind: "Node", name, cluster }));
    this.simulator.setCondition(cluster, present, fault.end);
  }

  /** The workers whose Node has joined. */
  workers(cluster: string): string[] {
    return workersOf(this.simulator, cluster).filter((name) => this.simulator.get({ kind: "Node", name, cluster }));
  }
}
