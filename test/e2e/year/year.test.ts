import { beforeAll, describe, expect, it } from "vitest";
import { writeChanges } from "../../../src/store/changes.ts";
import { json, pointAt } from "../../cli/support.ts";
import { at, REBOOT } from "../../core/facts.ts";
import type { Cluster } from "../../core/world.ts";
import { textOf } from "../../docs/pages.ts";
import { seedCluster } from "../../graphql/seed.ts";
import { startService, type TestService } from "../../support/service.ts";
import { sharedPath } from "../../support/shared-files.ts";
import { DAY, playAsRecorded, playWithRepairs, readTrace, secondsAt, timeAt } from "./play.ts";

const TRACE = sharedPath("traces", "infinitehbd.json");
const OFF = { enabled: false };
const REPLACE = { action: "Replace" } as const;
const LADDER = { steps: [{ ...REBOOT, timeoutSeconds: 900 }, REPLACE] };

describe.skipIf(TRACE === null)("a year of the faults of 400 GPU servers", () => {
  let service: TestService;
  let clusters: Record<string, Cluster>;
  const report = async (cluster: string, selection: string, from = 0, to = 349, by = "CAUSE") => {
    const filter = { cluster, sinceAt: timeAt(from), untilAt: timeAt(to) };
    return (
      await service.query(`query($filter: ReportFilter) { report(filter: $filter, by: ${by}) { ${selection} } }`, {
        filter,
      })
    ).report;
  };
  const faultsByCause = async (from?: number, to?: number) => {
    const { rows } = await report("recorded", "rows { key current { faults } }", from, to);
    return Object.fromEntries(
      rows.filter(({ current }) => current.faults > 0).map(({ key, current }) => [key, current.faults]),
    );
  };
  const hostsIn = async (from?: number, to?: number) =>
    (await report("recorded", "worstHosts(limit: 500) { host faults }", from, to)).worstHosts;

  beforeAll(async () => {
    const events = readTrace(TRACE);
    const unbraked = { maxInFlight: "100%", brakes: { clusterOutage: OFF, zoneOutage: OFF, chain: OFF } };
    clusters = {
      recorded: playAsRecorded(events),
      "cluster-api": playWithRepairs(events, unbraked, { budget: false }),
      ladder: playWithRepairs(events, LADDER),
      repeats: playWithRepairs(events, { ...LADDER, repeats: { count: 3, withinSeconds: 28 * DAY, steps: [REPLACE] } }),
    };
    service = await startService({ role: "api" });
    pointAt(service);
    for (const [name, { faults, repairs }] of Object.entries(clusters)) {
      const clusterId = await seedCluster(service, { name });
      const nothingElse = { cluster: null, machines: [], history: [], events: [], instructions: [] };
      const changes = { ...nothingElse, faults: [...faults.values()], remediations: [...repairs.values()] };
      await writeChanges(service.backend.database, [{ clusterId, changes }]);
    }
  });

  it("is reported with the counts that its file gives", async () => {
    const { totals, timeToRecover } = await json`report -c recorded --since ${timeAt(0)} --until ${timeAt(349)}`;
    expect(totals).toMatchObject({ faults: 584, ongoing: 0, repairs: 0 });
    expect(Math.round(timeToRecover.medianSeconds)).toBe(73_405);
    const counts = (await hostsIn()).map(({ faults }) => faults);
    expect([counts.length, Math.max(...counts), counts.filter((count) => count >= 5).length]).toEqual([231, 14, 33]);
    expect(await faultsByCause()).toMatchObject({
      "GPU=True": 158,
      "UnknownError=True": 144,
      "StressTestFailure=True": 97,
      "Fan=True": 33,
    });
    const lengths = "count medianSeconds over300: longerThan(seconds: 300) overMedian: longerThan(seconds: 73405)";
    const { current } = await report("recorded", `current { timeToRecover { ${lengths} } }`);
    // The file's median is the longer of its two middle faults. By nearest rank, the API's default, it is the shorter.
    expect(current.timeToRecover).toEqual({
      count: 584,
      medianSeconds: 73_396.8,
      over300: 584 - 20,
      overMedian: 584 / 2,
    });
    expect(await faultsByCause(125.75, 125.75 + 600 / DAY)).toEqual({ "StressTestFailure=True": 14 });
    expect(await faultsByCause(145.94, 145.94 + 600 / DAY)).toEqual({ "Fan=True": 9 });
  });

  it("loses no fault and no hour between two ranges, or between the bars of a plot", async () => {
    const period = "{ totals { faults nodeHoursLost } series { faults nodeHoursLost } }";
    const { current, previous } = await report("recorded", `current ${period} previous ${period}`, 174.5, 349);
    const whole = (await report("recorded", `current ${period}`)).current.totals;
    const sum = (parts) => ({
      faults: parts.reduce((total, { faults }) => total + faults, 0),
      nodeHoursLost: expect.closeTo(
        parts.reduce((total, { nodeHoursLost }) => total + nodeHoursLost, 0),
        3,
      ),
    });
    expect(whole).toEqual(sum([current.totals, previous.totals]));
    expect(current.totals).toEqual(sum(current.series));
    const { sinceAt, untilAt, ...bar } = (
      await report("recorded", "current { series { sinceAt untilAt faults nodeHoursLost } }", 140, 168)
    ).current.series[7];
    expect([sinceAt, untilAt]).toEqual([timeAt(147), timeAt(148)]);
    expect(bar).toEqual(sum([(await report("recorded", `current ${period}`, 147, 148)).current.totals]));
  });

  it("shows that two faults in 28 days foretell another in the next 28", async () => {
    const windows = [];
    for (let day = 0; day + 28 <= 349; day += 7) windows.push(await hostsIn(day, day + 28));
    const sum = { repeated: 0, repeatedThenFailed: 0, all: 0, failed: 0 };
    for (const [index, next] of windows.slice(4).entries()) {
      const repeated = new Set(windows[index].filter(({ faults }) => faults >= 2).map(({ host }) => host));
      sum.repeated += repeated.size;
      sum.repeatedThenFailed += next.filter(({ host }) => repeated.has(host)).length;
      sum.all += 400;
      sum.failed += next.length;
    }
    const shares = [
      sum.repeatedThenFailed / sum.repeated,
      (sum.failed - sum.repeatedThenFailed) / (sum.all - sum.repeated),
    ];
    expect(shares.map((share) => Math.round(100 * share))).toEqual([28, 8]);
  });

  it("has two bursts, which the timeout and the budget slow down", () => {
    const during = (name: string, day: number) => {
      const within = (time: number) => time >= at(secondsAt(day)) && time < at(secondsAt(day + 0.2));
      const { repairs, history } = clusters[name];
      const starts = [...repairs.values()].filter(({ startedAt }) => within(startedAt));
      const holds = history.flatMap((entry) => (entry.kind === "DECISION" && within(entry.at) ? entry.data.holds : []));
      return {
        startMinutes: starts.map(({ startedAt }) => Math.round((startedAt - starts[0].startedAt) / 60_000)),
        holds: [...new Set(holds.map(({ code }) => code))],
      };
    };
    expect(during("repeats", 125.75)).toEqual({ startMinutes: [0], holds: [] });
    expect(during("cluster-api", 145.94)).toEqual({ startMinutes: Array(9).fill(0), holds: [] });
    expect(during("repeats", 145.94)).toEqual({ startMinutes: [0, 0, 0, 0, 0, 10, 10, 10, 10], holds: ["BUDGET"] });
  });

  it("costs what the manual says under each policy", async () => {
    const table = textOf("docs/hosts.md").replaceAll(/ +/g, " ");
    for (const [name, { writes }] of Object.entries(clusters)) {
      const { current } = await report(name, "current { totals { repairs nodeHoursLost } }");
      const made = ["Template", "Replace"].map((action) => writes.filter((write) => write.startsWith(action)).length);
      const cells = [current.totals.repairs, ...made, Math.round(current.totals.nodeHoursLost)];
      expect(table, name).toContain(`| ${cells.map((cell) => cell.toLocaleString("en")).join(" | ")} |`);
    }
  });
});
