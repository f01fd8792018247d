import { setTimeout as sleep } from "node:timers/promises";
import { createClient } from "graphql-ws";
import { WebSocket } from "ws";
import { onCleanup } from "../support/cleanup.ts";
import type { Api, Deployment } from "./deployment.ts";

const SUBSCRIPTION = "subscription($after: String) { events(after: $after) { cursor } }";

type Listen = (api: Api, after: string, take: (cursor: string) => void, stop: AbortSignal) => Promise<void>;

const TRANSPORTS: Record<string, Listen> = {
  async SSE({ client }, after, take, stop) {
    const received = await client.subscribe(SUBSCRIPTION, { after });
    for (let taken = 0, over = false; !over; await sleep(20)) {
      over = received.ended || stop.aborted;
      while (taken < received.length) take(received[taken++].cursor);
    }
  },
  async WebSocket({ url, token }, after, take, stop) {
    const client = createClient({
      url: `${url.replace("http", "ws")}/graphql`,
      webSocketImpl: class extends WebSocket {
        constructor(address: string, protocol: string) {
          super(address, protocol, { headers: { authorization: `Bearer ${token}` } });
        }
      },
      retryAttempts: 0,
    });
    const results = client.iterate<{ events: { cursor: string } }>({ query: SUBSCRIPTION, variables: { after } });
    const end = () => void results.return?.();
    stop.addEventListener("abort", end);
    try {
      for await (const { data } of results) if (data) take(data.events.cursor);
    } finally {
      stop.removeEventListener("abort", end);
    }
  },
};

export interface Subscriber {
  name: string;
  cursors: string[];
}

/** One subscriber on each transport of each API. Whenever its connection ends, it resumes on the other API. */
export async function startSubscribers(deployment: Deployment, note: (line: string) => void) {
  const startCursor: string = (await deployment.query("{ eventCursor }")).eventCursor;
  const stop = new AbortController();
  onCleanup(() => stop.abort());
  async function follow(listen: Listen, cursors: string[], turn: number) {
    for (; !stop.signal.aborted; await sleep(300)) {
      const api = deployment.apis[turn++ % deployment.apis.length]!;
      await listen(api, cursors.at(-1) ?? startCursor, (cursor) => cursors.push(cursor), stop.signal).catch(
        (cause: { message?: string; reason?: string }) =>
          note(`a subscription ended: ${cause.message ?? cause.reason ?? JSON.stringify(cause)}`),
      );
    }
  }
  const subscribers = Object.entries(TRANSPORTS).flatMap(([transport, listen]) =>
    deployment.apis.map((api, index): Subscriber => {
      const cursors: string[] = [];
      void follow(listen, cursors, index);
      return { name: `${transport}, first from ${api.name},`, cursors };
    }),
  );
  return { startCursor, subscribers };
}
