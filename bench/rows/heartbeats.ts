import { setTimeout as sleep } from "node:timers/promises";
import { historyRows } from "../database.ts";
import { type FleetRow, HEARTBEAT_SECONDS } from "../fleet.ts";
import { coresDuring, type Usage } from "../measure.ts";

export const heartbeats: FleetRow = async (fleet, bare, { seconds }) => {
  async function coresOf(...groups: (() => Usage)[]): Promise<number[]> {
    await fleet.sim.call("setHeartbeats", HEARTBEAT_SECONDS);
    // What is left of the start-up, its garbage above all, is not the cost of heartbeats.
    await sleep(seconds * 500);
    const cores = await coresDuring(groups, () => sleep(seconds * 1000));
    await fleet.sim.call("setHeartbeats", null);
    return cores;
  }

  const [bareCores = 0] = await coresOf(() => bare.usage());
  return async ({ service }) => {
    const rowsBefore = await historyRows(service);
    const [own = 0, all = 0] = await coresOf(service.usage, service.usageWithServers);
    return [
      { what: "Heartbeats only: CPU", unit: "cores", value: own, bare: bareCores, limit: 1.5 * bareCores },
      { what: "Heartbeats only: CPU with Postgres and Redis", unit: "cores", value: all },
      { what: "Heartbeats only: history", unit: "rows", value: (await historyRows(service)) - rowsBefore, limit: 0 },
    ];
  };
};
