import { useEffect, useRef, useState } from "react";
import { messageOf, type Reply, send } from "../api/client.ts";
import { stream } from "../api/socket.ts";
import type { WrittenOperation } from "./operations.ts";
import type { Example } from "./schema.ts";

export interface Run {
  state: "idle" | "running" | "listening" | "ended";
  /** A mutation goes on whether or not anyone waits for it, so its result is always awaited. */
  stoppable: boolean;
  /** Newest first. */
  replies: Reply[];
  received: number;
  problem: string | null;
}

const IDLE: Run = { state: "idle", stoppable: false, replies: [], received: 0, problem: null };
const MAX_KEPT = 100;

function parseVariables(text: string): Record<string, unknown> {
  let value: unknown;
  try {
    value = JSON.parse(text.trim() || "{}");
  } catch (cause) {
    throw new Error(`The variables are not JSON: ${messageOf(cause)}`, { cause });
  }
  if (typeof value !== "object" || value === null || Array.isArray(value))
    throw new Error("The variables must be a JSON object.");
  return value as Record<string, unknown>;
}

type Start = (example: Example, operation: WrittenOperation | undefined) => void;

/** Runs one operation at a time. */
export function useRun(): { run: Run; start: Start; stop: () => void } {
  const [run, setRun] = useState(IDLE);
  const current = useRef<AbortController>(null);
  useEffect(() => () => current.current?.abort(), []);

  async function perform(
    { query, variables: text }: Example,
    operation: WrittenOperation | undefined,
    signal: AbortSignal,
  ): Promise<void> {
    const update = (change: (last: Run) => Partial<Run>): void => {
      if (!signal.aborted) setRun((last) => ({ ...last, ...change(last) }));
    };
    const add = (reply: Reply): void =>
      update(({ replies, received }) => ({ replies: [reply, ...replies].slice(0, MAX_KEPT), received: received + 1 }));
    try {
      const body = { query, variables: parseVariables(text), operationName: operation?.name };
      if (operation?.type === "subscription") {
        await stream({ ...body, signal, onConnected: () => update(() => ({ state: "listening" })) }, add);
      } else add(await send(body, signal));
    } catch (error) {
      update(() => ({ problem: messageOf(error) }));
    }
    update(() => ({ state: "ended" }));
  }

  return {
    run,
    start(example, operation): void {
      if (run.state === "running") return;
      current.current?.abort();
      current.current = new AbortController();
      setRun({ ...IDLE, state: "running", stoppable: operation?.type !== "mutation" });
      void perform(example, operation, current.current.signal);
    },
    stop(): void {
      current.current?.abort();
      setRun((last) => ({ ...last, state: "ended" }));
    },
  };
}
