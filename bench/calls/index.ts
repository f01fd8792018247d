import { historyRows } from "../database.ts";
import { type FleetRow, HEARTBEAT_SECONDS, scaled } from "../fleet.ts";
import { type Figure, reported } from "../report.ts";
import { timeBackup, timeCommands, timeGuard } from "./commands.ts";
import { timeConsole } from "./console.ts";
import { fillPast, timeDigests } from "./past.ts";
import { timeQueries, timeSignals } from "./queries.ts";
import { failAndRecover, setScene } from "./scene.ts";

/** Everything that users call, on a fleet with a long past and some trouble now. */
export const calls: FleetRow = (fleet, _bare, settings) =>
  Promise.resolve(async ({ service }) => {
    const model = await failAndRecover(fleet, service);
    const scene = await setScene(fleet, service);
    await fillPast(service, model, scaled(10_000_000, settings));
    const figures: Figure[] = [{ what: "History", unit: "rows", value: await historyRows(service) }];
    figures.push(...(await reported(timeDigests(service))));
    await fleet.sim.call("setHeartbeats", HEARTBEAT_SECONDS);
    for (const time of [timeSignals, timeQueries, timeConsole, timeGuard, timeCommands, timeBackup]) {
      figures.push(...(await reported(time(service, scene))));
    }
    await fleet.sim.call("setHeartbeats", null);
    return figures;
  });
