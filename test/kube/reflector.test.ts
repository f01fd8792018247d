import type { ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import type { KubeClient } from "../../src/kube/client.ts";
import { listAll, type ListSource } from "../../src/kube/list.ts";
import { Reflector, type ReflectorEvent } from "../../src/kube/reflector.ts";
import type { Timing } from "../../src/kube/timing.ts";
import type { Fault } from "../../src/simulator/api/server.ts";
import { clientOf, simulator } from "../simulator/support.ts";
import { onCleanup } from "../support/cleanup.ts";
import type { Untyped } from "../support/client.ts";
import { managementServer } from "../support/kube.ts";
import { until } from "../support/until.ts";
import { reply, scriptedServer } from "./support.ts";

/** Keeps one label of each object, and chokes on the value "bad". */
const labels = (path = "/api/v1/nodes"): ListSource<string> => ({
  path,
  skip: ["managedFields", "images"],
  parse: (raw: Untyped) => {
    const value = raw.metadata.labels?.value ?? "";
    if (value === "bad") throw new Error("bad value");
    return value === "hidden" ? undefined : value;
  },
});

/** So that a slow machine never makes a view look lost. */
const PATIENT = { firstRetryMs: 10, longestRetryMs: 100, graceMs: 600_000 };

function reflect(client: KubeClient, timing: Partial<Timing> = {}, source = labels()) {
  const events: ReflectorEvent<string>[] = [];
  const reflector = new Reflector(client, source, (event) => events.push(event), { ...PATIENT, ...timing });
  onCleanup(() => reflector.stop());
  const reaches = (status: string) => until(`it is ${status}`, () => reflector.status === status);
  const shows = (key: string, value: string) => until(`${key} is ${value}`, () => reflector.items.get(key) === value);
  return { reflector, events, reaches, shows, kinds: () => events.map(({ kind }) => kind) };
}

async function onSimulator(timing: Partial<Timing> = {}) {
  const sim = await simulator();
  sim.addCluster({ name: "one", machines: 3 });
  const secret = (): Untyped => sim.get({ kind: "Secret", name: "one-kubeconfig" });
  const client = clientOf(() => Buffer.from(secret().data.value, "base64").toString());
  const label = (name: string, value: string) =>
    sim.patch({ kind: "Node", name, cluster: "one" }, { metadata: { labels: { value } } });
  const watched = reflect(client, timing);
  await watched.reaches("synced");
  return { sim, client, label, ...watched };
}

describe("on a real kube-apiserver", () => {
  test("it pages, follows changes across renewals, and relists after a 410", async () => {
    const server = await managementServer();
    const namespace = await server.createNamespace();
    // A custom resource, as the watch cache of a built-in one may reach back to version 1.
    const type = { apiVersion: "machine.sapcloud.io/v1alpha1", kind: "Machine" };
    const path = `/apis/${type.apiVersion}/namespaces/${namespace}/machines`;
    for (let batch = 0; batch < 13; batch++) {
      await Promise.all(
        Array.from({ length: 20 }, (_, i) => server.post(path, { ...type, metadata: { name: `s${batch * 20 + i}` } })),
      );
    }
    const client = clientOf(server.kubeconfig());
    const stream = client.stream.bind(client);
    let watches = 0;
    let rewind = false;
    client.stream = (path, receiver, options) => {
      watches++;
      const query = { ...options?.query, ...(rewind ? { resourceVersion: "1" } : {}) };
      rewind = false;
      return stream(path, receiver, { ...options, query });
    };
    const { reflector, reaches, shows, kinds } = reflect(client, { watchSeconds: 1 }, labels(path));
    await reaches("synced");
    expect(reflector.items.size).toBe(260);

    await until("the watch was renewed", () => watches > 1);
    await server.delete(`${path}/s0`);
    await server.patch(`${path}/s1`, { metadata: { labels: { value: "new" } } });
    await shows(`${namespace}/s1`, "new");
    expect(kinds()).toEqual(["synced", "deleted", "changed"]);

    rewind = true;
    await until("it has listed again", () => kinds().length === 4);
    expect(kinds().at(-1)).toBe("synced");
    expect(reflector.items.size).toBe(259);
    reflector.stop();
  });

  test("credentials that may list but not watch never look synced, and the missing verb is named", async () => {
    const server = await managementServer();
    const namespace = await server.createNamespace();
    const user = await server.createUser([{ apiGroups: [""], resources: ["secrets"], verbs: ["list"] }], namespace);
    const { events, reaches, reflector } = reflect(
      clientOf(user.kubeconfig),
      {},
      labels(`/api/v1/namespaces/${namespace}/secrets`),
    );
    await reaches("lost");
    reflector.stop();
    const error = { kind: "permission", message: expect.stringContaining('cannot watch resource "secrets"') };
    expect(events).toMatchObject([{ kind: "lost", error, lastContactAt: null }]);
  });
});

describe("objects", () => {
  test("a heartbeat gives no event, and an object that parse leaves out counts as deleted", async () => {
    const { sim, label, events, shows } = await onSimulator();
    sim.heartbeat("one", "one-m0");
    label("one-m1", "hidden");
    label("one-m2", "last");
    await shows("one-m2", "last");
    expect(events.slice(1)).toEqual([
      { kind: "deleted", key: "one-m1", previous: "" },
      { kind: "changed", key: "one-m2", value: "last", previous: "" },
    ]);
  });

  test("a malformed one is reported once, is not deleted, and does not stop its neighbours", async () => {
    const { sim, client, label, reflector, kinds, shows } = await onSimulator();
    label("one-m0", "bad");
    sim.heartbeat("one", "one-m0");
    label("one-m1", "fine");
    await shows("one-m1", "fine");
    expect(kinds()).toEqual(["synced", "malformed", "changed"]);
    const listed = await listAll(client, labels());
    for (const { items, malformed } of [reflector, listed]) {
      expect([...items.keys()]).toEqual(["one-m1", "one-m2"]);
      expect([...malformed]).toEqual([["one-m0", "bad value"]]);
    }
    label("one-m0", "mended");
    await shows("one-m0", "mended");
    expect(reflector.malformed.size).toBe(0);
  });
});

describe("faults", () => {
  test.each([
    ["reset", ["synced", "changed"]],
    ["halfLine", ["synced", "changed"]],
    ["expire", ["synced", "synced"]],
  ] as const)("after %s nothing is missed and the view is never lost", async (kind, expected) => {
    const { sim, label, shows, kinds } = await onSimulator();
    sim.inject("one", { kind });
    label("one-m0", "meanwhile");
    await shows("one-m0", "meanwhile");
    expect(kinds()).toEqual(expected);
  });

  test("a frozen connection is replaced", async () => {
    const { sim, label, shows, kinds } = await onSimulator({ watchSeconds: 1, silenceMs: 1500 });
    sim.inject("one", { kind: "freeze" });
    label("one-m0", "meanwhile");
    await shows("one-m0", "meanwhile");
    expect(kinds()).not.toContain("lost");
  });

  test("rotated credentials are picked up with no relist", async () => {
    const { sim, label, shows, kinds } = await onSimulator();
    sim.rotateCredentials("one");
    sim.inject("one", { kind: "reset" });
    label("one-m0", "meanwhile");
    await shows("one-m0", "meanwhile");
    expect(kinds()).toEqual(["synced", "changed"]);
  });

  test.each<[Fault, string]>([
    [{ kind: "down" }, "address"],
    [{ kind: "hang" }, "timeout"],
    [{ kind: "status", code: 401 }, "credentials"],
    [{ kind: "status", code: 429 }, "throttled"],
    [{ kind: "status", code: 500 }, "server"],
  ])("%o loses the view, which keeps its items and comes back whole", async (fault, kind) => {
    const timing = fault.kind === "hang" ? { watchSeconds: 1, silenceMs: 1500, staleMs: 2000 } : { graceMs: 200 };
    const { sim, label, reflector, events, reaches, kinds } = await onSimulator(timing);
    sim.inject("one", fault);
    sim.deleteNode("one", "one-m1");
    label("one-m0", "meanwhile");
    const lost = await until("it says why", () =>
      events.find((event) => event.kind === "lost" && event.error.kind === kind),
    );
    expect(lost).toMatchObject({ lastContactAt: reflector.lastContactAt });
    expect(reflector.items.size).toBe(3);
    sim.heal("one");
    await reaches("synced");
    expect(Object.fromEntries(reflector.items)).toEqual({ "one-m0": "meanwhile", "one-m2": "" });
    expect(new Set(kinds())).toEqual(new Set(["synced", "lost"]));
  });

  test("a healthy cluster syncs while more clusters hang than there are slots", async () => {
    const sim = await simulator();
    const hanging = sim.addClusters(80, { machines: 1 });
    sim.addCluster({ name: "healthy", machines: 1 });
    const start = (cluster: string) => reflect(clientOf(sim.kubeconfig({ cluster }), { timeoutMs: 600_000 }));
    for (const cluster of hanging) sim.inject(cluster, { kind: "hang" });
    const stuck = hanging.map(start);
    await start("healthy").reaches("synced");
    expect(stuck.flatMap(({ kinds }) => kinds())).toEqual([]);
  });

  test("stop closes the watch and silences the listener", async () => {
    const { sim, label, reflector, kinds } = await onSimulator();
    label("one-m0", "late");
    reflector.stop();
    await until("the watch is closed", () => sim.watched() === 0);
    expect(kinds()).toEqual(["synced"]);
  });
});

describe("the protocol", () => {
  const object = (name: string, resourceVersion = "1") => ({ metadata: { name, resourceVersion } });
  const page = (names: string[], next?: string) => ({
    metadata: { resourceVersion: "5", continue: next },
    items: names.map((name) => object(name)),
  });
  const line = (type: string, object: unknown) => `${JSON.stringify({ type, object })}\n`;

  async function scripted(
    list: (response: ServerResponse, query: URLSearchParams) => unknown,
    open: (response: ServerResponse) => unknown = (response) => response.flushHeaders(),
  ) {
    const watches: { response: ServerResponse; query: URLSearchParams }[] = [];
    const server = await scriptedServer((_request, response, query) => {
      if (!query.has("watch")) return list(response, query);
      open(response);
      return watches.push({ response, query });
    });
    const client = clientOf(server.kubeconfig());
    return { server, client, watch: (index: number) => until(`watch ${index} is open`, () => watches[index]) };
  }

  test("it resumes from a bookmark, on the same connection", async () => {
    const { client, watch, server } = await scripted((response) => reply(response, 200, page(["a"])));
    const { kinds } = reflect(client);
    const first = await watch(0);
    expect(Object.fromEntries(first.query)).toMatchObject({ resourceVersion: "5", allowWatchBookmarks: "true" });
    first.response.end(line("BOOKMARK", { metadata: { resourceVersion: "9" } }));
    expect((await watch(1)).query.get("resourceVersion")).toBe("9");
    expect([kinds(), server.seen.connections]).toEqual([["synced"], 1]);
  });

  test.each(["not json\n", line("MODIFIED", { metadata: {} }), line("NOVEL", object("a"))])(
    "after %j it lists again, and shows the old items until the last page is in",
    async (noise) => {
      let lists = 0;
      let lastPage: ServerResponse | undefined;
      const { client, watch } = await scripted((response, query) => {
        if (query.has("continue")) lastPage = response;
        else reply(response, 200, lists++ === 0 ? page(["a"]) : page(["b"], "more"));
      });
      const { reflector, shows, reaches } = reflect(client);
      await reaches("synced");
      (await watch(0)).response.write(noise);
      const held = await until("the last page is asked for", () => lastPage);
      expect([...reflector.items.keys()]).toEqual(["a"]);
      reply(held, 200, page(["c"]));
      await shows("c", "");
      expect([...reflector.items.keys()]).toEqual(["b", "c"]);
    },
  );

  /** The first list has "a", and every later one "b". */
  function changingList() {
    let lists = 0;
    return (response: ServerResponse) => reply(response, 200, page([lists++ === 0 ? "a" : "b"]));
  }

  test("a dead watch that a proxy keeps open with empty lines is replaced", async () => {
    const { client } = await scripted(changingList(), (response) => {
      const timer = setInterval(() => response.write("\n"), 20);
      response.on("close", () => clearInterval(timer));
    });
    const { shows, kinds } = reflect(client, { staleMs: 200 });
    await shows("b", "");
    expect(kinds().slice(0, 3)).toEqual(["synced", "lost", "synced"]);
  });

  test.each([
    ["an error", line("ERROR", { kind: "Status", code: 500 })],
    ["half an event", '{"type":"MODIFIED","obj'],
  ])("watches that all end in %s at the same version do not keep the view current", async (_, ending) => {
    const { client } = await scripted(changingList(), (response) => {
      response.flushHeaders();
      setTimeout(() => response.end(ending), 600);
    });
    const { shows, kinds } = reflect(client, { graceMs: 300 });
    await shows("b", "");
    expect(kinds().slice(0, 3)).toEqual(["synced", "lost", "synced"]);
  });

  test.each([
    ["are cut while quiet", (response: ServerResponse) => response.destroy()],
    [
      "get further before each error",
      (response: ServerResponse, index: number) =>
        response.end(line("BOOKMARK", object("", `${10 + index}`)) + line("ERROR", { kind: "Status", code: 500 })),
    ],
  ])("watches that %s do keep the view current", async (_, end) => {
    const { client, watch } = await scripted(changingList(), () => {});
    const { reflector, kinds } = reflect(client, { graceMs: 300 });
    for (let index = 0; index < 3; index++) {
      const { response } = await watch(index);
      await sleep(2);
      const openedAt = Date.now();
      response.flushHeaders();
      await until("it is seen to open", () => reflector.lastContactAt! >= openedAt);
      await sleep(600);
      end(response, index);
    }
    await watch(3);
    expect(kinds()).toEqual(["synced"]);
  });

  test("a quiet watch is sound even if a proxy holds its head back until it ends", async () => {
    const { client, watch } = await scripted(changingList(), (response) => setTimeout(() => response.end(), 600));
    const { kinds } = reflect(client, { watchSeconds: 1, graceMs: 0 });
    await watch(2);
    expect(kinds()).toEqual(["synced"]);
  });

  test("a watch that ends on time counts as contact", async () => {
    let heads = 0;
    const { client, watch } = await scripted(changingList(), (response) => heads++ === 0 && response.flushHeaders());
    const { reflector, reaches } = reflect(client);
    await reaches("synced");
    await sleep(600);
    const endedAt = Date.now();
    (await watch(0)).response.end();
    await watch(1);
    expect(reflector.lastContactAt).toBeGreaterThanOrEqual(endedAt);
  });

  test("it waits as long as a 429 asks, unless told to retry", async () => {
    let lists = 0;
    const { client } = await scripted((response) =>
      lists++ === 0 ? reply(response, 429, {}, { "retry-after": "300" }) : reply(response, 200, page([])),
    );
    const { reflector, reaches } = reflect(client, { graceMs: 200_000 });
    await reaches("lost");
    expect(lists).toBe(1);
    reflector.retryNow();
    await reaches("synced");
  });

  test("a list starts over when its pages expire", async () => {
    let lists = 0;
    const { client } = await scripted((response, query) => {
      if (query.has("continue")) reply(response, 410, {});
      else reply(response, 200, lists++ === 0 ? page(["old"], "more") : page(["new"]));
    });
    expect([...(await listAll(client, labels())).items.keys()]).toEqual(["new"]);
  });

  test.each([{}, [], { metadata: { resourceVersion: "1" } }, { metadata: {}, items: [] }, page(["a"], "same")])(
    "%j never passes for a list",
    async (body) => {
      const { client } = await scripted((response) => reply(response, 200, body));
      await expect(listAll(client, labels())).rejects.toMatchObject({ kind: "protocol" });
    },
  );
});
