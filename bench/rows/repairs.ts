import { setTimeout as sleep } from "node:timers/promises";
import { type FleetRow, HEARTBEAT_SECONDS, measureOn, OVERDUE, READY, type Settings, scaled } from "../fleet.ts";
import { coresDuring, percentile, waitFor } from "../measure.ts";
import type { Figure } from "../report.ts";

const FAULTS_PER_SECOND = 2;
export const ROOMY_BUDGET = {
  apiVersion: "fleetmedic/v1",
  kind: "RemediationBudget",
  metadata: { name: "fleet" },
  spec: { limit: "100%" },
};

const row: FleetRow = async (fleet, bare, { seconds }) => {
  // Few enough in any one cluster that no brake has a say.
  const victims = fleet.victims(Math.min(FAULTS_PER_SECOND * seconds, 3 * fleet.clusters.length));
  const bareMs: number[] = [];
  for (const victim of victims) bareMs.push(1000 * (await fleet.bareSecondsFor(bare, [victim], READY)));
  await fleet.sim.call("setHeartbeats", HEARTBEAT_SECONDS);
  const [bareCores] = await coresDuring([() => bare.usage()], () => sleep(seconds * 500));
  const bareMib = bare.usage().mib;

  return async ({ service }) => {
    await service.apply(ROOMY_BUDGET);
    await sleep(seconds * 500);
    const failedAt = new Map<string, number>();
    const [cores = 0] = await coresDuring([service.usageWithServers], () =>
      fleet.spread(victims, seconds, async ({ cluster, node }) => {
        failedAt.set(node, Date.now());
        await fleet.sim.call("setCondition", cluster, node, OVERDUE);
      }),
    );
    await waitFor("every fault is marked", async () => (await fleet.sim.call("repairs")).length >= victims.length);
    const delays = (await fleet.sim.call("repairs")).map(
      ({ machine, at }) => at - (failedAt.get(machine) ?? -Infinity),
    );
    const title = `Repairs in ${fleet.clusters.length} clusters`;
    return [
      { what: `${title}: fault to mark, p50`, unit: "ms", value: percentile(delays, 50), bare: percentile(bareMs, 50) },
      {
        what: `${title}: fault to mark, p99`,
        unit: "ms",
        value: percentile(delays, 99),
        bare: percentile(bareMs, 99),
      },
      {
        what: `${title}: memory with Postgres and Redis`,
        unit: "MiB",
        value: service.usageWithServers().mib,
        bare: bareMib,
      },
      {
        what: `${title}: CPU with Postgres and Redis`,
        unit: "cores",
        value: cores,
        bare: bareCores,
      },
    ];
  };
};

export function repairs(settings: Settings): Promise<Figure[]> {
  return measureOn({ clusters: scaled(500, settings), machinesEach: 20, nodeBytes: 8000 }, [row], settings);
}
