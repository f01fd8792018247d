import { once } from "node:events";
import { request } from "node:http";
import { afterEach, beforeAll, expect, test, vi } from "vitest";
import WebSocket from "ws";
import { onCleanup } from "../support/cleanup.ts";
import { startService, type TestService } from "../support/service.ts";
import { until } from "../support/until.ts";
import { createToken, emit } from "./seed.ts";

const EVENTS = "subscription { events { message } }";

let service: TestService;
beforeAll(async () => {
  service = await startService({ role: "api", env: { FLEETMEDIC_MAX_SUBSCRIPTIONS: "1" } });
});
afterEach(() => void vi.restoreAllMocks());

/** The callbacks of the timers set for this long from now on, for the test to run in place of the wait. */
function timersOf(kind: "setTimeout" | "setInterval", ms: number) {
  const spy = vi.spyOn(globalThis, kind);
  return () => spy.mock.calls.filter(([, delay]) => delay === ms).map(([callback]) => callback);
}

test("an SSE client that reads nothing for a minute is cut off, and its place is freed", async () => {
  const token = await createToken(service, "stalled", "VIEWER");
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  const sent = request(`${service.url}/graphql/stream`, { method: "POST", headers }).end(
    JSON.stringify({ query: EVENTS }),
  );
  onCleanup(() => sent.destroy());
  const [response] = await once(sent, "response");
  response.on("error", () => {});
  const cutOffs = timersOf("setTimeout", 60_000);
  await emit(
    service,
    Array.from({ length: 100 }, () => ({ message: "x".repeat(200_000) })),
  );
  await until("the stream is blocked", () => cutOffs().length > 0);
  await expect(service.subscribe(EVENTS, {}, token)).rejects.toThrow("429");

  await until("its place is free", () => {
    cutOffs().at(-1)!();
    return service.subscribe(EVENTS, {}, token);
  });
  await new Promise((closed) => response.resume().on("close", closed));
  expect(response.complete).toBe(false);
});

test("a WebSocket that leaves a ping unanswered is cut off at the next, and one that answers is not", async () => {
  const pingers = timersOf("setInterval", 30_000);
  const headers = { authorization: `Bearer ${service.token}` };
  const socket = new WebSocket(`${service.url.replace("http", "ws")}/graphql`, "graphql-transport-ws", {
    headers,
    autoPong: false,
  });
  onCleanup(() => socket.terminate());
  await once(socket, "open");
  const ping = await until("the socket is served", () => pingers().at(-1));

  ping();
  await once(socket, "ping");
  socket.pong();
  // Its answer shows that the pong before it has arrived.
  socket.send(JSON.stringify({ type: "connection_init" }));
  await once(socket, "message");
  ping();
  await once(socket, "ping");
  ping();
  expect((await once(socket, "close"))[0]).toBe(1006);
});
