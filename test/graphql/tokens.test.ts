import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from "jose";
import { beforeAll, describe, expect, test } from "vitest";
import { onCleanup } from "../support/cleanup.ts";
import { startService, type TestService } from "../support/service.ts";
import { until } from "../support/until.ts";
import { act, createToken, emit, seedCluster } from "./seed.ts";
import { listen, post, send, socketClient } from "./transports.ts";

const VIEWER = "{ viewer { name role fleetRole } }";
const EVENTS = "subscription ($after: String) { events(after: $after) { cursor } }";

async function startIssuer() {
  const { publicKey, privateKey } = await generateKeyPair("ES256");
  const keys = [{ ...(await exportJWK(publicKey)), kid: "one" }];
  const issuer = { url: "", privateKey, up: true };
  const server = createServer((request, response) => {
    response.writeHead(issuer.up ? 200 : 500, { "content-type": "application/json" });
    response.end(
      JSON.stringify(request.url === "/keys" ? { keys } : { issuer: issuer.url, jwks_uri: `${issuer.url}/keys` }),
    );
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  onCleanup(() => server.close().closeAllConnections());
  issuer.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return issuer;
}

let issuer: Awaited<ReturnType<typeof startIssuer>>;
let service: TestService;
const oidcSettings = (grants: object[]) => ({
  FLEETMEDIC_OIDC_ISSUER: issuer.url,
  FLEETMEDIC_OIDC_AUDIENCE: "fleetmedic",
  FLEETMEDIC_OIDC_GRANTS: JSON.stringify(grants),
});

beforeAll(async () => {
  issuer = await startIssuer();
  const grants = [
    { group: "everyone", role: "viewer" },
    { group: "dev-team", role: "operator", clusterSelector: "env=dev" },
  ];
  service = await startService({ role: "api", env: oidcSettings(grants) });
  await seedCluster(service, { name: "prod", labels: { env: "prod" } });
  await seedCluster(service, { name: "dev", labels: { env: "dev" } });
});

describe("without valid credentials", () => {
  test.each([null, "wrong", "fleetmedic_wrong", "a.b.c"])("%j gets 401 on every GraphQL route", async (token) => {
    for (const path of ["/graphql", "/graphql/stream"]) {
      const response = await post(service.url + path, token, { query: VIEWER });
      expect([response.status, response.headers.get("www-authenticate")]).toEqual([401, 'Bearer realm="fleetmedic"']);
    }
    const socket = listen(socketClient(service.url, token ? { authorization: `Bearer ${token}` } : {}), VIEWER);
    expect((await until("the upgrade fails", () => socket.failure)).message).toContain("401");
  });

  test("a browser's socket opens, but serves only once its first message has a good token", async () => {
    const browser = (connectionParams: object) =>
      listen(socketClient(service.url, { origin: service.url }, { connectionParams }), VIEWER);
    const [none, wrong, right] = [
      browser({}),
      browser({ authorization: "Bearer wrong" }),
      browser({ authorization: `Bearer ${service.token}` }),
    ];
    await until("all have ended", () => none.failure && wrong.failure && right.completed);
    expect([none.failure.code, wrong.failure.code, ...none.results, ...wrong.results]).toEqual([4403, 4403]);
    expect(right.results).toEqual([{ data: { viewer: { name: "admin", role: "ADMIN", fleetRole: "ADMIN" } } }]);
  });
});

describe("a named token", () => {
  test("is stored only as a hash, and shows when it was used", async () => {
    const token = await createToken(service, "ci", "OPERATOR", {
      clusterSelector: "env=dev",
      reason: "for the pipeline",
    });
    expect((await service.query(VIEWER, {}, token)).viewer).toEqual({
      name: "token:ci",
      role: "OPERATOR",
      fleetRole: null,
    });
    const { accessTokens, auditLog } =
      await service.query(`{ accessTokens { nodes { name clusterSelector active lastUsedAt } }
      auditLog(filter: { subject: "token/ci" }) { nodes { actor action reason } } }`);
    expect(accessTokens.nodes).toEqual([
      { name: "ci", clusterSelector: "env=dev", active: true, lastUsedAt: expect.any(String) },
    ]);
    expect(auditLog.nodes).toEqual([{ actor: "admin", action: "tokenCreate", reason: "for the pipeline" }]);
    const stored = await service.backend.database.$queryRaw`
      SELECT t::text FROM access_tokens t UNION ALL SELECT a::text FROM audit_entries a UNION ALL SELECT k::text FROM idempotency_keys k`;
    expect(JSON.stringify(stored)).not.toContain(token.slice(-20));
  });

  test.each([
    [{ name: "ci" }, "ALREADY_EXISTS", "name"],
    [{ name: "Not A Name" }, "INVALID", "name"],
    [{ name: "x", durationSeconds: 0 }, "INVALID", "durationSeconds"],
    [{ name: "x", clusterSelector: {} }, "INVALID", "clusterSelector"],
  ])("is not made from %j", async (input, code, field) => {
    const payload = await act(service, "tokenCreate", "TokenCreateInput", { role: "VIEWER", ...input }, "secret");
    expect(payload).toMatchObject({ secret: null, userErrors: [{ code, field }] });
  });

  async function openStreams(on: TestService, token: string) {
    const after = (await on.query("{ eventCursor }")).eventCursor;
    const stream = await on.subscribe(EVENTS, { after }, token);
    const socket = listen(socketClient(on.url, { authorization: `Bearer ${token}` }), EVENTS, { after });
    await emit(service, [{}]);
    await until("both are open", () => stream.length === 1 && socket.results.length === 1);
    return { stream, socket };
  }

  test("that is revoked loses its open subscriptions on every process, while another token keeps its own", async () => {
    const other = await startService({ role: "api", databaseUrl: service.databaseUrl });
    const token = await createToken(service, "leaver", "VIEWER");
    const [revoked, kept] = [
      await openStreams(other, token),
      await openStreams(other, await createToken(service, "stayer", "VIEWER")),
    ];
    await act(service, "tokenRevoke", "TokenRevokeInput", { name: "stayer", dryRun: true });
    const { accessToken } = await act(
      service,
      "tokenRevoke",
      "TokenRevokeInput",
      { name: "leaver" },
      "accessToken { active }",
    );
    expect(accessToken.active).toBe(false);
    expect(await other.request(VIEWER, {}, token)).toMatchObject({
      status: 401,
      errors: [{ message: "The token was revoked." }],
    });

    await until("its subscriptions end", () => revoked.stream.ended && revoked.socket.failure);
    expect(revoked.stream.errors).toMatchObject([{ extensions: { code: "UNAUTHENTICATED" } }]);
    expect(revoked.socket.failure).toMatchObject({ code: 4403, reason: "The token was revoked." });
    await emit(service, [{}]);
    await until("the other token's go on", () => kept.stream.length === 2 && kept.socket.results.length === 2);
  });

  test("that expires is refused, loses its subscriptions, and gives up its name", async () => {
    const token = await createToken(service, "brief", "VIEWER", { durationSeconds: 3600 });
    const { stream, socket } = await openStreams(service, token);
    const { backend } = service;
    const clock = backend.now;
    backend.now = () => clock() + 3601_000;
    await until("its subscriptions end", () => stream.ended && socket.failure).finally(() => (backend.now = clock));
    expect(socket.failure.reason).toBe("The token has expired.");

    await backend.database.accessToken.updateMany({ where: { name: "brief" }, data: { expiresAt: new Date(0) } });
    expect(await service.request(VIEWER, {}, token)).toMatchObject({
      status: 401,
      errors: [{ message: "The token has expired." }],
    });
    expect(await createToken(service, "brief", "VIEWER")).not.toBe(token);
  });
});

describe("an OIDC token", () => {
  const claimsWith = (claims: object) => ({
    iss: issuer.url,
    aud: "fleetmedic",
    sub: "user-1",
    exp: Date.now() / 1000 + 600,
    groups: ["everyone"],
    ...claims,
  });
  const sign = (claims: object = {}, key: Parameters<SignJWT["sign"]>[0] = issuer.privateKey, alg = "ES256") =>
    new SignJWT(claimsWith(claims)).setProtectedHeader({ alg, kid: "one" }).sign(key);

  test("has each role of its groups, where that group has it", async () => {
    const token = await sign({ groups: ["everyone", "dev-team", "unmapped"] });
    const { data } = await send(
      "WebSocket",
      service.url,
      token,
      "{ viewer { name role fleetRole } clusters(orderBy: NAME) { nodes { id viewerRole } } }",
    );
    expect(data.viewer).toEqual({ name: "oidc:user-1", role: "OPERATOR", fleetRole: "VIEWER" });
    const [dev, prod] = data.clusters.nodes;
    expect([dev.viewerRole, prod.viewerRole]).toEqual(["OPERATOR", "VIEWER"]);

    const hold = (place: object) =>
      act(
        service,
        "holdPlace",
        "HoldPlaceInput",
        { ...place, reason: "r", durationSeconds: 60 },
        "hold { actor }",
        token,
      );
    expect(await hold({ clusterId: dev.id })).toEqual({ hold: { actor: "oidc:user-1" }, userErrors: [] });
    await expect(hold({ clusterId: prod.id })).rejects.toMatchObject({ code: "FORBIDDEN" });
    await expect(hold({ fleet: true })).rejects.toMatchObject({ code: "FORBIDDEN" });
  });

  test.each([
    ["another issuer", () => sign({ iss: "https://other.invalid" })],
    ["another audience", () => sign({ aud: "other" })],
    ["a past expiry", () => sign({ exp: Date.now() / 1000 - 600 })],
    ["no expiry", () => sign({ exp: undefined })],
    ["a start in the future", () => sign({ nbf: Date.now() / 1000 + 500 })],
    ["no subject", () => sign({ sub: undefined })],
    ["another key", async () => sign({}, (await generateKeyPair("ES256")).privateKey)],
    ["a shared secret", () => sign({}, new Uint8Array(32), "HS256")],
    ["no signature", async () => new UnsecuredJWT(claimsWith({})).encode()],
  ])("with %s gets 401", async (_, make) => {
    expect((await service.request(VIEWER, {}, await make())).status).toBe(401);
  });

  test("in no mapped group cannot even read the schema", async () => {
    expect(
      (await service.request("{ __schema { description } }", {}, await sign({ groups: "strangers" }))).status,
    ).toBe(403);
  });

  test("gets 503 while the issuer is down, and works once it is back", async () => {
    issuer.up = false;
    const late = await startService({
      role: "api",
      env: oidcSettings([{ group: "everyone", role: "viewer" }]),
    });
    expect((await late.request(VIEWER, {}, await sign())).status).toBe(503);
    issuer.up = true;
    await until("it is accepted", async () => late.query(VIEWER, {}, await sign()));
  });

  test("is never accepted under a grant whose selector cannot be read: start-up stops", async () => {
    const env = oidcSettings([{ group: "dev-team", role: "admin", clusterSelector: "env in (" }]);
    await expect(startService({ role: "api", databaseUrl: service.databaseUrl, env })).rejects.toThrow(
      "clusterSelector of group dev-team",
    );
  });
});
