import { mkdirSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { request } from "node:https";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { beforeAll, describe, expect, test } from "vitest";
import { type HttpOptions, startHttpServer } from "../../graphql/server.ts";
import { createLogger } from "../../src/config/logger.ts";
import { loadSettings } from "../../src/config/settings.ts";
import { readinessProblems, readingProblems } from "../../src/services/readiness.ts";
import { loopbackCertificate } from "../../src/simulator/certificate.ts";
import { freePort } from "../../src/app/local/ports.ts";
import type { Backend } from "../../src/services/context.ts";
import { openDatabase } from "../../src/store/database.ts";
import { onCleanup, temporaryFolder } from "../support/cleanup.ts";
import { apiClient } from "../support/client.ts";
import { startService, type TestService } from "../support/service.ts";
import { until } from "../support/until.ts";
import { createToken } from "./seed.ts";
import { send, TRANSPORTS } from "./transports.ts";

let service: TestService;
beforeAll(async () => {
  service = await startService({ role: "api" });
});

async function serve(options: Partial<HttpOptions>, parts: Partial<Backend> = {}) {
  const server = await startHttpServer(
    { ...service.backend, ...parts },
    { role: "api", readiness: async () => [], ...options },
  );
  onCleanup(() => server.close());
  return server.url;
}

test("a worker serves its probes and metrics, says why it is not ready, and has no API", async () => {
  const metrics = async () => ({ contentType: "text/plain", body: "fleetmedic_up 1\n" });
  const url = await serve({ role: "worker", readiness: async () => ["Postgres is unreachable"], metrics });
  const answers = ["/healthz", "/readyz", "/metrics"].map(async (path) => {
    const response = await fetch(url + path);
    return [response.status, await response.text()];
  });
  expect(await Promise.all(answers)).toEqual([
    [200, "ok\n"],
    [503, "Postgres is unreachable\n"],
    [200, "fleetmedic_up 1\n"],
  ]);
  expect((await apiClient(url, service.token).request("{ eventCursor }")).status).toBe(404);
});

test("without Redis a worker is not ready, and the API stays ready", async () => {
  const backend = { ...service.backend, broker: { ...service.backend.broker, problem: () => "Redis is unreachable" } };
  expect(await readinessProblems(backend, true)).toEqual(["Redis is unreachable"]);
  expect(await readinessProblems(backend, false)).toEqual([]);
});

test("a Postgres that is full can still be read from, and one that is unreachable cannot", async () => {
  const problemsWith = (cause: string) => readingProblems({ probePostgres: async () => ({ cause, message: cause }) });
  expect([await problemsWith("full"), await problemsWith("unreachable")]).toEqual([[], ["unreachable"]]);
});

test("a port that is taken stops start-up with the setting to change", async () => {
  const settings = { ...service.backend.settings, port: Number(new URL(service.url).port) };
  await expect(serve({ role: "worker" }, { settings })).rejects.toThrow(/EADDRINUSE.*FLEETMEDIC_PORT/);
});

describe("the console", () => {
  let url: string;
  beforeAll(async () => {
    const folder = temporaryFolder();
    mkdirSync(join(folder, "console/assets"), { recursive: true });
    writeFileSync(join(folder, "console/index.html"), "<title>page</title>");
    writeFileSync(join(folder, "console/assets/app-1a2b.js"), "export {};");
    writeFileSync(join(folder, "outside.txt"), "private");
    url = await serve({ consoleFolder: join(folder, "console") });
  });

  test.each(["/", "/clusters/one?x=1", "/machines/ip-10-0-0-1.ec2.internal"])(
    "is the page at %s, under a strict policy",
    async (path) => {
      const response = await fetch(url + path, { headers: { accept: "text/html" } });
      expect(await response.text()).toBe("<title>page</title>");
      expect(response.headers.get("content-security-policy")).toMatch(/^default-src 'none'; script-src 'self';/);
      expect(response.headers.get("content-security-policy")).not.toContain("unsafe");
    },
  );

  test("has assets that are cached for good", async () => {
    const { headers } = await fetch(`${url}/assets/app-1a2b.js`);
    expect([headers.get("content-type"), headers.get("cache-control")]).toEqual([
      "text/javascript; charset=utf-8",
      expect.stringContaining("immutable"),
    ]);
  });

  test.each(["/assets/missing.js", "/../outside.txt", "/%2e%2e/outside.txt"])("has nothing at %s", async (path) => {
    const status = await new Promise((resolve) =>
      get(url, { path }, (response) => resolve(response.resume().statusCode)),
    );
    expect(status).toBe(404);
  });
});

test("with a certificate it speaks HTTPS and nothing else, and serves a renewed one once its key matches", async () => {
  const [first, renewed] = [loopbackCertificate(), loopbackCertificate()];
  const folder = temporaryFolder();
  const [certFile, keyFile] = [join(folder, "tls.crt"), join(folder, "tls.key")];
  writeFileSync(certFile, first.cert);
  writeFileSync(keyFile, first.key);
  const { tls } = loadSettings({ FLEETMEDIC_TLS_CERT_FILE: certFile, FLEETMEDIC_TLS_KEY_FILE: keyFile });
  const lines: string[] = [];
  const log = createLogger("warn", { write: (line) => void lines.push(line) });
  const url = await serve({}, { settings: { ...service.backend.settings, tls }, log });
  const headers = { authorization: `Bearer ${service.token}`, "content-type": "application/json" };
  const askTrusting = (ca: string) =>
    new Promise((resolve, reject) => {
      request(`${url}/graphql`, { method: "POST", ca, headers, agent: false }, (response) => resolve(json(response)))
        .on("error", reject)
        .end('{"query":"{ viewer { name } }"}');
    });
  const admin = { data: { viewer: { name: "admin" } } };
  expect(await askTrusting(first.cert)).toEqual(admin);
  await expect(fetch(`${url.replace("https", "http")}/healthz`)).rejects.toThrow("fetch failed");

  writeFileSync(certFile, renewed.cert);
  await until("the mismatch is logged", () => lines.some((line) => line.includes("renewed TLS certificate failed")));
  expect(await askTrusting(first.cert)).toEqual(admin);
  writeFileSync(keyFile, renewed.key);
  expect(await until("the renewed one is served", () => askTrusting(renewed.cert))).toEqual(admin);
});

test("a fault's words go to the log, and the caller gets only a reference to them", async () => {
  const lines: string[] = [];
  const url = await serve({}, { log: createLogger("error", { write: (line) => void lines.push(line) }) });
  await service.backend.database.$executeRaw`ALTER TABLE holds RENAME TO mislaid`;
  for (const transport of TRANSPORTS) {
    const { errors } = await send(transport, url, service.token, "{ holds { totalCount } }");
    expect(errors).toMatchObject([{ path: ["holds"], extensions: { code: "INTERNAL_SERVER_ERROR" } }]);
    expect(JSON.stringify(errors)).not.toContain("does not exist");
    const reference = /[0-9a-f-]{36}/.exec(errors[0].message)![0];
    expect(lines.filter((line) => line.includes(reference))).toEqual([expect.stringContaining("does not exist")]);
  }
});

test("while Postgres is unreachable a caller is told to try again, not that its token is bad", async () => {
  const token = await createToken(service, "patient", "VIEWER");
  const database = openDatabase(`postgres://nobody@127.0.0.1:${await freePort()}/none`);
  onCleanup(() => database.$disconnect());
  const { request: ask } = apiClient(await serve({}, { database }), service.token);
  const unavailable = { errors: [{ extensions: { code: "UNAVAILABLE" } }] };
  expect(await ask("{ eventCursor }")).toMatchObject(unavailable);
  expect(await ask("{ machines { totalCount } }")).toMatchObject(unavailable);
  expect(await ask("{ eventCursor }", {}, token)).toMatchObject({ status: 503, ...unavailable });
});
