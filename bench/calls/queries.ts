import * as operations from "../../src/cli/generated/operations.ts";
import { DAY_MS } from "../../src/store/history-partitions.ts";
import { percentile, secondsFor } from "../measure.ts";
import { draftFiles, NOT_READY_FOR_A_MINUTE } from "../preview.ts";
import type { Figure } from "../report.ts";
import type { Service } from "../service.ts";
import { anyOf, type Scene } from "./scene.ts";

type Name = { [Each in keyof typeof operations]: (typeof operations)[Each] extends { text: string } ? Each : never };
/** One of the CLI's own queries, what sets this use of it apart, and its variables, chosen anew for each sample. */
type Call = [name: Name[keyof Name], variant?: string, variables?: () => object];

const QUERIES = { ...operations };
const SAMPLES = 100;
/** A query far over its target is not worth all of its samples. */
const LONGEST_SAMPLING_SECONDS = 6;
const PAGE = { first: 100 };
const daysAgo = (days: number): string => new Date(Date.now() - days * DAY_MS).toISOString();

function pages({ victims, failing }: Scene): Call[] {
  const filtered = (filter: () => object) => (): object => ({ filter: filter() });
  const team = (): object => ({ matchLabels: { team: `t${anyOf([0, 1, 2, 3, 4, 5, 6])}` } });
  const cluster = (): object => ({ name: anyOf(victims).cluster });
  const policy = (): object => ({ name: "workers" });
  return [
    ["GetFleet"],
    ["ListMachines"],
    ["ListMachines", "unhealthy", filtered(() => ({ states: ["UNHEALTHY"] }))],
    ["ListMachines", "of a cluster", filtered(() => ({ cluster: anyOf(victims).cluster }))],
    ["ListMachines", "of a team", filtered(() => ({ clusterSelector: team() }))],
    ["ListMachines", "by part of a name", filtered(() => ({ search: anyOf(victims).node.slice(1) }))],
    ["ListClusters"],
    ["ListClusters", "of a team", filtered(() => ({ selector: team() }))],
    ["ListAttention"],
    ["ListRemediations"],
    ["ListEvents"],
    ["ListEvents", "of a cluster", filtered(() => ({ cluster: anyOf(victims).cluster }))],
    ["ListEvents", "of a Machine", filtered(() => ({ machineName: anyOf(failing).node }))],
    ...(
      ["ListIncidents", "ListSignals", "ListHolds", "ListGuards", "ListPolicies", "ListAdvice", "ListBudgets"] as const
    ).map((name): Call => [name]),
    ...(
      ["ListClasses", "ListRegistrations", "ListWorkers", "ListAuditEntries", "ListRollouts", "ListReplays"] as const
    ).map((name): Call => [name]),
    ...(["ListDeliveries", "ListReceivers", "ListTokens", "ListClusterModes", "ListSourceObjects"] as const).map(
      (name): Call => [name],
    ),
    ["PolicyClusters", "", policy],
    ["PolicyVersions", "", policy],
    ["DescribeCluster", "", cluster],
    ["ClusterHistory", "", cluster],
    ["ExplainMachine", "", () => ({ name: anyOf(failing).node })],
    ["MachineTimeline", "90 days", () => ({ name: anyOf(victims).node, sinceAt: daysAgo(90) })],
  ];
}

function analyses(): Call[] {
  const month = (): object => ({ sinceAt: daysAgo(30) });
  const report = (by: string) => (): object => ({ filter: month(), by, rows: 10_000, listed: 500 });
  return [
    ["GetReport", "30 days by cluster", report("CLUSTER")],
    ["GetReport", "30 days by cause", report("CAUSE")],
    ["ListHosts", "30 days", () => ({ filter: month(), limit: 500 })],
    ["GetConditionStatistics", "30 days", () => ({ filter: month(), timed: false })],
    ["GetJoinStatistics", "30 days", () => ({ filter: month(), timed: false })],
    ["PreviewPolicies", "every Machine", () => ({ input: { files: draftFiles(NOT_READY_FOR_A_MINUTE) } })],
  ];
}

async function sample(count: number, call: () => Promise<unknown>): Promise<number[]> {
  const endAt = performance.now() + LONGEST_SAMPLING_SECONDS * 1000;
  const seconds: number[] = [];
  while (seconds.length < count && performance.now() < endAt) seconds.push(await secondsFor(call));
  return seconds;
}

export async function* timeQueries(service: Service, scene: Scene): AsyncGenerator<Figure> {
  const run = ([name, , variables]: Call, token?: string): Promise<unknown> =>
    service.query(QUERIES[name].text, { ...PAGE, ...variables?.() }, token);
  const titleOf = ([name, variant]: Call): string => `Query ${name}${variant ? ` (${variant})` : ""}`;
  async function p99(title: string, call: Call, token?: string): Promise<Figure> {
    const times = (await sample(SAMPLES, () => run(call, token))).map((seconds) => 1000 * seconds);
    const what = `${title}: p99 of ${times.length}, with a median of ${percentile(times, 50).toFixed(0)} ms`;
    return { what, unit: "ms", value: percentile(times, 99), limit: 100 };
  }
  for (const call of pages(scene)) yield p99(titleOf(call), call);
  for (const name of ["ListMachines", "ListClusters", "ListAttention", "ListEvents"] as const) {
    yield p99(`${titleOf([name])} as a team's viewer`, [name], scene.teamToken);
  }
  for (const call of analyses()) {
    const times = await sample(3, () => run(call));
    yield { what: `${titleOf(call)}: median of ${times.length}`, unit: "s", value: percentile(times, 50), limit: 2 };
  }
}

export async function* timeSignals(service: Service, { victims }: Scene): AsyncGenerator<Figure> {
  for (const [count, samples] of [
    [1, 100],
    [1000, 3],
  ] as const) {
    const alert = (): object => {
      const { cluster, node } = anyOf(victims);
      return {
        status: "firing",
        labels: { alertname: `Gpu${Math.floor(Math.random() * 1000)}`, cluster, node },
        startsAt: daysAgo(0),
      };
    };
    const times = await sample(samples, () => service.sendAlerts(Array.from({ length: count }, alert)));
    yield { what: `A delivery of ${count} signals: median`, unit: "ms", value: 1000 * percentile(times, 50) };
  }
}
