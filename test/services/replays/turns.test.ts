import { expect, it } from "vitest";
import { startReplayWorker } from "../../../workers/replay.ts";
import { createToken } from "../../graphql/seed.ts";
import { onCleanup } from "../../support/cleanup.ts";
import { workersPolicy } from "../../support/fleet.ts";
import { startService } from "../../support/service.ts";
import { until } from "../../support/until.ts";

it("one caller's replays do not all run before another's", async () => {
  const service = await startService({ role: "api" });
  const [many, one] = [await createToken(service, "many", "OPERATOR"), await createToken(service, "one", "OPERATOR")];
  const files = [{ name: "draft.json", content: JSON.stringify(workersPolicy()) }];
  const input = { files, fromAt: new Date(Date.now() - 60_000).toISOString() };
  const START = "mutation($input: ReplayStartInput!) { replayStart(input: $input) { replay { id } } }";
  for (const token of [many, many, many, one]) await service.query(START, { input }, token);

  const worker = startReplayWorker(service.backend);
  onCleanup(() => worker.stop());
  const ended = () =>
    service.backend.database.replay.findMany({ where: { state: "COMPLETED" }, orderBy: { endedAt: "asc" } });
  await until("all have run", async () => (await ended()).length === 4);
  expect((await ended()).map(({ startedBy }) => startedBy)).toEqual(
    ["many", "one", "many", "many"].map((name) => `token:${name}`),
  );
});
