import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import { type AddressInfo, connect, createServer as createTcpServer, type Socket } from "node:net";
import { afterEach, describe, expect, test, vi } from "vitest";
import { assertAllowedName, guardResolver } from "../../src/kube/address.ts";
import { routeTo, trustOptions } from "../../src/kube/dispatcher.ts";
import { proxyFromEnvironment } from "../../src/kube/proxy.ts";
import { requestJson } from "../../src/kube/request-once.ts";
import { freePort } from "../../src/app/local/ports.ts";
import { post } from "../../src/services/receivers/post.ts";
import { clientOf } from "../simulator/support.ts";
import { onCleanup } from "../support/cleanup.ts";
import { proxied, startTinyproxy, tinyproxy } from "../support/proxy.ts";
import { until } from "../support/until.ts";
import { base64, certificate, kubeconfig, reply, scriptedServer } from "./support.ts";

afterEach(() => void vi.unstubAllEnvs());

describe("choosing a proxy", () => {
  const chosen = (url: string, env: object) => proxyFromEnvironment(new URL(url), { ...env })?.href ?? null;

  test.each([
    ["", "https://api.a.test", false],
    ["*", "https://api.a.test", true],
    ["b.test, A.test", "https://api.a.test", true],
    ["a.test", "https://a.test", true],
    ["a.test", "https://data.test", false],
    [".a.test", "https://a.test", false],
    ["*.a.test", "https://api.a.test", true],
    ["a.test:6443", "https://a.test:6443", true],
    ["a.test:6443", "https://a.test", false],
    ["a.test:443", "https://a.test", true],
    ["192.0.2.0/25", "https://192.0.2.127:6443", true],
    ["192.0.2.0/25", "https://192.0.2.128:6443", false],
    ["192.0.2.0/99,192.0.2.0/,2.1", "https://192.0.2.1", false],
    ["192.0.2.1:6443", "https://192.0.2.1:6443", true],
    ["2001:db8::/32", "https://[2001:db8::1]", true],
    ["[2001:db8::1]:443", "https://[2001:db8::1]", true],
    ["2001:db8::2", "https://[2001:db8::1]", false],
    ["", "https://localhost", true],
    ["", "https://127.0.0.2", true],
    ["", "https://[::1]", true],
  ])("NO_PROXY=%s exempts %s: %s", (NO_PROXY, url, isExempt) => {
    expect(chosen(url, { HTTPS_PROXY: "proxy.test:3128", NO_PROXY })).toBe(isExempt ? null : "http://proxy.test:3128/");
  });

  test("each scheme has its own variable, in either case, and a bad one is named but not quoted", () => {
    const env = { https_proxy: "https://one.test", HTTP_PROXY: "two.test" };
    expect(chosen("https://a.test", env)).toBe("https://one.test/");
    expect(chosen("http://a.test", env)).toBe("http://two.test/");
    expect(chosen("https://a.test", { HTTP_PROXY: "two.test" })).toBeNull();
    expect(() => chosen("https://a.test", { HTTPS_PROXY: "ftp://me:s3cret@one.test" })).toThrow(/^HTTPS_PROXY [^@]*$/);
  });

  // Choosing a route connects to nothing.
  test("a forbidden address is refused behind a proxy, and as one", async () => {
    await expect(routeTo(new URL("https://[fe80::1]"), "http://127.0.0.1:1")).rejects.toThrow("link-local");
    await expect(routeTo(new URL("https://127.0.0.1:1"), "http://[fe80::1]")).rejects.toThrow("link-local");
  });

  test("a name that resolves to a forbidden address is refused, and one that only the proxy knows is not", async () => {
    const to = (address: string) => guardResolver((_name, _options, answer) => answer(null, [{ address, family: 6 }]));
    const unknown = guardResolver((_name, _options, answer) => answer(new Error("ENOTFOUND"), []));
    await expect(assertAllowedName("a.test", to("fe80::1"))).rejects.toThrow("link-local");
    await expect(assertAllowedName("a.test", to("::1"))).resolves.toBeUndefined();
    await expect(assertAllowedName("a.test", unknown)).resolves.toBeUndefined();
  });
});

