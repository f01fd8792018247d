import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { runCli } from "../cli/support.ts";
import { startInbox } from "../services/receivers/support.ts";
import { temporaryFolder } from "../support/cleanup.ts";
import { LONG_NOT_READY, operator, startFleet } from "../support/fleet.ts";
import { startService } from "../support/service.ts";

it("a missing key stops the start and writes no new one, and reset-key costs only the stored credentials", async () => {
  const env = { FLEETMEDIC_DATA_DIR: join(temporaryFolder(), "data"), FLEETMEDIC_ENCRYPTION_KEY: "" };
  const local = { databaseUrl: "", env };
  const keyFile = join(env.FLEETMEDIC_DATA_DIR, "encryption-key");
  const { sim, service, api, registration, untilWritten } = await startFleet({ service: local });
  const { url } = await startInbox();
  await api.change("receiverCreate", { name: "pager", kind: "WEBHOOK", url });
  await service.stop();
  const lostKey = readFileSync(keyFile, "utf8");
  rmSync(keyFile);

  await expect(startService(local)).rejects.toThrow(/encryption key is missing.*\n.*fleetmedic reset-key/);
  expect(existsSync(keyFile)).toBe(false);

  for (const [name, value] of Object.entries({ DATABASE_URL: "", ...env })) vi.stubEnv(name, value);
  const { stdout } = await runCli(["reset-key"]).finally(() => vi.unstubAllEnvs());
  expect(stdout).toContain("fleetmedic register management --update");
  expect(stdout).toContain("fleetmedic receiver update pager --url");
  expect(readFileSync(keyFile, "utf8")).not.toBe(lostKey);

  const after = operator(await startService(local));
  await expect(after.change("receiverUpdate", { name: "pager", paused: false })).rejects.toThrow("Give its url again");
  const { signingSecret } = await after.change("receiverUpdate", { name: "pager", url }, "signingSecret");
  expect(signingSecret).toMatch(/^whsec_/);
  await after.change("registrationUpdate", { id: registration.id, kubeconfig: sim.kubeconfig() });
  sim.setCondition("one", "one-m0", LONG_NOT_READY);
  await untilWritten("marked", "one-m0");
});
