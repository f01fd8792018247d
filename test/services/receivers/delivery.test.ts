import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, it } from "vitest";
import { packagePath } from "../../../src/config/package-files.ts";
import { startPrivateRedis } from "../../support/redis.ts";
import { startService, type TestService } from "../../support/service.ts";
import { until } from "../../support/until.ts";
import { addScene, CREATE, firing, REDELIVER, resolved, startInbox, TEST, UPDATE } from "./support.ts";

let service: TestService;
beforeAll(async () => {
  service = await startService();
});

async function webhookScene(receiver: object = {}, on = service) {
  const inbox = await startInbox();
  const scene = await addScene(on, { url: `${inbox.url}/hook`, ...receiver });
  const received = (count: number) =>
    until(`${count} messages`, () => inbox.messages().length >= count && inbox.messages());
  const reaches = (state: string, count = 1) =>
    until(`${count} ${state}`, async () => (await scene.status([state])).deliveries.totalCount === count);
  return { ...scene, inbox, received, reaches };
}

describe("a webhook", () => {
  it("gets each event with its text untouched, signed so that the manual's example verifies it", async () => {
    const { emit, inbox, received, created, name } = await webhookScene({ authorization: "Bearer let-me-in" });
    const message = 'sda: "<b>read-only</b>"\r\nX-Evil: 1 ✓';
    await emit({ message, machine: { uid: "u1", name: "m1" } });
    await received(1);
    const { headers, raw } = inbox.requests[0]!;
    expect(JSON.parse(raw)).toMatchObject({
      id: headers["webhook-id"],
      type: "REMEDIATION_STARTED",
      message,
      cluster: { name },
      machine: { name: "m1" },
    });
    const [, example = ""] = /```js\n(.*?)```/s.exec(readFileSync(packagePath("docs/alerts.md"), "utf8")) ?? [];
    const { isGenuine } = await import(`data:text/javascript,${encodeURIComponent(example)}`);
    expect([raw, `${raw} `].map((body) => isGenuine(created.signingSecret, headers, body))).toEqual([true, false]);
    expect(headers.authorization).toBe("Bearer let-me-in");
  });

  it("gets only what its filter asks for, and by default only alerts", async () => {
    const alerts = await webhookScene();
    const chosen = await webhookScene({ filter: { types: ["VERDICT_CHANGED"], severities: ["WARNING"] } });
    for (const { emit } of [alerts, chosen]) {
      await emit(
        { type: "VERDICT_CHANGED", severity: "INFO", message: "info verdict" },
        { type: "BUDGET_TRIPPED", severity: "WARNING", message: "no cluster", clusterId: null },
        { type: "VERDICT_CHANGED", severity: "WARNING", message: "warning verdict" },
        { severity: "WARNING", message: "repair" },
      );
    }
    await alerts.emit({ message: "end" });
    await chosen.emit({ type: "VERDICT_CHANGED", severity: "WARNING", message: "end" });
    expect(await alerts.received(2)).toEqual(["repair", "end"]);
    expect(await chosen.received(2)).toEqual(["warning verdict", "end"]);
  });

  it("hears an alert resolve whatever its filter, but not one that it never heard of", async () => {
    const { emit, received, status, cluster } = await webhookScene({ filter: { severities: ["CRITICAL"] } });
    await emit(firing("mild", { severity: "WARNING" }), firing("grave"));
    await received(1);
    expect((await status()).firingCount).toBe(1);
    await service.backend.database.cluster.update({ where: { id: cluster.id }, data: { labels: {} } });
    await emit(resolved("mild"), resolved("grave"));
    expect(await received(2)).toEqual(["grave fires", "grave is over"]);
    expect((await status()).firingCount).toBe(0);
  });

  it("is told, when it is added, of the alerts that still fire", async () => {
    const { emit, name } = await webhookScene();
    await emit(firing("past"), { message: "passing" }, firing("present"), resolved("past"));
    const late = await webhookScene({ filter: { clusterSelector: `scene=${name}` } });
    await emit({ message: "end" });
    expect(await late.received(2)).toEqual(["present fires", "end"]);
  });
});

