import { getEventListeners, once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { KubeClient } from "../../src/kube/client.ts";
import { parseKubeconfig } from "../../src/kube/kubeconfig.ts";
import { loopbackCertificate } from "../../src/simulator/certificate.ts";
import { clientOf } from "../simulator/support.ts";
import { onCleanup, temporaryFolder } from "../support/cleanup.ts";
import { until } from "../support/until.ts";
import { base64, certificate, kubeconfig, reply, scriptedServer } from "./support.ts";

const ok = () => scriptedServer((_request, response) => reply(response, 200, { ok: true }));
const resetting = () => scriptedServer((request) => request.socket.destroy());

test("requests share a connection, refusals included, under the server's path prefix", async () => {
  const server = await scriptedServer((request, response) => reply(response, request.method === "GET" ? 200 : 409, {}));
  const client = clientOf(kubeconfig({ server: `${server.url}/k8s/one/` }));
  await client.get("/api", { query: { labelSelector: "a=b,c", absent: undefined } });
  await expect(client.patch("/api", "merge", { é: 1 })).rejects.toMatchObject({ kind: "conflict" });
  await client.get("/api");
  expect(server.seen.connections).toBe(1);
  expect(server.seen.requests[0]).toMatchObject({ url: "/k8s/one/api?labelSelector=a%3Db%2Cc" });
  client.close();
  await until("the connection is closed", () => server.seen.open === 0);
  await expect(client.get("/api")).rejects.toMatchObject({ kind: "aborted" });
});

test.each([
  [401, "credentials", false],
  [403, "permission", false],
  [404, "notFound", false],
  [409, "conflict", false],
  [410, "expired", false],
  [422, "invalid", false],
  [429, "throttled", true],
  [503, "server", true],
])("HTTP %i is %s", async (status, kind, retryable) => {
  const body = { kind: "Status", reason: "Why", message: "because" };
  const server = await scriptedServer((_request, response) => reply(response, status, body, { "retry-after": "70" }));
  const error = { kind, status, retryable, reason: "Why", retryAfterMs: 70_000 };
  await expect(clientOf(server.kubeconfig()).get("/")).rejects.toMatchObject(error);
  expect(server.seen.requests).toHaveLength(1);
});

test("a page that is not Kubernetes' own is never quoted, and its 404 is no deletion", async () => {
  const server = await scriptedServer((request, response) =>
    reply(response, Number(request.url!.slice(1)), `<p>${request.headers.authorization}</p>`),
  );
  const client = clientOf(server.kubeconfig());
  await expect(client.get("/502")).rejects.toThrow(/^the server answered HTTP 502$/);
  await expect(client.get("/200")).rejects.toThrow(/^the answer is not JSON[^<]*$/);
  await expect(client.find("/404")).rejects.toMatchObject({ kind: "protocol" });
});

test.each([
  ["a gateway that has lost its cluster", { name: "c-x7k2", kind: "clusters" }],
  ["a server that does not know the resource", {}],
])("the NotFound of %s is no deletion", async (_, details) => {
  const status = { kind: "Status", reason: "NotFound", code: 404 };
  const server = await scriptedServer((request, response) =>
    reply(response, 404, { ...status, details: request.url!.endsWith("gone") ? { name: "a:gone" } : details }),
  );
  const client = clientOf(server.kubeconfig());
  await expect(client.find("/api/v1/nodes/healthy")).rejects.toMatchObject({ kind: "protocol" });
  await expect(client.deleteIfPresent("/api/v1/nodes/healthy", {})).rejects.toMatchObject({ kind: "protocol" });
  expect(await client.find("/api/v1/nodes/a%3Agone")).toBeNull();
  expect(await client.deleteIfPresent("/api/v1/nodes/a%3Agone", {})).toBe(false);
});

test("a redirect is not followed", async () => {
  const target = await ok();
  const server = await scriptedServer((_request, response) => reply(response, 307, "", { location: target.url }));
  await expect(clientOf(server.kubeconfig()).get("/")).rejects.toMatchObject({ kind: "address", retryable: false });
  expect(target.seen.connections).toBe(0);
});

test("a wrong authority, a wrong name and a server without TLS are told apart", async () => {
  const server = await ok();
  const get = (cluster: object) => clientOf(kubeconfig({ server: server.url, ...cluster })).get("/");
  const otherAuthority = { "certificate-authority-data": base64(loopbackCertificate().cert) };
  await expect(get(otherAuthority)).rejects.toMatchObject({ kind: "certificate" });
  await expect(get({ "tls-server-name": "other.test" })).rejects.toMatchObject({ kind: "certificate" });
  expect(server.seen.requests).toEqual([]);
  expect(await get({ ...otherAuthority, "insecure-skip-tls-verify": true })).toEqual({ ok: true });

  const plain = createServer();
  await once(plain.listen(0, "127.0.0.1"), "listening");
  onCleanup(() => plain.close());
  const url = `https://127.0.0.1:${(plain.address() as AddressInfo).port}`;
  await expect(get({ server: url })).rejects.toThrow("does not speak TLS");
});

test("a client certificate is presented, and one that does not fit its key is a kubeconfig error", async () => {
  const options = { requestCert: true, ca: certificate.cert };
  const server = await scriptedServer((_request, response) => reply(response, 200, {}), options);
  const user = (key: string) => ({
    "client-certificate-data": base64(certificate.cert),
    "client-key-data": base64(key),
  });
  expect(await clientOf(server.kubeconfig(user(certificate.key))).get("/")).toEqual({});
  await expect(clientOf(server.kubeconfig({})).get("/")).rejects.toMatchObject({ kind: "credentials" });
  const misfit = clientOf(server.kubeconfig(user(loopbackCertificate().key)));
  await expect(misfit.get("/")).rejects.toMatchObject({ kind: "kubeconfig" });
});

test("silence, a dripping answer, a cut answer and an abort each end a request", async () => {
  const server = await scriptedServer((request, response) => {
    if (request.url === "/cut") response.write("{", () => request.socket.destroy());
    if (request.url !== "/drip") return;
    const timer = setInterval(() => response.write(" "), 5);
    response.on("close", () => clearInterval(timer));
  });
  const client = clientOf(server.kubeconfig());
  await expect(client.get("/silent", { timeoutMs: 100 })).rejects.toMatchObject({ kind: "timeout" });
  await expect(client.get("/drip", { timeoutMs: 100 })).rejects.toMatchObject({ kind: "timeout" });
  await expect(client.get("/cut")).rejects.toMatchObject({ kind: "address" });
  await expect(client.get("/silent", { signal: AbortSignal.timeout(50) })).rejects.toMatchObject({ kind: "aborted" });
  await expect(client.create("/late", {}, { signal: AbortSignal.abort() })).rejects.toMatchObject({ kind: "aborted" });
  await until("no connection is left", () => server.seen.open === 0);
  expect(server.seen.requests.map(({ url }) => url)).not.toContain("/late");
});

test("many requests may share a signal, and leave nothing on it", async () => {
  const client = clientOf((await ok()).kubeconfig());
  const warned = vi.spyOn(process, "emitWarning");
  const { signal } = new AbortController();
  await Promise.all(Array.from({ length: 40 }, () => client.get("/", { signal })));
  expect(warned).not.toHaveBeenCalled();
  expect(getEventListeners(signal, "abort")).toEqual([]);
});

test("when a kept-alive connection dies under it, a read is sent again and a write is not", async () => {
  const used = new Set();
  const server = await scriptedServer(({ socket }, response) =>
    used.has(socket) ? socket.destroy() : used.add(socket) && reply(response, 200, {}),
  );
  const client = clientOf(server.kubeconfig());
  await client.get("/");
  await client.get("/");
  await expect(client.create("/", {})).rejects.toMatchObject({ kind: "address" });
  expect(server.seen.requests.map(({ method }) => method)).toEqual(["GET", "GET", "GET", "POST"]);
});

describe("reloading credentials", () => {
  test("a 401 reloads once for all requests, and they are sent again on the same connections", async () => {
    let token = "old";
    const server = await scriptedServer((request, response) =>
      reply(response, request.headers.authorization === `Bearer ${token}` ? 200 : 401, {}),
    );
    const load = vi.fn(() => server.kubeconfig({ token }));
    const client = clientOf(load);
    await client.get("/");
    token = "new";
    await Promise.all([client.get("/"), client.create("/", {}), client.get("/")]);
    expect(load).toHaveBeenCalledTimes(2);
    expect(server.seen.connections).toBeLessThanOrEqual(3);
  });

  test("a server that moved is found again, but a write that got no answer is not repeated", async () => {
    const [dead, alive] = await Promise.all([resetting(), ok()]);
    const moving = () => clientOf(vi.fn(() => alive.kubeconfig()).mockReturnValueOnce(dead.kubeconfig()));
    await expect(moving().create("/", {})).rejects.toMatchObject({ kind: "address" });
    expect(await moving().get("/")).toEqual({ ok: true });
    expect(alive.seen.requests.map(({ method }) => method)).toEqual(["GET"]);
  });

  test("a failed reload leaves the first error, and a failed first load is tried again", async () => {
    const server = await scriptedServer((_request, response) => reply(response, 401, {}));
    const client = clientOf(
      vi
        .fn(() => "broken")
        .mockReturnValueOnce("broken")
        .mockReturnValueOnce(server.kubeconfig()),
    );
    await expect(client.get("/")).rejects.toMatchObject({ kind: "kubeconfig" });
    await expect(client.get("/")).rejects.toMatchObject({ kind: "credentials" });
  });

  test("connections of a replaced identity are closed", async () => {
    const [first, second] = await Promise.all([ok(), ok()]);
    const client = clientOf(vi.fn(() => second.kubeconfig()).mockReturnValueOnce(first.kubeconfig()));
    await client.get("/");
    expect([await client.refresh(), await client.refresh()]).toEqual([true, false]);
    await until("the old connection is closed", () => first.seen.open === 0);
  });
});

describe("credential commands", () => {
  async function withCommand(source: string, command = process.execPath) {
    const folder = temporaryFolder();
    const log = join(folder, "runs");
    const prelude = `const fs = require("node:fs"); fs.appendFileSync(${JSON.stringify(log)}, JSON.stringify(process.env) + "\\n");`;
    writeFileSync(join(folder, "plugin.cjs"), prelude + source);
    const server = await ok();
    const exec = { command, args: [join(folder, "plugin.cjs")], env: [{ name: "AWS_PROFILE", value: "ops" }] };
    const client = new KubeClient(() => parseKubeconfig(server.kubeconfig({ exec }), [command]));
    onCleanup(() => client.close());
    const runs = () =>
      readFileSync(log, "utf8")
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line));
    return { server, client, runs };
  }
  const printing = (status: object) => `console.log(${JSON.stringify(JSON.stringify({ status }))})`;

  test("one runs once while its token lasts, and sees none of the service's secrets", async () => {
    vi.stubEnv("FLEETMEDIC_ENCRYPTION_KEY", "key");
    vi.stubEnv("DATABASE_URL", "url");
    const { server, client, runs } = await withCommand(
      printing({ token: "t", expirationTimestamp: "2999-01-01T00:00:00Z" }),
    );
    await Promise.all([client.get("/"), client.get("/")]);
    await client.get("/");
    vi.unstubAllEnvs();
    expect(server.seen.requests[0]?.headers.authorization).toBe("Bearer t");
    expect(runs()).toMatchObject([
      { AWS_PROFILE: "ops", KUBERNETES_EXEC_INFO: expect.stringContaining("ExecCredential") },
    ]);
    expect(Object.keys(runs()[0]).filter((name) => /FLEETMEDIC|DATABASE/.test(name))).toEqual([]);
  });

  test("one runs again once its token has expired", async () => {
    const { client, runs } = await withCommand(printing({ token: "t", expirationTimestamp: "2001-01-01T00:00:00Z" }));
    await client.get("/");
    await client.get("/");
    expect(runs()).toHaveLength(2);
  });

  test.each([
    ['console.error("s3cret"); process.exit(3)', /failed \(exit status 3\)$/],
    ['console.log("s3cret")', /did not print an ExecCredential$/],
    [printing({}), /neither a token nor a certificate/],
  ])("its failure is named and its output is not: %#", async (source, message) => {
    await expect((await withCommand(source)).client.get("/")).rejects.toThrow(message);
  });

  test("one that is missing says so", async () => {
    const { client } = await withCommand("", join(temporaryFolder(), "absent"));
    await expect(client.get("/")).rejects.toThrow("is not installed");
  });
});
