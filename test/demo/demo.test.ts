import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { beforeAll, describe, expect, test } from "vitest";
import { FLEET } from "../../src/demo/fleet.ts";
import { freePort } from "../../src/app/local/ports.ts";
import { packagePath } from "../../src/config/package-files.ts";
import { pointAt, runCli } from "../cli/support.ts";
import { argumentsTo } from "../docs/pages.ts";
import { onCleanup, temporaryFolder } from "../support/cleanup.ts";
import { apiClient } from "../support/client.ts";
import { operator } from "../support/fleet.ts";
import { createDatabase } from "../support/postgres.ts";
import { until } from "../support/until.ts";

const TOKEN = "a-token-with-'$#-in-it";
const CLI = ["--import", "tsx", packagePath("src/main.ts")];
const MANUAL = readFileSync(packagePath("docs/demo.md"), "utf8");

async function startDemo() {
  const dataDir = temporaryFolder();
  mkdirSync(join(dataDir, "demo-notes"));
  mkdirSync(join(dataDir, "demo-killed"));
  writeFileSync(join(dataDir, "demo-killed", "simulated-data"), "");
  const ownDatabase = await createDatabase({ migrated: false });
  const port = await freePort();
  const startedAt = new Date().toISOString();
  const child = spawn(process.execPath, [...CLI, "demo", "--speed", "20"], {
    env: {
      ...process.env,
      DATABASE_URL: ownDatabase.url,
      FLEETMEDIC_DATA_DIR: dataDir,
      FLEETMEDIC_PORT: String(port),
      FLEETMEDIC_ADMIN_TOKEN: TOKEN,
      FLEETMEDIC_LOG_LEVEL: "error",
    },
  });
  const exited = once(child, "exit");
  onCleanup(async () => {
    child.kill();
    await exited;
  });
  const output = { out: "", err: "" };
  child.stdout.on("data", (chunk) => (output.out += chunk));
  child.stderr.on("data", (chunk) => (output.err += chunk));
  await until("the story is over", () => output.out.includes("The story is over") || child.exitCode !== null, 300);
  expect(child.exitCode, output.err).toBeNull();
  const url = `http://127.0.0.1:${port}`;
  const client = apiClient(url, TOKEN);
  return { startedAt, child, exited, output, url, dataDir, ownDatabase, ...client, api: operator(client) };
}