describe("a receiver that fails", () => {
  it("is retried with the same id, keeps the order, and holds up no other", async () => {
    const [failing, hanging, healthy] = [await webhookScene(), await webhookScene(), await webhookScene()];
    failing.inbox.answer = { status: 503 };
    hanging.inbox.answer = "hang";
    for (const { emit } of [failing, hanging, healthy]) await emit({ message: "one" }, { message: "two" });
    expect(await healthy.received(2)).toEqual(["one", "two"]);
    await failing.reaches("RETRYING");
    expect(await until("the cause shows", async () => (await failing.status()).problem)).toBe("It answered 503.");
    failing.inbox.answer = { status: 200 };
    expect(await failing.received(2)).toEqual(["one", "two"]);
    const ids = failing.inbox.requests.map(({ headers }) => headers["webhook-id"]);
    expect(new Set(ids.slice(0, -1)).size).toBe(1);
    await until("the cause is cleared", async () => (await failing.status()).problem === null);
  });

  it("is left alone for as long as it asks, and given up on after a day", async () => {
    const { emit, inbox, name, status, reaches, received } = await webhookScene();
    inbox.answer = { status: 429, headers: { "retry-after": "3000" } };
    await emit({ message: "one" }, { message: "two" });
    const retryAt = await until("it backs off", async () => (await status()).retryAt);
    expect(Date.parse(retryAt)).toBeGreaterThan(Date.now() + 2_000_000);

    const where = { receiver: { name } };
    await service.backend.database.receiverDelivery.updateMany({
      where,
      data: { queuedAt: new Date(Date.now() - 25 * 3_600_000) },
    });
    await service.mutate(UPDATE, { input: { name } });
    await reaches("FAILED", 2);
    inbox.answer = { status: 200 };
    expect((await service.mutate(REDELIVER, { input: { name } })).queuedCount).toBe(2);
    expect(await received(2)).toEqual(["one", "two"]);
  });

  it("lists a rejection, and its redelivery leaves no resolved alert firing", async () => {
    const { emit, inbox, name, status, reaches, received } = await webhookScene();
    inbox.answer = { status: 403, body: "invalid_token" };
    await emit(firing("zone"));
    await reaches("FAILED");
    const { receiverDeliveries } = await service.query(
      "{ receiverDeliveries(states: [FAILED]) { nodes { problem attempts receiver { name } } } }",
    );
    expect(receiverDeliveries.nodes).toContainEqual({
      problem: "It answered 403 (invalid_token).",
      attempts: 1,
      receiver: { name },
    });
    inbox.answer = { status: 200 };
    await emit({ message: "unrelated" }, resolved("zone"));
    await reaches("DELIVERED", 2);
    const [{ id }] = (await status(["FAILED"])).deliveries.nodes;
    await service.mutate(REDELIVER, { input: { name, deliveryIds: [id] } });
    expect(await received(4)).toEqual(["unrelated", "zone is over", "zone fires", "zone is over"]);

    const other = await webhookScene();
    await expect(service.mutate(REDELIVER, { input: { name: other.name, deliveryIds: [id] } })).rejects.toThrow(
      "NOT_FOUND",
    );
  });

  it("is not followed through a redirect", async () => {
    const elsewhere = await startInbox();
    const { emit, inbox, status, reaches } = await webhookScene();
    inbox.answer = { status: 307, headers: { location: elsewhere.url } };
    await emit({ message: "one" });
    await reaches("FAILED");
    expect((await status()).deliveries.nodes[0].problem).toContain("redirects are not followed");
    expect(elsewhere.requests).toEqual([]);
  });
});

describe("delivery", () => {
  it("loses nothing when a worker stops in mid-request and Redis is emptied", async () => {
    const redis = await startPrivateRedis();
    const env = { REDIS_URL: redis.url };
    const api = await startService({ role: "api", env });
    const startWorker = () => startService({ role: "worker", env, databaseUrl: api.databaseUrl });
    const first = await startWorker();
    const { emit, inbox, received } = await webhookScene({}, api);
    inbox.answer = "hang";
    await emit({ message: "0" });
    await until("a request is in flight", () => inbox.requests.length > 0);
    await first.stop();
    await redis.kill();
    const expected = Array.from({ length: 250 }, (_, index) => String(index));
    await emit(...expected.slice(1).map((message) => ({ message })));
    inbox.answer = { status: 200 };
    await redis.start();
    await Promise.all([startWorker(), startWorker()]);
    expect(await received(250)).toEqual(expected);
  });

  it("waits while a receiver is paused, but a test message does not", async () => {
    const { emit, name, reaches, received } = await webhookScene({ paused: true });
    await emit({ message: "kept" });
    await reaches("PENDING");
    expect(await service.mutate(TEST, { name })).toMatchObject({ delivered: true });
    await service.mutate(UPDATE, { input: { name, paused: false } });
    expect(await received(2)).toEqual([expect.stringContaining("A test of the receiver"), "kept"]);
  });
});

