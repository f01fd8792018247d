import type { FleetRow } from "../fleet.ts";
import { peakMib } from "../measure.ts";

export const MEMORY_LIMIT_MIB = 1536;

export const sync: FleetRow = (fleet, bare) => {
  const bareMib = bare.usage().mib;
  return Promise.resolve(({ service, syncSeconds }) =>
    Promise.resolve([
      {
        what: `All ${fleet.machines} Machines of ${fleet.clusters.length} clusters judged`,
        unit: "s",
        value: syncSeconds,
        bare: bare.syncSeconds,
        limit: 3 * bare.syncSeconds,
      },
      { what: "Peak memory until then", unit: "MiB", value: peakMib(service.pid), limit: MEMORY_LIMIT_MIB },
      { what: "Memory then", unit: "MiB", value: service.usage().mib, bare: bareMib },
      { what: "Memory then, with Postgres and Redis", unit: "MiB", value: service.usageWithServers().mib },
    ]),
  );
};