describe.skipIf(!tinyproxy)("through a real proxy", () => {
  async function startProxy() {
    const proxy = await startTinyproxy();
    for (const name of ["HTTPS_PROXY", "HTTP_PROXY"]) vi.stubEnv(name, proxy.url);
    vi.stubEnv("NO_PROXY", "other.test");
    return proxy;
  }
  async function cluster() {
    const server = await scriptedServer((_request, response) => reply(response, 200, { ok: true }));
    const client = (more = {}) =>
      clientOf(kubeconfig({ server: proxied(server.url), "tls-server-name": "localhost", ...more }));
    return { server, client, tunnel: `CONNECT ${new URL(proxied(server.url)).host}` };
  }

  test("a cluster's requests share one tunnel, which carries its token and not the proxy's password", async () => {
    const [proxy, { server, client, tunnel }] = [await startProxy(), await cluster()];
    const one = client();
    expect([await one.get("/a"), await one.patch("/a", "merge", {})]).toEqual([{ ok: true }, { ok: true }]);
    expect(proxy.requests()).toEqual([tunnel]);
    expect(server.seen.requests[0]!.headers.authorization).toBe("Bearer s3cret");
    expect(server.seen.requests[0]!.headers).not.toHaveProperty("proxy-authorization");
    one.close();
    await until("the tunnel is closed", () => server.seen.open === 0);
    await expect(client({ "tls-server-name": "other.test" }).get("/")).rejects.toMatchObject({ kind: "certificate" });
  });

  test("NO_PROXY exempts a cluster, unless its kubeconfig names a proxy", async () => {
    const [proxy, { client, tunnel }] = [await startProxy(), await cluster()];
    vi.stubEnv("NO_PROXY", "0.0.0.0/8");
    await client().get("/");
    expect(proxy.requests()).toEqual([]);
    await client({ "proxy-url": proxy.url }).get("/");
    expect(proxy.requests()).toEqual([tunnel]);
  });

  test("a proxy that refuses or is down is named, and its password is not", async () => {
    const [proxy, { server, client }] = [await startProxy(), await cluster()];
    const refused = client({ "proxy-url": proxy.url.replace("me:", "you:") }).get("/");
    await expect(refused).rejects.toThrow(/\(through the proxy 127\.0\.0\.1:\d+\): .*40[17]/);
    const down = client({ "proxy-url": `http://127.0.0.1:${await freePort()}` }).get("/");
    await expect(down).rejects.toThrow(/\(through the proxy 127\.0\.0\.1:\d+\): the connection was refused/);
    expect(server.seen.connections).toBe(0);
  });

  test("a receiver is posted to, with the user in its URL", async () => {
    const proxy = await startProxy();
    const seen: IncomingMessage[] = [];
    const server = createServer((request, response) => seen.push(request) && reply(response, 200, "ok"));
    await once(server.listen(0, "127.0.0.1"), "listening");
    onCleanup(() => server.close().closeAllConnections());
    const host = `0.0.0.0:${(server.address() as AddressInfo).port}`;
    const send = () => post({ url: new URL(`http://a:b@${host}/hook?x=1`), headers: {}, body: "{}" });
    expect(await send()).toEqual({ kind: "accepted" });
    expect(proxy.requests()).toEqual([`POST http://${host}/hook?x=1`]);
    expect(seen).toMatchObject([{ url: "/hook?x=1", headers: { authorization: `Basic ${base64("a:b")}` } }]);
    vi.stubEnv("HTTP_PROXY", `http://127.0.0.1:${await freePort()}`);
    expect(await send()).toMatchObject({ kind: "unavailable" });
  });

  test("an identity provider's documents are read", async () => {
    const [proxy, { server, tunnel }] = [await startProxy(), await cluster()];
    const tls = { ...trustOptions({ ca: certificate.cert }), servername: "localhost" };
    const request = { method: "GET", tls, signal: AbortSignal.timeout(60_000) } as const;
    expect(await requestJson(new URL(proxied(server.url)), request)).toEqual({ ok: true });
    expect(proxy.requests()).toEqual([tunnel]);
    await until("the tunnel is closed", () => server.seen.open === 0);
  });
});

test("a single request ends at its signal, also while it connects", async () => {
  const cancelling = new AbortController();
  const silent = createTcpServer((socket) => {
    cancelling.abort(new Error("too slow"));
    onCleanup(() => void socket.destroy());
  });
  await once(silent.listen(0, "127.0.0.1"), "listening");
  onCleanup(() => void silent.close());
  const url = new URL(`https://127.0.0.1:${(silent.address() as AddressInfo).port}`);
  await expect(requestJson(url, { method: "GET", signal: cancelling.signal })).rejects.toThrow("too slow");
});

test("a kubeconfig's SOCKS proxy is used", async () => {
  const server = await scriptedServer((_request, response) => reply(response, 200, { ok: true }));
  let tunnels = 0;
  async function tunnel(socket: Socket) {
    await once(
      socket.on("error", () => {}),
      "data",
    );
    socket.write(Buffer.from([5, 0]));
    await once(socket, "data");
    socket.write(Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]));
    tunnels++;
    socket.pipe(connect(Number(new URL(server.url).port), "127.0.0.1").on("error", () => {})).pipe(socket);
  }
  const proxy = createTcpServer((socket) => void tunnel(socket));
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onCleanup(() => void proxy.close());
  const proxyUrl = `socks5://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
  const client = clientOf(kubeconfig({ server: server.url, "proxy-url": proxyUrl }));
  expect([await client.get("/"), await client.get("/"), tunnels]).toEqual([{ ok: true }, { ok: true }, 1]);
});
