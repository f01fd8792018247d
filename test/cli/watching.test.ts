import { expect, test } from "vitest";
import { freePort } from "../../src/app/local/ports.ts";
import { LONG_NOT_READY, READY, startFleet } from "../support/fleet.ts";
import { startService } from "../support/service.ts";
import { until } from "../support/until.ts";
import { output, pointAt, spawnCli } from "./support.ts";

test("watch and get -w follow changes, across a restart of the API, until their token is revoked", async () => {
  const { sim, service, api } = await startFleet({ registration: { mode: "OBSERVE" } });
  const front = {
    role: "api",
    databaseUrl: service.databaseUrl,
    env: { FLEETMEDIC_PORT: String(await freePort()) },
  } as const;
  const first = await startService(front);
  pointAt(service);
  pointAt({ url: first.url, token: (await output`token create watcher --role viewer`).trim() });

  const events = spawnCli`watch --type verdict-changed -o json`;
  const table = spawnCli`get machines --state unhealthy -w`;
  const machinesSeen = () =>
    events.stdout
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line).machineName);
  await until("both have started", () => events.stderr.includes("Watching") && table.stdout.includes("STATE"));

  sim.setCondition("one", "one-m0", LONG_NOT_READY);
  await until("both show it", () => machinesSeen().length === 1 && /one-m0 +UNHEALTHY/.test(table.stdout));

  await first.stop();
  sim.setCondition("one", "one-m1", LONG_NOT_READY);
  await api.untilState("one-m1", "UNHEALTHY");
  sim.setCondition("one", "one-m0", READY);
  await api.untilState("one-m0", "HEALTHY");
  await startService(front);
  await until(
    "both catch up",
    () =>
      machinesSeen().length === 3 &&
      /one-m0 +no longer listed/.test(table.stdout) &&
      /one-m1 +UNHEALTHY/.test(table.stdout),
  );
  expect(machinesSeen()).toEqual(["one-m0", "one-m1", "one-m0"]);
  expect(events.stderr).toMatch(/Trying again.*Connected again/s);

  pointAt(service);
  await output`token revoke watcher`;
  expect([await events.code, await table.code]).toEqual([3, 3]);
  expect(
    await output`watch --count 1 --after ${JSON.parse(events.stdout.split("\n")[0]!).cursor} --machine one-m1`,
  ).toContain("one-m1 is UNHEALTHY");
});

test("get -w ends, stream and all, when what it lists is gone", async () => {
  const service = await startService({ role: "api" });
  pointAt(service);
  await output`receiver create hook --kind webhook --url ${service.url} --pause`;
  const watching = spawnCli`get receiver-deliveries hook -w`;
  await until("it has started", () => watching.stdout.includes("RECEIVER"));
  await output`receiver delete hook`;
  expect([await watching.code, watching.stderr]).toEqual([1, "error: There is no receiver named hook.\n"]);
});
