import { useEffect, useRef, useState } from "react";
import { messageOf, NoSuchId, type Operation, request } from "./client.ts";
import type { EventType } from "./generated/operations.ts";
import { change, link } from "./live.ts";
import { type Throttle, throttle } from "./throttle.ts";
import { useSignal } from "./signal.ts";
import { stream } from "./socket.ts";

export interface Query<Result> {
  /** The last good answer. It stays while the next is on its way, and after a failure to repeat it. */
  data: Result | null;
  error: string | null;
  /** The type that was asked for, where the error is that the id is none of its ids. */
  noSuch?: string;
  /** Whether `data` is still for earlier variables. */
  loading: boolean;
  refresh: () => void;
}

interface Answer<Result> {
  key: string | null;
  data: Result | null;
  error: string | null;
  noSuch?: string;
}

/** Some things change with no event: the age of data, a budget's window, a worker that has died. */
const POLL_MS = 15_000;

/** For `only`, where no event changes the answer. */
export const NO_EVENTS: readonly EventType[] = [];

/** Reads, and reads again when the fleet changes. A costly query names the events that matter, and is not polled. */
export function useQuery<Result, Variables>(
  operation: Operation<Result, Variables>,
  variables: NoInfer<Variables>,
  only?: readonly EventType[],
): Query<Result> {
  const key = JSON.stringify(variables);
  const [answer, setAnswer] = useState<Answer<Result>>({ key: null, data: null, error: null });
  const throttled = useRef<Throttle>(null);

  useEffect(() => {
    const leaving = new AbortController();
    const { signal } = leaving;
    const reader = throttle(async () => {
      try {
        const data = await request(operation, JSON.parse(key) as Variables, signal);
        if (!signal.aborted) setAnswer({ key, data, error: null });
      } catch (error) {
        if (signal.aborted) return;
        const noSuch = error instanceof NoSuchId ? error.type : undefined;
        setAnswer((last) => ({ key, data: last.key === key ? last.data : null, error: messageOf(error), noSuch }));
      }
    });
    const readIfSeen = (): void => (document.hidden ? undefined : reader.soon());
    const unlisten = change.listen(() => {
      const cause = change.get();
      if (cause === "OWN") reader.now();
      else if (!only || cause === "ANYTHING" || only.includes(cause)) readIfSeen();
    });
    const polling = only ? undefined : setInterval(readIfSeen, POLL_MS);
    document.addEventListener("visibilitychange", readIfSeen, { signal });
    throttled.current = reader;
    reader.soon();
    return () => {
      leaving.abort();
      reader.stop();
      unlisten();
      clearInterval(polling);
    };
  }, [operation, key, only]);

  const loading = answer.key !== key;
  const { error = null, noSuch } = loading ? {} : answer;
  return { data: answer.data, error, noSuch, loading, refresh: () => throttled.current?.soon() };
}

/** Refreshes a query whenever a job's own subscription says that it has moved on. */
export function useProgress(operation: Operation<unknown, { id: string }>, id: string, refresh: () => void): void {
  const live = useSignal(link).kind === "live";
  const latest = useRef(refresh);
  useEffect(() => {
    const leaving = new AbortController();
    if (live) {
      stream({ query: operation.text, variables: { id }, signal: leaving.signal }, () => latest.current()).catch(
        (error: unknown) => console.debug("Progress is polled until the next connection.", error),
      );
    }
    return () => leaving.abort();
  }, [operation, id, live]);
}
