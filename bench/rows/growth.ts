import { type FleetRow, measureOn, READY, scaled } from "../fleet.ts";
import { percentile, secondsFor } from "../measure.ts";
import type { Figure } from "../report.ts";
import { VERDICTS } from "./deadlines.ts";

const CHANGES = 400;
/** A median of round trips on shared cores moves by this much between two runs of the same size. */
const NOISE = 1.25;

/** One Node turns suspect and healthy in turn, each change waiting for the last to be heard. */
const probe: FleetRow = (fleet, bare) => {
  const bareMib = bare.usage().mib;
  return Promise.resolve(async ({ service, syncSeconds }) => {
    const { mib } = service.usage();
    let heard = (): void => {};
    const unsubscribe = await service.subscribe(VERDICTS, () => heard());
    const times: number[] = [];
    for (let index = 0; index < CHANGES; index++) {
      const answered = new Promise<void>((resolve) => {
        heard = resolve;
      });
      const change = index % 2 ? READY : { ...READY, status: "False" };
      times.push(1000 * (await secondsFor(() => Promise.all([fleet.setAtOnce(fleet.victims(1), change), answered]))));
    }
    unsubscribe();
    return [
      { what: "time to judge all", unit: "s", value: syncSeconds, bare: bare.syncSeconds, limit: 10 },
      { what: "memory", unit: "MiB", value: mib, bare: bareMib, limit: 10 },
      { what: "time for one change", unit: "ms", value: percentile(times, 50), limit: NOISE },
    ];
  });
};

/** The probe's limits are on the ratio between the two sizes. */
function ratios(title: string, small: Figure[], large: Figure[]): Figure[] {
  return large.map(({ what, value, bare, limit }, index) => ({
    what: `${title}: ${what}`,
    unit: "times",
    value: value / (small[index]?.value ?? Number.NaN),
    bare: bare && bare / (small[index]?.bare ?? Number.NaN),
    limit,
  }));
}

/** The smaller fleets are measured while the large one is idle. */
export const growth: FleetRow = async (fleet, bare, settings) => {
  const few = scaled(500, settings);
  const on = (clusters: number, machinesEach: number): Promise<Figure[]> =>
    measureOn({ clusters, machinesEach, nodeBytes: 30_000 }, [probe], settings);
  const inOne = ratios(`From ${few} to ${10 * few} Machines in one`, await on(1, few), await on(1, 10 * few));
  const small = await on(few, 20);
  const measure = await probe(fleet, bare, settings);
  return async (running) => [
    ...ratios(`From ${few} to ${fleet.clusters.length} clusters`, small, await measure(running)),
    ...inOne,
  ];
};
