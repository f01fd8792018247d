import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { spawnChild } from "../../../src/app/local/child.ts";
import { freePort } from "../../../src/app/local/ports.ts";
import { onCleanup, temporaryFolder } from "../../support/cleanup.ts";
import { apiClient } from "../../support/client.ts";
import { startIdentityProvider } from "../../support/oidc.ts";
import { optionalProgram } from "../../support/programs.ts";
import { startTinyproxy, tinyproxy } from "../../support/proxy.ts";
import { run } from "../../support/run.ts";
import { serviceEnvironment } from "../../support/service.ts";
import { until } from "../../support/until.ts";

const openssl = optionalProgram(["openssl"], "openssl");

// In a process of its own, since Node reads its extra authorities only as it starts.
test.skipIf(!tinyproxy || !openssl)("a token is checked with keys that are read through HTTPS_PROXY", async () => {
  const [cert, key] = ["cert", "key"].map((name) => join(temporaryFolder(), name));
  const request = "req -x509 -nodes -newkey rsa:2048 -subj /CN=issuer -addext subjectAltName=IP:0.0.0.0".split(" ");
  await run(openssl!, [...request, "-config", "/dev/null", "-out", cert, "-keyout", key]);
  const provider = await startIdentityProvider({ cert: readFileSync(cert), key: readFileSync(key) });
  const [proxy, port] = [await startTinyproxy(), await freePort()];
  const env = {
    ...provider.env,
    FLEETMEDIC_OIDC_GRANTS: '[{"group": "sre", "role": "operator"}]',
    FLEETMEDIC_PORT: String(port),
    HTTPS_PROXY: proxy.url,
    NODE_EXTRA_CA_CERTS: cert,
  };
  const service = spawnChild({
    title: "Fleetmedic",
    command: process.execPath,
    args: ["--import", "tsx", "src/main.ts", "serve", "--role", "api"],
    cwd: process.cwd(),
    env: await serviceEnvironment({ env }),
    stopSignal: "SIGKILL",
    abortSignal: "SIGKILL",
  });
  onCleanup(() => service.abort());
  const url = `http://127.0.0.1:${port}`;
  await until("the service is ready", async () => (await fetch(`${url}/readyz`)).ok, 120);

  const api = apiClient(url, await provider.token({ groups: ["sre"] }));
  expect(await api.query("{ viewer { role } }")).toEqual({ viewer: { role: "OPERATOR" } });
  expect(proxy.requests()).toEqual(Array(2).fill(`CONNECT ${new URL(provider.url).host}`));
});
