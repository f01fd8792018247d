import { type Client, createClient } from "graphql-ws/client";
import type { Reply } from "./client.ts";
import { currentToken } from "./session.ts";

const PING_MS = 10_000;
const PATIENCE_MS = 15_000;

interface Streamed {
  query: string;
  variables: Record<string, unknown>;
  operationName?: string | null;
  signal: AbortSignal;
  onConnected?: () => void;
}

/** The socket closes when its operation ends. It never retries, since a retry would reuse an old cursor. */
function openSocket(onConnected?: () => void): Client {
  let silence: ReturnType<typeof setTimeout> | undefined;
  const client: Client = createClient({
    url: `${location.origin.replace(/^http/, "ws")}/graphql`,
    connectionParams: async () => ({ authorization: `Bearer ${(await currentToken())?.token}` }),
    retryAttempts: 0,
    keepAlive: PING_MS,
    connectionAckWaitTimeout: PATIENCE_MS,
    on: {
      connected: () => onConnected?.(),
      // A dead network does not close the socket, so an unanswered ping closes it.
      ping(received): void {
        if (!received) silence = setTimeout(() => client.terminate(), PATIENCE_MS);
      },
      pong(received): void {
        if (received) clearTimeout(silence);
      },
      closed: () => clearTimeout(silence),
    },
  });
  return client;
}

/** Passes on each reply until the operation ends or `signal` aborts. Rejects if the connection is lost. */
export function stream<Result>(
  { signal, onConnected, ...operation }: Streamed,
  onReply: (reply: Reply<Result>) => void,
): Promise<void> {
  if (signal.aborted) return Promise.resolve();
  let leave = (): void => {};
  return new Promise<void>((resolve, reject) => {
    leave = openSocket(onConnected).subscribe<Result>(operation, {
      next: onReply,
      complete: resolve,
      error(error): void {
        if (!Array.isArray(error)) return reject(new Error("The connection to the service was lost."));
        onReply({ errors: error });
        resolve();
      },
    });
    signal.addEventListener("abort", leave);
  }).finally(() => signal.removeEventListener("abort", leave));
}
