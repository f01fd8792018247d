import { type FleetRow, OVERDUE, READY, scaled } from "../fleet.ts";
import { secondsFor, waitFor } from "../measure.ts";

export const storm: FleetRow = async (fleet, bare, settings) => {
  const victims = fleet.victims(scaled(10_000, settings));
  const bareSeconds = await fleet.bareSecondsFor(bare, victims, OVERDUE);
  await fleet.bareSecondsFor(bare, victims, READY);
  return async ({ service }) => {
    let slowestAnswerSeconds = 0;
    async function allRecorded(): Promise<boolean> {
      const askedAt = performance.now();
      const unhealthy = await service.count("unhealthy");
      slowestAnswerSeconds = Math.max(slowestAnswerSeconds, (performance.now() - askedAt) / 1000);
      return unhealthy === victims.length;
    }
    const seconds = await secondsFor(() =>
      Promise.all([fleet.setAtOnce(victims, OVERDUE), waitFor("every failure is recorded", allRecorded, 250)]),
    );
    await fleet.setAtOnce(victims, READY);
    return [
      {
        what: `${victims.length} Nodes fail at once: all recorded`,
        unit: "s",
        value: seconds,
        bare: bareSeconds,
        limit: 10,
      },
      { what: "Slowest fleet summary meanwhile", unit: "s", value: slowestAnswerSeconds },
    ];
  };
};
