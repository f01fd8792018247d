import type { Backend } from "./context.ts";
import { RequestError } from "./errors.ts";

export interface Followed<Item> {
  noun: string;
  read(): Promise<Item | null>;
  /** Differs whenever the item has changed. */
  markOf(item: Item): string;
  hasEnded(item: Item): boolean;
}

/** Wake-ups are best effort, so this bounds the delay while Redis is down. */
const POLL_MS = 1000;

/** Yields a rollout or replay now and after each change, up to its last. A slow reader skips to the latest state. */
export async function followChanges<Item>(
  backend: Pick<Backend, "broker">,
  followed: Followed<Item>,
): Promise<AsyncIterableIterator<Item>> {
  if ((await followed.read()) === null) throw new RequestError("NOT_FOUND", `There is no such ${followed.noun}.`);
  let ended = false;
  let lastMark: string | null = null;
  let wake = (): void => {};

  function news(): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(() => wake(), POLL_MS);
      const stopListening = backend.broker.wakeups.on("rollouts", () => wake());
      wake = (): void => {
        clearTimeout(timer);
        stopListening();
        resolve();
      };
    });
  }

  // Not a generator, which could not be ended while it waits.
  const iterator: AsyncIterableIterator<Item> = {
    [Symbol.asyncIterator]: () => iterator,
    async next() {
      for (let item = await read(); item !== null; item = await read()) {
        const mark = followed.markOf(item);
        if (mark !== lastMark) {
          lastMark = mark;
          ended ||= followed.hasEnded(item);
          return { done: false, value: item };
        }
        await news();
      }
      return { done: true, value: undefined };
    },
    async return() {
      ended = true;
      wake();
      return { done: true, value: undefined };
    },
  };
  const read = async (): Promise<Item | null> => (ended ? null : followed.read());
  return iterator;
}
