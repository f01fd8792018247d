import { type Fleet, OVERDUE, READY, type Victim } from "../fleet.ts";
import { waitFor } from "../measure.ts";
import type { Service } from "../service.ts";

export interface Scene {
  /** Of all Machines. */
  victims: Victim[];
  /** Those that are failing now. */
  failing: Victim[];
  /** The token of a viewer of one cluster in seven. */
  teamToken: string;
}

const FAILING_SHARE = 0.01;
const FAILING_IN_OUTAGE = 12;

/** Returns the name of the Machine, which is one that `setScene` leaves alone. */
export async function failAndRecover(fleet: Fleet, service: Service): Promise<string> {
  const victims = fleet.victims(fleet.machines, fleet.clusters.slice(-1)).slice(-1);
  await fleet.setAtOnce(victims, { ...OVERDUE, ageSeconds: 0 });
  await waitFor("the fault is seen", async () => (await service.count("healthy")) < fleet.machines);
  await fleet.setAtOnce(victims, READY);
  await service.untilHealthy(fleet.machines);
  return victims[0]?.node ?? "";
}

/** One Machine in a hundred fails and one cluster has an outage, which leaves repairs, holds and alerts to list. */
export async function setScene(fleet: Fleet, service: Service): Promise<Scene> {
  const failing = fleet.victims(Math.ceil(fleet.machines * FAILING_SHARE), fleet.clusters.slice(1).reverse());
  const outage = fleet.victims(FAILING_IN_OUTAGE, fleet.clusters.slice(0, 1));
  await fleet.setAtOnce([...failing, ...outage], OVERDUE);
  const expected = failing.length + outage.length;
  await waitFor("the faults are recorded", async () => (await service.count("unhealthy")) === expected, 500);
  const teamToken = await service.cli(["token", "create", "team", "--role", "viewer", "-l", "team=t3"]);
  return { victims: fleet.victims(fleet.machines), failing, teamToken: teamToken.trim() };
}

export function anyOf<Item>(items: readonly Item[]): Item {
  const item = items[Math.floor(Math.random() * items.length)];
  if (item === undefined) throw new Error("there is nothing to choose from");
  return item;
}
