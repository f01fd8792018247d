import { setTimeout as sleep } from "node:timers/promises";
import { authorization, failureOf, request, send, Unavailable, unreachable, unusableAnswer } from "./client.ts";
import { CliError } from "./exit.ts";
import {
  type EventFilter,
  type EventFragment,
  FollowEvents,
  type FollowEventsSubscription,
  GetEventCursor,
} from "./generated/operations.ts";
import { printNote } from "./output.ts";

const RETRY_MS = 1000;
/** The service sends a comment every 12 seconds, so this much silence means that the connection is dead. */
const SILENCE_MS = 45_000;

export async function currentCursor(): Promise<string> {
  return (await request(GetEventCursor, {})).eventCursor;
}

async function openStream(init: RequestInit): Promise<Response> {
  const response = await send("/graphql/stream", init);
  if (!response.ok || !response.body) throw unusableAnswer(response, await response.json().catch(() => null));
  let silence: NodeJS.Timeout | undefined;
  const watchdog = new TransformStream<Uint8Array, Uint8Array>({
    start(controller) {
      silence = setTimeout(() => controller.error(new Error("the connection went silent")), SILENCE_MS).unref();
    },
    transform(chunk, controller) {
      silence?.refresh();
      controller.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(watchdog), response);
}

/** Ends by throwing, or where its token has run out and the login has a new one. */
async function* subscribe(
  filter: EventFilter,
  after: string,
  onConnected: () => void,
  signal: AbortSignal | undefined,
): AsyncGenerator<EventFragment> {
  const { createClient } = await import("graphql-sse");
  // The library wraps whatever its fetch throws, so a refusal is kept here.
  let refusal: unknown;
  const fetchFn = (_url: string, init: RequestInit): Promise<Response> =>
    openStream(init).catch((error: unknown) => {
      refusal = error;
      throw error;
    });
  const headers = await authorization();
  const client = createClient({
    url: "",
    headers,
    retryAttempts: 0,
    fetchFn,
    on: { connected: onConnected },
  });
  const dispose = (): void => client.dispose();
  signal?.addEventListener("abort", dispose);
  try {
    for await (const result of client.iterate<FollowEventsSubscription>({
      query: FollowEvents.text,
      variables: { filter, after },
    })) {
      const failure = failureOf(result);
      if (failure) throw failure;
      if (result.data) yield result.data.events;
    }
  } catch (error) {
    const cause = refusal ?? error;
    if (cause instanceof CliError && (await authorization()).authorization !== headers.authorization) return;
    throw cause instanceof CliError ? cause : unreachable(cause);
  } finally {
    signal?.removeEventListener("abort", dispose);
    dispose();
  }
  throw new Unavailable("The service closed the stream.");
}

/** Each event after the cursor, once and in order, across lost connections and restarts of the service. */
export async function* followEvents(
  filter: EventFilter,
  after: string,
  signal?: AbortSignal,
): AsyncGenerator<EventFragment> {
  let cursor = after;
  let lost = false;
  const onConnected = (): void => {
    if (lost) printNote("Connected again.");
    lost = false;
  };
  for (;;) {
    if (signal?.aborted) return;
    try {
      for await (const event of subscribe(filter, cursor, onConnected, signal)) {
        cursor = event.cursor;
        yield event;
      }
    } catch (error) {
      if (signal?.aborted) return;
      if (!(error instanceof Unavailable)) throw error;
      if (!lost) printNote(`${error.message} Trying again.`);
      lost = true;
      await sleep(RETRY_MS);
    }
  }
}
