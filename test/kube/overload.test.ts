import type { ServerResponse } from "node:http";
import { describe, expect, test } from "vitest";
import { listAll, type RawObject, type ListSource } from "../../src/kube/list.ts";
import { Reflector, type ReflectorEvent } from "../../src/kube/reflector.ts";
import { conditions } from "../../src/providers/objects/fields.ts";
import { clientOf } from "../simulator/support.ts";
import { onCleanup } from "../support/cleanup.ts";
import { until } from "../support/until.ts";
import { reply, scriptedServer } from "./support.ts";

const source: ListSource<true> = { path: "/api/v1/nodes", maxItems: 100, parse: () => true };
const object = (name: string) => ({ metadata: { name, resourceVersion: "6" } });
const page = (names: string[], next?: string) => ({
  metadata: { resourceVersion: "5", continue: next },
  items: names.map(object),
});
const event = (type: string, value: object) => JSON.stringify({ type, object: value });
const throttle = (response: ServerResponse, code = 429) => reply(response, code, {}, { "retry-after": "1" });

/** The server answers each request with the next step, and keeps to the last. */
async function following(...steps: ((response: ServerResponse, index: number) => unknown)[]) {
  const queries: Record<string, string>[] = [];
  const server = await scriptedServer((_request, response, query) => {
    const index = queries.push(Object.fromEntries(query)) - 1;
    steps[Math.min(index, steps.length - 1)]!(response, index);
  });
  const client = clientOf(server.kubeconfig());
  function reflect(timing = {}, from: ListSource<unknown> = source) {
    const events: ReflectorEvent<unknown>[] = [];
    const reflector = new Reflector(client, from, (heard) => events.push(heard), { graceMs: 200, ...timing });
    onCleanup(() => reflector.stop());
    return events;
  }
  return { client, queries, reflect };
}
const listing = (names: string[], next?: string) => (response: ServerResponse) =>
  reply(response, 200, page(names, next));

describe("a server that asks for a wait", () => {
  test.each([429, 503])("with %i is sent the write again, no sooner", async (code) => {
    const { client, queries } = await following((response) => throttle(response, code), listing([]));
    const begunAt = performance.now();
    await client.patch("/a", "merge", {});
    expect(performance.now() - begunAt).toBeGreaterThan(990);
    expect(queries).toHaveLength(2);
  });

  test("is not sent a write that is cancelled meanwhile, nor one that it merely failed", async () => {
    const { client, queries } = await following(
      (response) => reply(response, 503, {}),
      (response) => reply(response, 429, {}, { "retry-after": "19" }),
    );
    await expect(client.create("/a", {})).rejects.toMatchObject({ kind: "server" });
    const cancelling = new AbortController();
    const write = client.create("/a", {}, { signal: cancelling.signal });
    await until("it is refused", () => queries.length === 2);
    cancelling.abort();
    await expect(write).rejects.toMatchObject({ kind: "aborted" });
    expect(queries).toHaveLength(2);
  });

  test("in the middle of a list is asked for the same page", async () => {
    const { client, queries } = await following(listing(["a"], "more"), (r) => throttle(r), listing(["b"]));
    expect([...(await listAll(client, source)).items.keys()]).toEqual(["a", "b"]);
    expect(queries.map((query) => query.continue)).toEqual([undefined, "more", "more"]);
  });

  const status = { kind: "Status", code: 429, details: { retryAfterSeconds: 1 } };
  test.each([
    ["as its status", (response: ServerResponse) => throttle(response)],
    ["as an event", (response: ServerResponse) => response.end(event("ERROR", status))],
  ])("for a watch, %s, costs neither the view nor a list", async (_, refuse) => {
    const { queries, reflect } = await following(
      listing([]),
      (response) => response.end(event("ADDED", object("a"))),
      refuse,
      (response) => response.write(event("ADDED", object("b"))),
    );
    const events = reflect();
    await until("the next event arrives", () => events.length >= 3);
    expect(events.map(({ kind }) => kind)).toEqual(["synced", "changed", "changed"]);
    expect(queries.map((query) => query.resourceVersion)).toEqual([undefined, "5", "6", "6"]);
  });

  test("again and again does not keep the view current", async () => {
    const opening = (response: ServerResponse) => response.end(event("ADDED", object("a")));
    const { reflect } = await following(listing([]), opening, (response) => throttle(response));
    const events = reflect({ staleMs: 1500 });
    expect(await until("it is lost", () => events.find(({ kind }) => kind === "lost"))).toBeDefined();
  });
});

describe("limits", () => {
  const names = (prefix: unknown, length: number) => Array.from({ length }, (_, n) => `${String(prefix)}-${n}`);

  test.each([0, 40])("a list of endless pages of %i objects ends", async (size) => {
    const { client, queries } = await following((response, n) => reply(response, 200, page(names(n, size), `p${n}`)));
    await expect(listAll(client, source)).rejects.toThrow("/api/v1/nodes goes on past the limit of 100 objects");
    expect(queries.length).toBeLessThanOrEqual(5);
  });

  test("a list at the limit is read, and a watch that adds to it loses the view", async () => {
    const { reflect } = await following(listing(names("a", 100)), (r) => r.write(event("ADDED", object("b"))));
    const events = reflect();
    await until("it is lost", () => events.length === 3);
    expect(events).toMatchObject([{ kind: "synced" }, { kind: "changed" }, { error: { kind: "tooLarge" } }]);
  });

  const bulky = { ...source, maxKeptBytes: 2 ** 20, parse: ({ metadata }: RawObject) => metadata.name.repeat(100_000) };

  test("a list of few but bulky objects ends", async () => {
    const { client, queries } = await following((response, n) => reply(response, 200, page(names(n, 2), `p${n}`)));
    await expect(listAll(client, bulky)).rejects.toThrow("goes on past the limit of 1 MiB");
    expect(queries).toHaveLength(2);
  });

  test("a watch may replace bulky objects, but loses the view once it adds too many", async () => {
    const changes = [event("DELETED", object("a-0")), event("ADDED", object("b-0")), event("ADDED", object("b-1"))];
    const { reflect } = await following(listing(names("a", 3)), (r) => r.write(changes.join("")));
    const events = reflect({}, bulky);
    await until("it is lost", () => events.length === 5);
    expect(events.slice(3)).toMatchObject([{ key: "b-1" }, { error: { kind: "tooLarge" } }]);
  });

  test("a page of over 64 MiB is asked for again in smaller pages, and no further", async () => {
    const huge = (response: ServerResponse) => response.end(Buffer.alloc(65 * 2 ** 20, " "));
    const once = await following(huge, listing(["a"]));
    expect((await listAll(once.client, source)).items.size).toBe(1);
    expect(once.queries.map(({ limit }) => limit)).toEqual(["250", "25"]);
    await expect(listAll((await following(huge)).client, source)).rejects.toThrow("over 64 MiB");
  });

  test("a condition's message is kept up to 4,096 characters, and never ends in half a character", () => {
    const kept = (message: string) => conditions.parse([{ type: "Ready", status: "False", message }])[0]!.message;
    expect(kept("x".repeat(4096))).toBe("x".repeat(4096));
    expect(kept("x".repeat(1_000_000))).toBe(`${"x".repeat(4095)}…`);
    expect(kept("😀".repeat(500_000))).not.toMatch(/\p{Surrogate}/u);
  });
});