describe("the demo", () => {
  let demo: Awaited<ReturnType<typeof startDemo>>;
  beforeAll(async () => {
    demo = await startDemo();
  }, 320_000);

  const named = (pattern: RegExp) => pattern.exec(demo.output.out)?.[1] ?? "";
  const holdsOf = (machine) => machine.decision.holds.map(({ code }) => code);

  /** In this process, since starting one for each command takes far longer than the commands do. */
  async function follow(script: string) {
    pointAt({ url: demo.url, token: TOKEN });
    const commands = argumentsTo("fleetmedic", script);
    expect(commands).not.toEqual([]);
    for (const args of commands) expect(await runCli(args), args.join(" ")).toMatchObject({ code: 0 });
  }

  /** As a reader would, with the exports that the demo printed. */
  async function shell(script: string) {
    const exports = demo.output.out.match(/export FLEETMEDIC_.*/g)?.join("\n");
    const cli = `fleetmedic() { "${process.execPath}" ${CLI.map((word) => `"${word}"`).join(" ")} "$@"; }`;
    return (await promisify(execFile)("bash", ["-eo", "pipefail", "-c", `${exports}\n${cli}\n${script}`])).stdout;
  }

  test("says that the fleet is simulated, and how to reach it", async () => {
    expect(demo.output.out).toContain("simulated fleet");
    expect(demo.output.out).toContain(`${demo.url}/#token=${encodeURIComponent(TOKEN)}`);
    expect(demo.output.out).not.toContain("did not go as written");
    const clusters = await demo.api.clusters();
    expect(clusters.map(({ labels }) => labels.simulated)).toEqual(FLEET.map(() => "true"));
    expect(MANUAL).toContain(`${clusters.length} clusters`);
  });

  test("alerts on the sick Machine, and leaves it be", async () => {
    const machine = await demo.api.machine("data-prod-iad-m7");
    expect([machine.verdict.state, holdsOf(machine)]).toEqual(["UNHEALTHY", ["ALERT_ONLY"]]);
  });

  test("replaces the dead Node", async () => {
    const machine = await demo.api.machine(named(/The kubelet of (\S+)/));
    expect(machine.remediations.nodes).toMatchObject([{ state: "REPLACED" }]);
  });

  test("drains a Node, waiting for its disruption budget, and then replaces it", async () => {
    expect(demo.output.out).toMatch(/a disruption budget protects orders-db-\w+\./);
    await demo.api.untilRepair(named(/(\S+) runs out of process ids/), "REPLACED");
  });

  test("holds the lost zone", async () => {
    expect(demo.output.out).toContain("Under guard they are held as CLUSTER_OUTAGE");
    expect(await demo.api.count({ cluster: "search-prod-iad", holdCodes: ["ZONE_OUTAGE"] })).toBe(5);
    expect(demo.output.out).toMatch(/\| CRITICAL search-prod-iad: The zone us-east-1b has an outage/);
  });

  test("makes one incident of the zone that five clusters share, and repairs nothing in it", async () => {
    const { incidents } = await demo.query("{ incidents { nodes { factor { name } active clusterCount } } }");
    expect(incidents.nodes).toEqual([{ factor: { name: "ap-southeast-1c" }, active: false, clusterCount: 5 }]);
    expect(demo.output.out.match(/CRITICAL.*ap-southeast-1c/g)).toHaveLength(1);
    expect(
      await demo.api.events({ types: ["REMEDIATION_STARTED"], cluster: "media-prod-sin", sinceAt: demo.startedAt }),
    ).toEqual([]);
  });

  test("ends with what needs a person", () => {
    expect(demo.output.out).toMatch(
      /- Outage in search-prod-iad \(critical\)\n.*- ApprovalNeeded in payments-prod-fra/s,
    );
  });

  test("rolls the bad policy back, and its cordon with it", async () => {
    const { rollouts, healthPolicy } = await demo.query(
      '{ rollouts { nodes { state version } } healthPolicy(name: "workers") { activeVersion { version } } }',
    );
    expect(rollouts.nodes).toEqual([{ state: "ROLLED_BACK", version: 2 }]);
    expect(healthPolicy.activeVersion.version).toBe(1);
    await until("the Machine is left alone", async () => {
      const { verdict, remediations } = await demo.api.machine(named(/(\S+) runs short of memory/));
      return verdict.state === "HEALTHY" && remediations.nodes.every(({ state }) => /WITHDRAWN|RECOVERED/.test(state));
    });
  });

  test("keeps a repair waiting until the reader approves it", async () => {
    const name = named(/\$ fleetmedic approve (\S+)/);
    expect(holdsOf(await demo.api.machine(name))).toEqual(["AWAITING_APPROVAL"]);
    await follow(named(/\$ (fleetmedic approve .*)/));
    await demo.api.untilRepair(name, "REPLACED");
  });

  test("has a week of history, in order", async () => {
    const { conditionStatistics } = await demo.query(
      '{ conditionStatistics(conditions: [{ type: "Ready", statusNot: "True" }]) { clearedUnaided repaired } }',
    );
    expect(conditionStatistics[0].clearedUnaided).toBeGreaterThan(200);
    expect(conditionStatistics[0].repaired).toBeGreaterThan(10);
    const times = (await demo.api.events({ types: ["REMEDIATION_STARTED"] })).map(({ occurredAt }) =>
      Date.parse(occurredAt),
    );
    expect(times).toEqual(times.toSorted((a, b) => a - b));
    expect(Date.now() - times[0]).toBeGreaterThan(5 * 86_400_000);
  });

  test("runs the commands of its manual, and the replay finds needless repairs", async () => {
    const blocks = [...MANUAL.matchAll(/```sh\n(fleetmedic[^`]+)```/g)].map(([, block]) => block);
    expect(blocks).toHaveLength(2);
    await follow(blocks[0]);
    expect(await shell(blocks[1])).toMatch(/ADDED +recovered-unaided/);
  });

  test("keeps small faults coming", async () => {
    const faults = async () => {
      const { conditionStatistics } = await demo.query("{ conditionStatistics { count } }");
      return conditionStatistics.reduce((sum, { count }) => sum + count, 0);
    };
    const before = await faults();
    await until("there is another", async () => (await faults()) > before);
  });

  test("stops cleanly, having touched nothing of the user's", async () => {
    demo.child.kill("SIGINT");
    expect(await demo.exited).toEqual([0, null]);
    expect(demo.output.err).not.toContain('"level"');
    expect(readdirSync(demo.dataDir)).toEqual(["demo-notes"]);
    expect(await demo.ownDatabase.query("SELECT 1 FROM pg_tables WHERE schemaname = 'public'")).toEqual([]);
  });
});
