import type { Child } from "../../src/app/local/child.ts";
import { onCleanup } from "./cleanup.ts";

export interface Restartable {
  stop: () => Promise<void>;
  /** Ends it as a crash would. */
  kill: () => Promise<void>;
  /** Leaves its connections open and unanswered. */
  freeze: () => void;
  /** Starts it again on the same port. */
  start: () => Promise<void>;
}

export async function restartable(launch: () => Promise<Child>): Promise<Restartable> {
  let child = await launch();
  onCleanup(() => child.abort());
  return {
    stop: () => child.stop(),
    kill: () => child.abort(),
    freeze: () => void process.kill(child.pid, "SIGSTOP"),
    start: async () => {
      await child.abort();
      child = await launch();
    },
  };
}
