import { beforeAll, describe, expect, it } from "vitest";
import { recordCoverage } from "../../../src/services/report/coverage.ts";
import { enforceRetention } from "../../../src/services/retention.ts";
import { cli, json, output, pointAt, runCli } from "../../cli/support.ts";
import { LONG_NOT_READY, NOT_READY, READY, startFleet } from "../../support/fleet.ts";
import { until } from "../../support/until.ts";

const DAY_MS = 86_400_000;
const ODD_IMAGE = '=HYPERLINK("x")|<b>';

let fleet: Awaited<ReturnType<typeof startFleet>>;
const faultsBy = async (key: string) =>
  Object.fromEntries((await json`report --since 30d --by ${key}`).rows.map((row) => [row.key, row.faults]));
const untilTotals = (expected: object) =>
  until(`the totals are ${JSON.stringify(expected)}`, async () => {
    expect((await json`report`).totals).toMatchObject(expected);
    return true;
  });

// In `shop`, one Machine is replaced, one recovers under a hold and one is still suspect. `pay` has one short fault.
beforeAll(async () => {
  fleet = await startFleet({ clusters: { shop: 12, pay: 6, idle: 2 } });
  const { sim, api, service, untilWritten } = fleet;
  pointAt(service);
  sim.patch({ kind: "Node", name: "pay-m0", cluster: "pay" }, { status: { nodeInfo: { osImage: ODD_IMAGE } } });
  sim.patch({ kind: "Cluster", name: "pay" }, { metadata: { labels: { team: "payments" } } });
  await until("pay has its label", async () => (await api.clusters()).some(({ labels }) => labels.team));

  sim.setCondition("shop", "shop-m0", LONG_NOT_READY);
  await untilWritten("marked", "shop-m0");
  await api.untilRepair("shop-m0", "IN_PROGRESS");
  sim.joinNode("shop", sim.replaceMachine("shop", "shop-m0"));
  await api.untilRepair("shop-m0", "REPLACED");

  await output`hold machine shop-m1 --for 1h --reason test`;
  sim.setCondition("shop", "shop-m1", LONG_NOT_READY);
  await api.untilHeld("shop-m1", "HELD");
  sim.setCondition("shop", "shop-m1", READY);
  sim.setCondition("pay", "pay-m0", { ...NOT_READY, status: "Unknown" });
  await api.untilState("pay-m0", "SUSPECT");
  sim.setCondition("pay", "pay-m0", READY);
  sim.setCondition("shop", "shop-m2", NOT_READY);
  await untilTotals({ faults: 4, ongoing: 1, heldThenRecovered: 1 });
});

describe("a report", () => {
  it("counts each fault from its start, with what came of it, beside the range before", async () => {
    const report = await json`report --since 30d --by cluster`;
    expect(report.rows).toMatchObject([
      {
        key: "shop",
        faults: 3,
        ongoing: 1,
        repairs: 1,
        repairsByOutcome: [{ state: "REPLACED", count: 1 }],
        heldThenRecovered: 1,
        coverage: 1,
        previous: { faults: 0, coverage: null },
      },
      { key: "pay", faults: 1, ongoing: 0, repairs: 0, meanDetectSeconds: null },
    ]);
    expect(report.totals.nodeHoursLost).toBeGreaterThan(0);
    expect(report.worstHosts.map(({ failures }) => failures)).toEqual([1, 1, 0, 0]);
  });

  it("groups by each key", async () => {
    expect(await faultsBy("cause")).toEqual({ "Ready=False": 3, "Ready=Unknown": 1 });
    expect(await faultsBy("policy")).toEqual({ workers: 4 });
    expect(await faultsBy("zone")).toEqual({ "zone-a": 2, "zone-b": 1, "zone-c": 1 });
    expect(Object.values(await faultsBy("pool"))).toEqual([3, 1]);
    expect(await faultsBy("os-image")).toMatchObject({ [ODD_IMAGE]: 1 });
    expect(await faultsBy("label:team")).toEqual({ payments: 1, "(none)": 3 });
    expect(await faultsBy("label:topology.kubernetes.io/zone")).toEqual(await faultsBy("zone"));
  });

  it("is written as a table, and as CSV and Markdown whose cells stay text", async () => {
    expect(await output`report`).toMatch(/Faults +4 +0\n.*By cluster.*shop +3 \(0\).*1 replaced.*Worst hosts/s);
    const csv = await output`report --by os-image -o csv`;
    expect(csv).toMatch(/^os-image,faults,ongoing,.*,repairs.REPLACED,previous.faults,/);
    expect(csv).toContain(`\n"'=HYPERLINK(""x"")|<b>",1,0,`);
    expect(await output`report --by os-image -o markdown`).toContain('| =HYPERLINK("x")\\|\\<b\\> | 1 (0) |');
    expect(await output`get hosts -c pay`).toMatch(/^HOST .*\n\S+ +pay +pay-m0 +0 +1 .*\n$/);
  });

  it("shows a scoped viewer its own clusters alone", async () => {
    const input = { name: "team", role: "VIEWER", clusterSelector: "team=payments" };
    const { secret } = await fleet.api.change("tokenCreate", input, "secret");
    pointAt({ url: fleet.service.url, token: secret });
    const report = await json`report --by cause`.finally(() => pointAt(fleet.service));
    expect(report).toMatchObject({
      totals: { faults: 1, repairs: 0 },
      rowCount: 1,
      worstHosts: [{ clusterName: "pay" }],
    });
    expect(JSON.stringify(report)).not.toMatch(/shop|Ready=False/);
  });

  it.each([
    [["--by", "colour"], "label:KEY"],
    [["--since", "1d", "--until", "2d"], "must be before"],
    [["--since", "4000d"], "at most 3660 days"],
    [["--limit", "10001"], "from 0 to 10000"],
  ])("refuses %j", async (args, message) => {
    expect(await runCli(["report", ...args])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(message),
    });
  });

  it("says when it leaves groups out, or knows no cluster of the name", async () => {
    expect((await cli`report -c shoq`).stderr).toContain("There is no cluster named shoq.");
    expect((await cli`report -c idle`).stderr).toBe("");
    expect((await cli`report --limit 1 -o csv`).stderr).toContain("Only the first 1 of 2 groups");
  });

  it("outlives the history, the Machines and their cluster, until remediations expire", async () => {
    const { service, api } = fleet;
    const { backend } = service;
    await recordCoverage(backend);
    const pay = (await api.clusters()).find(({ name }) => name === "pay");
    await output`unregister management`;
    await until("the clusters are removed", async () => (await api.clusters()).length === 0);
    const inDays = (days: number) => ({ ...backend, now: () => backend.now() + days * DAY_MS });

    await enforceRetention(inDays(100));
    expect(await backend.database.historyEntry.count()).toBe(0);
    expect(await backend.database.machine.count({ where: { name: "pay-m0" } })).toBe(0);
    expect(await faultsBy("cluster")).toEqual({ shop: 3, [pay.name]: 1 });
    expect(await faultsBy("label:team")).toEqual({ payments: 1, "(none)": 3 });
    expect((await json`report`).totals).toMatchObject({ ongoing: 0, repairs: 1, coverage: 1 });

    await enforceRetention(inDays(402));
    const { fault, faultLabels, coverageDay, cluster } = backend.database;
    expect([await fault.count(), await faultLabels.count(), await coverageDay.count(), await cluster.count()]).toEqual([
      0, 0, 0, 0,
    ]);
  });
});
