import { setTimeout as sleep } from "node:timers/promises";
import { type CostlyRequest, costlyRequests } from "../costly-requests.ts";
import { type Fleet, type FleetRow, measureOn, OVERDUE, READY, type Settings, scaled } from "../fleet.ts";
import { capMemory, mainThreadMs, peakMib, waitFor } from "../measure.ts";
import { type Figure, progress } from "../report.ts";
import type { Service } from "../service.ts";
import { ROOMY_BUDGET } from "./repairs.ts";

const LIMITS = { markMs: 1000, mib: 1024 };
const FAULTS_PER_INPUT = 10;
const SETTLE_MS = 5000;
const LIST = JSON.stringify(Array.from({ length: 120 }, (_, n) => n));
const NEAR_COST_LIMIT = {
  apiVersion: "fleetmedic/v1",
  kind: "HealthPolicy",
  metadata: { name: "near-limit" },
  spec: {
    priority: 1,
    clusterSelector: { matchLabels: { "fleetmedic/cluster": "large" } },
    checks: {
      unhealthyExpressions: [1000, 1001].map((absent) => ({
        name: `is-${absent}`,
        expression: `${LIST}.exists(a, ${LIST}.exists(b, a == ${absent}))`,
        timeoutSeconds: 60,
      })),
    },
  },
};

function heavyInputs(service: Service, fleet: Fleet): Record<string, () => Promise<unknown>> {
  const sender = (requests: CostlyRequest[]) => (): Promise<unknown> =>
    Promise.all(requests.map(({ query, variables }) => service.query(query, variables).catch(allowRefusal)));
  const cluster = fleet.clusters.at(-1) ?? "";
  let messages = 0;
  let endless: Promise<unknown> | undefined;
  let large: Promise<unknown> | undefined;
  async function addLargeCluster(): Promise<void> {
    await fleet.sim.call("heal", cluster);
    await service.apply(NEAR_COST_LIMIT);
    await fleet.sim.call("addCluster", { name: "large", machines: 2000 });
  }
  return {
    "no heavy input": () => Promise.resolve(),
    ...Object.fromEntries(Object.entries(costlyRequests()).map(([what, requests]) => [what, sender(requests)])),
    "a Node's message of 1 MB": () =>
      fleet.sim.call("setCondition", cluster, `${cluster}-m19`, {
        ...READY,
        message: `${messages++}`.padEnd(1e6, "x"),
      }),
    "a Node list without end": () => (endless ??= fleet.sim.call("inject", cluster, { kind: "endless" })),
    "the first sync of 2,000 Machines under rules near the cost limit": () => (large ??= addLargeCluster()),
  };
}

/** A refusal is a good answer to these inputs. Any other failure spoils the measurement. */
function allowRefusal(error: unknown): void {
  if (!String(error).includes("refused a query")) throw error;
}

const row: FleetRow = (fleet, _bare, { seconds }) =>
  Promise.resolve(async ({ service }) => {
    const liftCap = capMemory(service.pid, LIMITS.mib);
    await service.apply(ROOMY_BUDGET);
    // Repairs wait for the end of a burst, and the first sync is one.
    await sleep(SETTLE_MS);
    const inputs = Object.entries(heavyInputs(service, fleet));
    // Few enough in any one cluster that no brake has a say.
    const each = Math.min(FAULTS_PER_INPUT, Math.floor((3 * fleet.clusters.length) / inputs.length));
    const victims = fleet.victims(each * inputs.length);
    const figures: Figure[] = [];
    for (const [what, send] of inputs) {
      progress(`timing marks during ${what}`);
      const failedAt = new Map<string, number>();
      const done = new AbortController();
      const before = { at: performance.now(), busyMs: mainThreadMs(service.pid) };
      const sending = (async (): Promise<void> => {
        while (!done.signal.aborted) await Promise.all([send().catch(allowRefusal), sleep(100)]);
      })();
      await fleet.spread(victims.splice(0, each), seconds / inputs.length, async ({ cluster, node }) => {
        failedAt.set(node, Date.now());
        await fleet.sim.call("setCondition", cluster, node, OVERDUE);
      });
      const delays = async (): Promise<number[]> =>
        (await fleet.sim.call("repairs")).flatMap(({ machine, at }) => {
          const since = failedAt.get(machine);
          return since === undefined ? [] : [at - since];
        });
      await waitFor("every fault is marked", async () => (await delays()).length >= each);
      done.abort();
      await sending;
      figures.push({
        what: `Slowest mark during ${what}`,
        unit: "ms",
        value: Math.max(...(await delays())),
        limit: LIMITS.markMs,
      });
      const share = (mainThreadMs(service.pid) - before.busyMs) / (performance.now() - before.at);
      figures.push({ what: "… and the main thread's use of a core", unit: "%", value: 100 * share });
    }
    liftCap();
    return [
      ...figures,
      { what: "Most memory of the service meanwhile", unit: "MiB", value: peakMib(service.pid), limit: LIMITS.mib },
    ];
  });

export function stalls(settings: Settings): Promise<Figure[]> {
  return measureOn(
    { clusters: Math.max(2, scaled(500, settings)), machinesEach: 20, nodeBytes: 8000 },
    [row],
    settings,
  );
}
