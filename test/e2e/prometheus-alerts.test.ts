import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { spawnChild } from "../../src/app/local/child.ts";
import { freePort } from "../../src/app/local/ports.ts";
import { signalApi } from "../services/signals/support.ts";
import { onCleanup, temporaryFolder } from "../support/cleanup.ts";
import { startFleet } from "../support/fleet.ts";
import { optionalProgram } from "../support/programs.ts";
import { until } from "../support/until.ts";

const PROMETHEUS = optionalProgram(["prometheus"], "prometheus");
const ALERTMANAGER = optionalProgram(["prometheus-alertmanager", "alertmanager"], "prometheus-alertmanager");

/** Returns its address. The first file is its configuration. */
async function start(command: string, files: Record<string, object>, ...flags: string[]) {
  const [cwd, address] = [temporaryFolder(), `127.0.0.1:${await freePort()}`];
  for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), JSON.stringify(content));
  const args = [`--config.file=${Object.keys(files)[0]}`, `--web.listen-address=${address}`, ...flags];
  const child = spawnChild({ title: command, command, args, cwd, stopSignal: "SIGTERM", abortSignal: "SIGKILL" });
  onCleanup(() => child.stop());
  await until(`${command} is ready`, async () => (await fetch(`http://${address}/-/ready`)).ok);
  return address;
}

/** Serves one gauge for each Node, as a GPU's exporter would. */
async function startExporter(lost: Map<string, number>) {
  const server = createServer((_request, response) => {
    response.setHeader("content-type", "text/plain; version=0.0.4");
    response.end([...lost].map(([node, count]) => `gpus_lost{node="${node}"} ${count}\n`).join(""));
  });
  const port = await freePort();
  await once(server.listen(port, "127.0.0.1"), "listening");
  onCleanup(() => server.close().closeAllConnections());
  return `127.0.0.1:${port}`;
}

describe.skipIf(!PROMETHEUS || !ALERTMANAGER)(
  "a real Prometheus and two Alertmanagers that know nothing of each other",
  () => {
    it("get the Machine with a lost GPU marked once, and the mark taken back when the GPU returns", async () => {
      const checks = { unhealthyAlerts: [{ name: "GpuFellOffBus", timeoutSeconds: 1 }] };
      const { api, service, untilWritten, repairs } = await startFleet({ clusters: { gpu: 5 }, policy: { checks } });
      const { secret } = await api.change("tokenCreate", { name: "am", role: "SIGNALS" }, "secret");
      const webhook = {
        url: `${service.url}/signals/alertmanager`,
        http_config: { authorization: { credentials: secret } },
      };
      const route = {
        receiver: "us",
        group_by: ["cluster"],
        group_wait: "0s",
        group_interval: "1s",
        repeat_interval: "1s",
      };
      const config = { "config.yml": { route, receivers: [{ name: "us", webhook_configs: [webhook] }] } };
      const replica = () => start(ALERTMANAGER, config, "--storage.path=data", "--cluster.listen-address=");
      const lost = new Map([
        ["gpu-m0", 0],
        ["gpu-m1", 1],
        ["retired", 1],
      ]);
      const [exporter, ...replicas] = await Promise.all([startExporter(lost), replica(), replica()]);
      const rule = {
        alert: "GpuFellOffBus",
        expr: "gpus_lost > 0",
        annotations: { summary: "{{ $value }} GPU is lost" },
      };
      const prometheus = {
        global: { scrape_interval: "500ms", evaluation_interval: "500ms", external_labels: { cluster: "gpu" } },
        rule_files: ["rules.yml"],
        scrape_configs: [{ job_name: "gpus", static_configs: [{ targets: [exporter] }] }],
        alerting: { alertmanagers: [{ static_configs: [{ targets: replicas }] }] },
      };
      const files = { "config.yml": prometheus, "rules.yml": { groups: [{ name: "gpus", rules: [rule] }] } };
      await start(PROMETHEUS, files, "--storage.tsdb.path=data", "--rules.alert.resend-delay=1s");

      await untilWritten("marked", "gpu-m1");
      const signals = signalApi(service);
      expect(await signals.list({ matched: true })).toMatchObject([{ status: "FIRING", machine: { name: "gpu-m1" } }]);
      expect(await signals.list({ matched: false })).toMatchObject([
        { nodeName: "retired", problem: { code: "UNKNOWN_NODE" } },
      ]);

      lost.set("gpu-m1", 0);
      await untilWritten("withdrawn", "gpu-m1");
      expect(await signals.list({ matched: true })).toMatchObject([{ status: "RESOLVED" }]);
      expect(repairs("marked")).toEqual(["gpu-m1"]);
    });
  },
);
