import { setTimeout as sleep } from "node:timers/promises";
import { conditionOf } from "../../src/simulator/api/objects.ts";
import { type Fleet, type FleetRow, HEARTBEAT_SECONDS, OVERDUE, READY, type Victim } from "../fleet.ts";
import { peakMib, percentile, waitFor } from "../measure.ts";
import { type Service, TIMEOUT_SECONDS } from "../service.ts";
import { MEMORY_LIMIT_MIB } from "./sync.ts";

export const VERDICTS = "subscription { events(filter: { types: [VERDICT_CHANGED] }) { cursor machineName details } }";
export interface VerdictEvent {
  cursor: string;
  machineName: string;
  details: { to: string };
}

/** Enough for ten samples past the p99. */
export const FAILURES = 1000;
/** 8 faults a second. Among 200,000 Machines, the built-in budget sustains 3.3 repairs a second. */
const WINDOW_SECONDS = 125;

const LEAD_SECONDS = 3;
/** Enough to record all the faults that are made at once. */
const LONG_LEAD_SECONDS = 10;

/**
 * By Node, the milliseconds from each Machine's deadline until a subscriber hears that it is unhealthy. The deadlines
 * are evenly spread. With `upset`, all timers are running before that is called, just before the first is due.
 */
export async function delays(
  fleet: Fleet,
  service: Service,
  victims: Victim[],
  upset?: () => void,
): Promise<Map<string, number>> {
  const deadlines = new Map<string, number>();
  const heard = new Map<string, number>();
  const unsubscribe = await service.subscribe<VerdictEvent>(VERDICTS, ({ machineName, details }) => {
    if (details.to === "UNHEALTHY" && !heard.has(machineName)) heard.set(machineName, Date.now());
  });
  async function fail({ cluster, node }: Victim, dueInSeconds: number): Promise<void> {
    await fleet.sim.call("setCondition", cluster, node, { ...OVERDUE, ageSeconds: TIMEOUT_SECONDS - dueInSeconds });
    const found = await fleet.sim.call("get", { kind: "Node", name: node, cluster });
    const since = conditionOf(found ?? undefined, "Ready")?.lastTransitionTime;
    deadlines.set(node, Date.parse(String(since)) + TIMEOUT_SECONDS * 1000);
  }
  if (upset) {
    await Promise.all(
      victims.map((victim, index) => fail(victim, LONG_LEAD_SECONDS + (WINDOW_SECONDS * index) / victims.length)),
    );
    await sleep(Math.min(...deadlines.values()) - Date.now() - 100).then(upset);
  } else {
    await fleet.spread(victims, WINDOW_SECONDS, (victim) => fail(victim, LEAD_SECONDS));
  }
  await waitFor("every verdict is heard", () => victims.every(({ node }) => heard.has(node)));
  unsubscribe();
  await fleet.setAtOnce(victims, READY);
  await service.untilNoRepairs();
  return new Map([...deadlines].map(([node, deadline]) => [node, (heard.get(node) ?? Infinity) - deadline]));
}

export async function delaysWhileHanging(fleet: Fleet, service: Service): Promise<Map<string, number>> {
  const hanging = fleet.clusters.filter((_, index) => index % 10 === 9);
  const others = fleet.clusters.filter((_, index) => index % 10 !== 9).reverse();
  await Promise.all(hanging.map((cluster) => fleet.sim.call("inject", cluster, { kind: "hang" })));
  const found = await delays(fleet, service, fleet.victims(FAILURES, others));
  await Promise.all(hanging.map((cluster) => fleet.sim.call("heal", cluster)));
  return found;
}

export const deadlines: FleetRow = async (fleet, bare) => {
  const victims = fleet.victims(FAILURES);
  const bareMs: number[] = [];
  for (const victim of victims.slice(0, FAILURES / 5))
    bareMs.push(1000 * (await fleet.bareSecondsFor(bare, [victim], READY)));
  return async ({ service }) => {
    await fleet.sim.call("setHeartbeats", HEARTBEAT_SECONDS);
    const calm = await delays(fleet, service, victims);
    await service.untilHealthy(fleet.machines);
    const troubled = await delaysWhileHanging(fleet, service);
    await fleet.sim.call("setHeartbeats", null);
    const p99 = { unit: "ms", limit: 1000 };
    return [
      {
        what: "Deadline to subscriber, p99",
        ...p99,
        value: percentile([...calm.values()], 99),
        bare: percentile(bareMs, 99),
      },
      { what: "The same, a tenth of the clusters hanging", ...p99, value: percentile([...troubled.values()], 99) },
      { what: "Peak memory until then", unit: "MiB", value: peakMib(service.pid), limit: MEMORY_LIMIT_MIB },
    ];
  };
};
