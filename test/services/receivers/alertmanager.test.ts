import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { spawnChild } from "../../../src/app/local/child.ts";
import { freePort } from "../../../src/app/local/ports.ts";
import { temporaryFolder } from "../../support/cleanup.ts";
import { optionalProgram } from "../../support/programs.ts";
import { restartable } from "../../support/restartable.ts";
import { startService, type TestService } from "../../support/service.ts";
import { until } from "../../support/until.ts";
import { addScene, CREATE, firing, resolved, startInbox, TEST } from "./support.ts";

const program = optionalProgram(["prometheus-alertmanager", "alertmanager"], "prometheus-alertmanager");

type Inbox = Awaited<ReturnType<typeof startInbox>>;

/** It passes what it is told on to `pager`, as it would to the person on call. */
async function startAlertmanager(command: string, replica?: { pager: Inbox; flags: string[] }) {
  const [cwd, pager, port] = [temporaryFolder(), replica?.pager ?? (await startInbox()), await freePort()];
  const route = { receiver: "pager", group_by: ["..."], group_wait: "0s", group_interval: "1s" };
  writeFileSync(
    join(cwd, "config.yml"),
    JSON.stringify({ route, receivers: [{ name: "pager", webhook_configs: [{ url: pager.url }] }] }),
  );
  const url = `http://127.0.0.1:${port}`;
  const args = [
    "--config.file=config.yml",
    "--storage.path=data",
    ...(replica?.flags ?? ["--cluster.listen-address="]),
    `--web.listen-address=127.0.0.1:${port}`,
  ];
  const control = await restartable(async () => {
    const child = spawnChild({
      title: "Alertmanager",
      command,
      args,
      cwd,
      stopSignal: "SIGTERM",
      abortSignal: "SIGKILL",
    });
    await until("Alertmanager is ready", async () => (await fetch(`${url}/-/ready`)).ok);
    return child;
  });
  type Alert = { labels: Record<string, string>; annotations: Record<string, string>; status: string };
  const active = async (filter: string) =>
    (await (await fetch(`${url}/api/v2/alerts?filter=${filter}`)).json()) as Alert[];
  const paged = (cluster: string): Alert[] =>
    pager
      .accepted()
      .flatMap(({ alerts }) => alerts)
      .filter(({ labels }) => labels.cluster === cluster);
  return { ...control, url, active, paged };
}

describe.skipIf(!program)("a real Alertmanager", () => {
  let service: TestService;
  let manager: Awaited<ReturnType<typeof startAlertmanager>>;
  beforeAll(async () => {
    service = await startService({ env: { FLEETMEDIC_PUBLIC_URL: "https://fleetmedic.example.com" } });
    manager = await startAlertmanager(program!);
  });

  async function scene() {
    const made = await addScene(service, { kind: "ALERTMANAGER", url: manager.url });
    const names = async () =>
      (await manager.active(`cluster=${made.name}`))
        .map(({ labels }) => labels.alertname ?? "")
        .sort()
        .join();
    return {
      ...made,
      expectActive: (expected: string) => until(`it holds "${expected}"`, async () => (await names()) === expected),
    };
  }

  it("pages once for an outage, and then resolves it", async () => {
    const { emit, name, expectActive } = await scene();
    await emit(firing("outage", { message: 'Zone "b" {{ .Labels }} is\u001b[2J down' }));
    await until("the page arrives", () => manager.paged(name).length > 0);
    await emit(resolved("outage"));
    await expectActive("");
    await until("the resolution arrives", () => manager.paged(name).length > 1);
    const labels = { alertname: "FleetmedicOutageStarted", severity: "critical", cluster: name, namespace: "default" };
    expect(manager.paged(name)).toMatchObject([
      { status: "firing", labels, annotations: { summary: 'Zone "b" {{ .Labels }} is [2J down' } },
      { status: "resolved", labels, annotations: { resolution: "outage is over" } },
    ]);
  });

  it("holds one alert for a key whose event changes, and none for one that came and went in a batch", async () => {
    const { emit, expectActive } = await scene();
    await emit(firing("brief"), resolved("brief"), firing("m1", { type: "MACHINE_HELD", severity: "WARNING" }));
    await expectActive("FleetmedicMachineHeld");
    await emit(firing("m1", { type: "RETRIES_EXHAUSTED" }));
    await expectActive("FleetmedicRetriesExhausted");
    await emit(resolved("m1", { type: "MACHINE_RELEASED" }), { message: "passing" });
    await expectActive("FleetmedicRemediationStarted");
  });

  it("is told again of what still fires after it has forgotten", async () => {
    const { emit, name, expectActive } = await scene();
    await emit(firing("lasting"));
    await expectActive("FleetmedicOutageStarted");
    await manager.start();
    await until("it is told again", async () => {
      await service.backend.database.receiver.update({ where: { name }, data: { refreshAt: new Date(0) } });
      return (await manager.active(`cluster=${name}`)).length === 1;
    });
  });

  it("as a replicated pair, with a receiver for each replica, pages once", async () => {
    const [pager, ports] = [await startInbox(), [await freePort(), await freePort()]];
    const pair = [];
    for (const port of ports) {
      const flags = [
        `--cluster.listen-address=127.0.0.1:${port}`,
        `--cluster.advertise-address=127.0.0.1:${port}`,
        `--cluster.peer=127.0.0.1:${ports[0]}`,
        "--cluster.gossip-interval=50ms",
        "--cluster.peer-timeout=5s",
      ];
      pair.push(await startAlertmanager(program!, { pager, flags }));
    }
    for (const { url } of pair) {
      await until("the pair has formed", async () => {
        const { cluster } = await (await fetch(`${url}/api/v2/status`)).json();
        return cluster.status === "ready" && cluster.peers.length === 2;
      });
    }
    const { emit, name } = await addScene(service, { kind: "ALERTMANAGER", url: pair[0].url });
    const input = {
      name: `${name}-b`,
      kind: "ALERTMANAGER",
      url: pair[1].url,
      filter: { clusterSelector: `scene=${name}` },
    };
    await service.mutate(CREATE, { input });
    await emit(firing("replicated"), { type: "REMEDIATION_ESCALATED", message: "nothing resolves this" });

    const held = [];
    for (const replica of pair) {
      await until("it holds both", async () => (await replica.active(`cluster=${name}`)).length === 2);
      held.push((await replica.active(`cluster=${name}`)).map(({ fingerprint }) => String(fingerprint)).sort());
    }
    expect(held[1]).toEqual(held[0]);
    for (const { url } of pair) {
      await until("it has looked up whether each was sent", async () => {
        const metrics = await (await fetch(`${url}/metrics`)).text();
        return Number(/^alertmanager_nflog_queries_total (\d+)/m.exec(metrics)?.[1]) >= 2;
      });
    }
    await until("the pages arrive", () => pair[0].paged(name).length >= 2);
    expect(
      pair[0]
        .paged(name)
        .map(({ labels }) => String(labels.alertname))
        .sort(),
    ).toEqual(["FleetmedicOutageStarted", "FleetmedicRemediationEscalated"]);
  });

  it("accepts the test message", async () => {
    const { name } = await scene();
    expect(await service.mutate(TEST, { name })).toMatchObject({ delivered: true });
    expect(await manager.active("alertname=FleetmedicTest")).toHaveLength(1);
  });
});
