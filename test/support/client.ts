import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { onCleanup } from "./cleanup.ts";

/** Whatever JSON a server sent. Tests reach into it freely, and a wrong guess fails the test. */
export type Untyped = ReturnType<typeof JSON.parse>;

/** A GraphQL client for a running service, over HTTP and SSE. */
export function apiClient(url: string, defaultToken: string) {
  const post = (path: string, body: object, token: string, accept: string, signal?: AbortSignal) =>
    fetch(url + path, {
      method: "POST",
      headers: { authorization: `Bearer ${token}`, "content-type": "application/json", accept },
      body: JSON.stringify(body),
      signal,
    });

  /** The whole response, errors included. */
  async function request(query: string, variables?: object, token = defaultToken): Promise<Untyped> {
    const response = await post("/graphql", { query, variables }, token, "application/json");
    return { status: response.status, ...((await response.json()) as object) };
  }

  /** The response's `data`. Throws on a top-level error. */
  async function query(source: string, variables?: object, token = defaultToken): Promise<Untyped> {
    const { data, errors } = await request(source, variables, token);
    if (errors) throw Object.assign(new Error(errors[0].message), { code: errors[0].extensions?.code });
    return data;
  }

  /** The payload of a mutation with one field. Throws on a user error too. */
  async function mutate(source: string, variables?: object, token = defaultToken): Promise<Untyped> {
    const [payload] = Object.values<Untyped>(await query(source, variables, token));
    if (payload.userErrors?.length > 0) throw new Error(JSON.stringify(payload.userErrors));
    return payload;
  }

  /** An array that fills with the values of the subscription's one field. Resolves once it has started. */
  async function subscribe(source: string, variables?: object, token = defaultToken) {
    const abort = new AbortController();
    const received = Object.defineProperties([] as Untyped, {
      errors: { value: [] },
      ended: { value: false, writable: true },
      close: { value: () => abort.abort() },
    }) as Untyped[] & { errors: Untyped[]; ended: boolean; close(): void };
    onCleanup(() => received.close());
    const body = { query: source, variables };
    const response = await post("/graphql/stream", body, token, "text/event-stream", abort.signal);
    if (!response.ok) throw new Error(`${response.status}: ${await response.text()}`);
    const end = () => {
      received.ended = true;
    };
    createInterface({ input: Readable.fromWeb(response.body as Untyped).on("error", end) })
      .on("error", end)
      .on("close", end)
      .on("line", (line) => {
        if (!line.startsWith("data: {")) return;
        const { data, errors } = JSON.parse(line.slice("data: ".length));
        if (errors) received.errors.push(...errors);
        else received.push(Object.values(data)[0]);
      });
    return received;
  }

  return { request, query, mutate, subscribe };
}
