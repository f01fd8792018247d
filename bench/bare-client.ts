import { fork } from "node:child_process";
import { once } from "node:events";
import { secondsFor, type Usage, usageOf } from "./measure.ts";

export interface BareClient {
  /** From its start until it had read and was watching the whole fleet. */
  syncSeconds: number;
  usage(): Usage;
  eventsRead(): Promise<number>;
  stop(): Promise<void>;
}

export async function startBareClient(kubeconfig: string): Promise<BareClient> {
  const child = fork(new URL("bare-client-main.ts", import.meta.url));
  const exited = once(child, "exit");
  const died = exited.then(() => Promise.reject(new Error("the bare client has ended")));
  const answer = async (): Promise<number> => Number((await Promise.race([once(child, "message"), died]))[0]);
  const ask = (message: string): Promise<number> => {
    child.send(message);
    return answer();
  };
  await answer();
  return {
    syncSeconds: await secondsFor(() => ask(kubeconfig)),
    usage: () => usageOf([child.pid ?? 0]),
    eventsRead: () => ask(""),
    async stop(): Promise<void> {
      child.kill("SIGKILL");
      await exited;
    },
  };
}
