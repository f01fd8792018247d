import { createClient } from "graphql-ws";
import WebSocket from "ws";
import { onCleanup } from "../support/cleanup.ts";

export const TRANSPORTS = ["HTTP", "SSE", "WebSocket"] as const;
export type Transport = (typeof TRANSPORTS)[number];

export function post(url: string, token: string | null, body: object | string, accept = "application/json") {
  const headers = { "content-type": "application/json", accept, ...(token && { authorization: `Bearer ${token}` }) };
  return fetch(url, { method: "POST", headers, body: typeof body === "string" ? body : JSON.stringify(body) });
}

export function socketClient(url: string, headers: object, options: object = {}) {
  class WithHeaders extends WebSocket {
    constructor(address: string, protocol: string) {
      super(address, protocol, { headers });
    }
  }
  const address = `${url.replace("http", "ws")}/graphql`;
  const client = createClient({ url: address, webSocketImpl: WithHeaders, retryAttempts: 0, ...options });
  onCleanup(() => Promise.resolve(client.dispose()).catch(() => {}));
  return client;
}

/** Fills as results arrive. `failure` is the protocol's errors, or the event with which the socket closed. */
export function listen(client: ReturnType<typeof socketClient>, query: string, variables?: Record<string, unknown>) {
  const state = { results: [], failure: null, completed: false, stop: () => {} };
  state.stop = client.subscribe(
    { query, variables },
    {
      next: (result) => state.results.push(result),
      error: (failure) => (state.failure = failure),
      complete: () => (state.completed = true),
    },
  );
  return state;
}

/** One operation's first result, in the same shape from each transport. */
export async function send(
  transport: Transport,
  url: string,
  token: string,
  query: string,
  variables?: Record<string, unknown>,
) {
  if (transport === "HTTP") return (await post(`${url}/graphql`, token, { query, variables })).json();
  if (transport === "SSE") {
    const response = await post(`${url}/graphql/stream`, token, { query, variables }, "text/event-stream");
    return response.ok ? JSON.parse(/^data: (.*)$/m.exec(await response.text())![1]!) : response.json();
  }
  try {
    const results = socketClient(url, { authorization: `Bearer ${token}` }).iterate({ query, variables });
    const { value } = await results.next();
    await results.return?.();
    return value;
  } catch (failure) {
    return Array.isArray(failure) ? { errors: failure } : { closed: failure.code ?? failure.message };
  }
}
