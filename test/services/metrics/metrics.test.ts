import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { packagePath } from "../../../src/config/package-files.ts";
import { temporaryFolder } from "../../support/cleanup.ts";
import { LONG_NOT_READY, startFleet } from "../../support/fleet.ts";
import { startPrivatePostgres } from "../../support/postgres.ts";
import { optionalProgram } from "../../support/programs.ts";
import { startPrivateRedis } from "../../support/redis.ts";
import { run } from "../../support/run.ts";
import { startService } from "../../support/service.ts";
import { until } from "../../support/until.ts";

const promtool = optionalProgram(["promtool"], "prometheus");
const read = (path: string) => readFileSync(packagePath("deploy/monitoring", path), "utf8");
const scrape = async (url: string) => (await fetch(`${url}/metrics`)).text();

function samplesOf(text: string): Record<string, number> {
  const lines = [...text.matchAll(/^fleetmedic_(\S+) (\S+)$/gm)];
  return Object.fromEntries(lines.map(([, series, value]) => [series!.replaceAll('"', ""), Number(value)]));
}

function untilSamples(url: string, expected: Record<string, number>) {
  return until("the metrics match", async () => {
    const samples = samplesOf(await scrape(url));
    expect(samples).toMatchObject(expected);
    return samples;
  });
}

describe("/metrics, after one repair and with another held", () => {
  let fleet: Awaited<ReturnType<typeof startFleet>>;
  beforeAll(async () => {
    const unhealthyNodeConditions = [
      { type: "Ready", status: "False", timeoutSeconds: 300 },
      { type: "NTPProblem", status: "True", timeoutSeconds: 300, alertOnly: true },
    ];
    fleet = await startFleet({
      policy: { checks: { unhealthyNodeConditions } },
      clusters: { alpha: 5, beta: 5 },
      simulator: { owner: { delayMs: 0, drainMs: 0, bootMs: 0 } },
    });
    const { sim, api } = fleet;
    sim.setCondition("alpha", "alpha-m0", LONG_NOT_READY);
    await api.untilRepair("alpha-m0", "REPLACED");
    sim.setCondition("beta", "beta-m0", { type: "NTPProblem", status: "True", ageSeconds: 400 });
    await api.untilHeld("beta-m0", "ALERT_ONLY");
  });

  it("tells the story, and names no cluster or Machine", async () => {
    const samples = await untilSamples(fleet.service.url, {
      "machines{state=HEALTHY}": 9,
      "machines{state=UNHEALTHY}": 1,
      "machines{state=UNKNOWN}": 0,
      "clusters{connection=CONNECTED}": 2,
      "holds{code=ALERT_ONLY}": 1,
      "holds{code=BUDGET}": 0,
      "remediations_total{outcome=REPLACED}": 1,
      "remediations_total{outcome=FAILED}": 0,
      "conditions_acted_on_total{condition=Ready}": 1,
      // Both faults were 400 s old when they appeared.
      "time_to_detect_seconds_bucket{le=310}": 0,
      "time_to_detect_seconds_bucket{le=3610}": 2,
      "time_to_recover_seconds_bucket{le=300}": 0,
      "time_to_recover_seconds_bucket{le=3600}": 1,
      "queue_depth{queue=notify}": 0,
      workers: 1,
    });
    expect(Object.keys(samples).join()).not.toMatch(/alpha|beta/);
  });

  it("has every metric that the rules and the dashboard use, and the manual has them all", async () => {
    const text = await scrape(fleet.service.url);
    const used = new Set((read("alerts.yaml") + read("dashboard.json")).match(/fleetmedic_\w+/g));
    expect([...used].filter((name) => !new RegExp(`^${name}[ {]`, "m").test(text))).toEqual([]);
    const manual = readFileSync(packagePath("docs/operations.md"), "utf8");
    expect(
      [...text.matchAll(/^# TYPE (\S+)/gm)].map(([, name]) => name).filter((name) => !manual.includes(`\`${name}\``)),
    ).toEqual([]);
  });

  it.skipIf(!promtool)("passes promtool", async () => {
    await expect(run(promtool!, ["check", "metrics"], { input: await scrape(fleet.service.url) })).resolves.toBe("");
  });

  it("of a worker has only its own figures", async () => {
    const worker = await startService({ role: "worker" });
    const samples = await untilSamples(worker.url, {
      "dependency_up{dependency=postgres}": 1,
      "queue_depth{queue=notify}": 0,
    });
    expect(Object.keys(samples).join()).not.toContain("machines");
  });
});

it("/metrics says which server is down, and then makes up no fleet figures", async () => {
  const [postgres, redis] = await Promise.all([startPrivatePostgres(), startPrivateRedis()]);
  const { url } = await startService({ role: "api", databaseUrl: postgres.url, env: { REDIS_URL: redis.url } });
  await redis.kill();
  await untilSamples(url, {
    "dependency_up{dependency=postgres}": 1,
    "dependency_up{dependency=redis}": 0,
    workers: 0,
  });
  await postgres.kill();
  expect(await untilSamples(url, { "dependency_up{dependency=postgres}": 0 })).not.toHaveProperty("workers");
});

describe.skipIf(!promtool)("promtool", () => {
  it("accepts the rules, and they fire when they should", async () => {
    expect(await run(promtool!, ["check", "rules", "deploy/monitoring/alerts.yaml"])).toContain("SUCCESS");
    expect(await run(promtool!, ["test", "rules", "test/services/metrics/alerts.test.yaml"])).toContain("SUCCESS");
  });

  it("accepts the dashboard's queries", async () => {
    const targets = JSON.parse(read("dashboard.json")).panels.flatMap((panel: { targets: object[] }) => panel.targets);
    const rules = targets.map(({ expr }: { expr: string }, index: number) => ({ record: `panel:${index}`, expr }));
    const file = join(temporaryFolder(), "rules.json");
    writeFileSync(file, JSON.stringify({ groups: [{ name: "dashboard", rules }] }));
    expect(await run(promtool!, ["check", "rules", file])).toContain(`${targets.length} rules found`);
  });
});
