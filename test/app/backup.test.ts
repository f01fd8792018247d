import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { postgresClientProgram } from "../../src/app/local/postgres.ts";
import { obtainProgram } from "../../src/app/local/programs.ts";
import { postgresMajor } from "../../src/store/inspect.ts";
import { runCli } from "../cli/support.ts";
import { alert, signalApi } from "../services/signals/support.ts";
import { temporaryFolder } from "../support/cleanup.ts";
import { LONG_NOT_READY, operator, startFleet } from "../support/fleet.ts";
import { createDatabase } from "../support/postgres.ts";
import { run } from "../support/run.ts";
import { startService } from "../support/service.ts";

async function cli(args: string[], env: Record<string, string>) {
  for (const [name, value] of Object.entries({ DATABASE_URL: "", ...env })) vi.stubEnv(name, value);
  const { code, stderr } = await runCli(args).finally(() => vi.unstubAllEnvs());
  if (code !== 0) throw new Error(stderr);
}

describe("backup and restore", () => {
  const folder = temporaryFolder();
  const file = join(folder, "first.dump");

  it("carry a running service through a local database into a new one, which is held until it is released", async () => {
    const { sim, service, api, untilWritten, repairs } = await startFleet({ clusters: { one: 10 } });
    sim.setCondition("one", "one-m0", LONG_NOT_READY);
    await untilWritten("marked", "one-m0");
    const events = await api.events();
    await signalApi(service).post([alert("one", "one-m5")]);
    await cli(["backup", file], { DATABASE_URL: service.databaseUrl });
    await service.stop();
    expect(statSync(file).mode & 0o777).toBe(0o600);

    const local = { FLEETMEDIC_DATA_DIR: join(temporaryFolder(), "data") };
    await cli(["restore", file], local);
    const running = await startService({ role: "api", databaseUrl: "", env: local });
    await cli(["backup", join(folder, "second.dump")], local);
    await running.stop();

    const { url } = await createDatabase({ migrated: false });
    await cli(["restore", join(folder, "second.dump")], { DATABASE_URL: url });
    const again = await startService({ databaseUrl: url });
    const restored = operator(again);
    expect((await restored.events()).slice(0, events.length)).toEqual(events);
    // The backup cannot know whether it has been resolved since.
    expect(await signalApi(again).list({})).toMatchObject([{ nodeName: "one-m5", status: "EXPIRED" }]);
    sim.setCondition("one", "one-m1", LONG_NOT_READY);
    const { decision } = await restored.untilHeld("one-m1", "HELD");
    expect(decision.holds[0].message).toContain("restored from a backup");
    await restored.untilRepair("one-m0", "WITHDRAWN");
    expect(repairs("marked")).toEqual(["one-m0"]);
    // Two restores and two starts have placed one hold, and raised one alert.
    expect(await restored.events({ types: ["HOLD_PLACED"] })).toMatchObject([{ alertStatus: "FIRING" }]);

    await cli(["release", "fleet"], { FLEETMEDIC_URL: again.url, FLEETMEDIC_TOKEN: again.token });
    await untilWritten("marked", "one-m1");
    expect(repairs("marked").filter((name) => name === "one-m1")).toHaveLength(1);
    await restored.untilRepair("one-m0", "IN_PROGRESS");
    expect(await restored.events({ types: ["REMEDIATION_STARTED"] })).toHaveLength(3);
  });

  it("write a file that pg_restore also loads by itself", async () => {
    const { url, query } = await createDatabase({ migrated: false });
    const program = await obtainProgram(postgresClientProgram("pg_restore", await postgresMajor(url)));
    await run(program, ["--single-transaction", `--dbname=${url}`, file]);
    expect(await query("SELECT name FROM registrations")).toEqual([{ name: "management" }]);
  });

  it("overwrite nothing, and leave nothing half done", async () => {
    const [used, empty] = await Promise.all([createDatabase(), createDatabase({ migrated: false })]);
    await expect(cli(["restore", file], { DATABASE_URL: used.url })).rejects.toThrow("not empty");
    await expect(cli(["backup", file], { DATABASE_URL: used.url })).rejects.toThrow("exists");
    await expect(cli(["backup", join(folder, "third.dump")], { DATABASE_URL: empty.url })).rejects.toThrow("is empty");
    expect(readdirSync(folder).sort()).toEqual(["first.dump", "second.dump"]);

    const cut = join(temporaryFolder(), "cut.dump");
    writeFileSync(cut, readFileSync(file).subarray(0, -2000));
    await expect(cli(["restore", cut], { DATABASE_URL: empty.url })).rejects.toThrow("pg_restore: error");
    expect(await empty.query("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")).toEqual([]);
  });
});
