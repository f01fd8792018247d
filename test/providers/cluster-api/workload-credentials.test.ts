import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, test } from "vitest";
import { loadSettings } from "../../../src/config/settings.ts";
import { workloadClient } from "../../../src/providers/cluster-api/workload-credentials.ts";
import { connectionSettings } from "../../../src/services/clusters/connection-settings.ts";
import { kubeconfigThreads } from "../../../src/services/threads/pool.ts";
import { base64, kubeconfig, reply, scriptedServer } from "../../kube/support.ts";
import { clientOf } from "../../simulator/support.ts";
import { onCleanup } from "../../support/cleanup.ts";

async function clientFromSecret(text: string, allowed = "") {
  const management = await scriptedServer((_request, response) =>
    reply(response, 200, { metadata: { name: "one-kubeconfig" }, data: { value: base64(text) } }),
  );
  const settings = connectionSettings(loadSettings({ FLEETMEDIC_ALLOWED_SECRET_URLS: allowed }), "hub");
  const client = workloadClient(clientOf(management.kubeconfig()), { namespace: "a", name: "one" }, settings);
  onCleanup(() => client.close());
  return client;
}

async function plainServer() {
  const seen: (string | undefined)[] = [];
  const server = createServer((request, response) => {
    seen.push(request.headers.authorization);
    reply(response, 200, { ok: true });
  });
  server.on("connect", (request, socket) => seen.push(request.headers.authorization) && socket.destroy());
  await once(server.listen(0, "127.0.0.1"), "listening");
  onCleanup(() => server.close().closeAllConnections());
  return { seen, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

test.each(["server", "proxy-url"])("a Secret's plain %s is reached only if it is listed", async (field) => {
  const [{ seen, url }, cluster] = [await plainServer(), await scriptedServer(() => {})];
  const text = kubeconfig({ server: cluster.url, [field]: url.replace("//", "//me:hidden@") });
  const refused = (await clientFromSecret(text, cluster.url.replace("https", "http"))).get("/");
  await expect(refused).rejects.toThrow(`FLEETMEDIC_ALLOWED_SECRET_URLS, and ${url} is not`);
  expect(seen).toEqual([]);

  const allowed = await clientFromSecret(text, `${url}/`);
  // As a proxy, this server hangs up.
  await allowed.get("/").catch(() => {});
  expect(new Set(seen)).toEqual(new Set([undefined]));
});

test("only a long kubeconfig is parsed in a thread, which names its problem as the main one does", async () => {
  const cluster = await scriptedServer((_request, response) => reply(response, 200, { ok: true }));
  const read = async (text: string) => [await (await clientFromSecret(text)).get("/"), kubeconfigThreads.threadCount];
  const padding = `\n#${"x".repeat(20_000)}`;
  expect(await read(cluster.kubeconfig())).toEqual([{ ok: true }, 0]);
  expect(await read(cluster.kubeconfig() + padding)).toEqual([{ ok: true }, 1]);
  await expect(read(`a: 1${padding}`)).rejects.toThrow("is refused: the kubeconfig cannot be used: it has no list");
});