describe("managing receivers", () => {
  it("refuses bad input with every problem, and a taken name", async () => {
    const input = {
      name: "Bad Name",
      kind: "SLACK",
      url: "file:///etc/hosts",
      authorization: "a\r\nb",
      filter: { types: [] },
    };
    const { userErrors } = (await service.query(CREATE, { input })).receiverCreate;
    expect(userErrors.map(({ field }: { field: string }) => field)).toEqual([
      "name",
      "url",
      "authorization",
      "filter.types",
    ]);
    const { name, inbox } = await webhookScene();
    await expect(service.mutate(CREATE, { input: { name, kind: "SLACK", url: inbox.url } })).rejects.toThrow(
      "ALREADY_EXISTS",
    );
    await expect(service.mutate(UPDATE, { input: { name, expectedVersion: 9 } })).rejects.toThrow("VERSION_CONFLICT");
    await expect(service.mutate(TEST, { name: "absent" })).rejects.toThrow("NOT_FOUND");
  });

  it("stores secrets only encrypted, and takes no credentials along to another host", async () => {
    const [old, fresh] = [await startInbox(), await startInbox()];
    const { name, created } = await addScene(service, {
      url: `${old.url}/path-secret`,
      authorization: "Bearer header-secret",
    });
    expect(created.receiver.origin).toBe(old.url);
    const rotated = await service.mutate(UPDATE, { input: { name, rotateSigningSecret: true } });
    expect(rotated.signingSecret).not.toBe(created.signingSecret);
    const stored = await service.backend.database.$queryRaw`
      SELECT r::text FROM receivers r UNION ALL SELECT a::text FROM audit_entries a`;
    expect(JSON.stringify(stored)).toContain(`receiver/${name}`);
    expect(JSON.stringify(stored)).not.toMatch(/path-secret|header-secret|whsec_/);

    await service.mutate(TEST, { name });
    await service.mutate(UPDATE, { input: { name, url: fresh.url } });
    fresh.answer = { status: 500, body: "Bearer something" };
    expect(await service.mutate(TEST, { name })).toMatchObject({ delivered: false, problem: "It answered 500." });
    expect([old, fresh].map(({ requests }) => requests[0]?.headers.authorization)).toEqual([
      "Bearer header-secret",
      undefined,
    ]);
  });

  it("shows nothing to a token that is limited to some clusters, and lets no viewer send", async () => {
    const { name, created, emit, reaches, status } = await webhookScene();
    await emit({ message: "one" });
    await reaches("DELIVERED");
    const ids = [created.receiver.id, (await status()).deliveries.nodes[0].id];
    const create =
      "mutation ($input: TokenCreateInput!) { tokenCreate(input: $input) { secret userErrors { message } } }";
    const limited = await service.mutate(create, {
      input: { name: "limited", role: "ADMIN", clusterSelector: `scene=${name}` },
    });
    const viewer = await service.mutate(create, { input: { name: "viewer", role: "VIEWER" } });
    for (const id of ids) {
      const find = (token: string) => service.query("query ($id: ID!) { node(id: $id) { id } }", { id }, token);
      expect([await find(limited.secret), await find(viewer.secret)]).toEqual([{ node: null }, { node: { id } }]);
    }
    expect(await service.query("{ receivers { totalCount } }", {}, limited.secret)).toEqual({
      receivers: { totalCount: 0 },
    });
    await expect(service.query(TEST, { name }, viewer.secret)).rejects.toMatchObject({ code: "FORBIDDEN" });
  });

  it("works as the manual's examples say", async () => {
    const manual = readFileSync(packagePath("docs/alerts.md"), "utf8").replace(
      /url: "[^"]+"/,
      `url: "${(await startInbox()).url}"`,
    );
    const [create = "", failures = ""] = [...manual.matchAll(/```graphql\n(.*?)```/gs)].map(([, source]) => source);
    expect(await service.mutate(create)).toMatchObject({ userErrors: [] });
    expect(await service.query(failures)).toHaveProperty("receiverDeliveries.nodes");
  });

  it("deletes a receiver, but not in a dry run", async () => {
    const { name, created } = await webhookScene();
    const remove = "mutation ($input: ReceiverDeleteInput!) { receiverDelete(input: $input) { userErrors { code } } }";
    const find = async () => (await service.query("query ($id: ID!) { node(id: $id) { id } }", created.receiver)).node;
    await service.mutate(remove, { input: { name, dryRun: true } });
    expect(await find()).toEqual({ id: created.receiver.id });
    await service.mutate(remove, { input: { name } });
    expect(await find()).toBeNull();
  });
});
