import assert from "node:assert/strict";
import { DAY_MS } from "../src/store/history-partitions.ts";
import { type FleetRow, measureOn, type Settings, scaled } from "./fleet.ts";
import { residentMib, secondsFor, waitFor } from "./measure.ts";
import { writePast } from "./replay-past.ts";
import { draftFiles, NOT_READY_FOR_A_MINUTE } from "./preview.ts";
import { type Figure, progress } from "./report.ts";
import type { Service } from "./service.ts";

const DAYS = 30;

interface Replayed {
  state: string;
  summary: { changes: number; added: number; sooner: number };
}

async function replayOnce(
  service: Service,
  fromAt: number,
  days: number,
): Promise<Replayed["summary"] & Record<"seconds" | "cpuSeconds" | "mib", number>> {
  const files = draftFiles(NOT_READY_FOR_A_MINUTE);
  const input = { files, fromAt: new Date(fromAt).toISOString(), toAt: new Date(fromAt + days * DAY_MS).toISOString() };
  const start = "mutation($input: ReplayStartInput!) { replayStart(input: $input) { replay { id } } }";
  const read = async (id: string): Promise<Replayed> =>
    (
      await service.query<{ replay: Replayed }>(
        "query($id: ID!) { replay(id: $id) { state summary { changes added sooner } } }",
        { id },
      )
    ).replay;
  const cpuBefore = service.usageWithServers().cpuSeconds;
  let [id, mib] = ["", 0];
  const seconds = await secondsFor(async () => {
    ({ id } = (await service.query<{ replayStart: { replay: { id: string } } }>(start, { input })).replayStart.replay);
    const hasEnded = async (): Promise<boolean> => {
      mib = Math.max(mib, residentMib(service.pid));
      return !["QUEUED", "RUNNING"].includes((await read(id)).state);
    };
    await waitFor("the replay ends", hasEnded, 250);
  });
  const { state, summary } = await read(id);
  assert.equal(state, "COMPLETED");
  assert.ok(summary.added > 0 && summary.sooner > 0, "the replay found no repairs");
  return { ...summary, seconds, cpuSeconds: service.usageWithServers().cpuSeconds - cpuBefore, mib };
}

const row: FleetRow = ({ machines }, _bare, settings) =>
  Promise.resolve(async ({ service }) => {
    const fromAt = Date.now() - (DAYS + 1) * DAY_MS;
    progress("writing history");
    await writePast(service.databaseUrl, { fromAt, days: DAYS, changes: scaled(1_000_000, settings) });
    const quarter = await replayOnce(service, fromAt, DAYS / 4);
    const { changes, seconds, cpuSeconds, mib } = await replayOnce(service, fromAt, DAYS);
    return [
      { what: `Replay of ${changes} changes to ${machines} Machines`, unit: "s", value: seconds, limit: 10 },
      { what: "CPU time for it, Postgres included", unit: "s", value: cpuSeconds },
      { what: "Most memory of the service meanwhile", unit: "MiB", value: mib },
      { what: "The same, for a quarter of the range", unit: "MiB", value: quarter.mib },
    ];
  });

export function replay(settings: Settings): Promise<Figure[]> {
  return measureOn({ clusters: scaled(500, settings), machinesEach: 20, nodeBytes: 30_000 }, [row], settings);
}
