import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { packagePath } from "../../src/config/package-files.ts";
import { loadSettings } from "../../src/config/settings.ts";
import { temporaryFolder } from "../support/cleanup.ts";
import { testProgram } from "../support/programs.ts";
import { run } from "../support/run.ts";

/** Reads the file and needs no Docker engine. The project's folder is a new one, so no real .env is read. */
async function configure(folder: string) {
  const args = ["--file=docker-compose.yml", `--project-directory=${folder}`, "config", "--format=json"];
  return JSON.parse(await run(await testProgram("docker-compose"), args, { env: { HOME: folder } }));
}

describe("docker-compose.yml", () => {
  it("gives an API and scalable workers settings that they accept, and publishes one port, on loopback", async () => {
    const folder = temporaryFolder();
    await run("deploy/write-env.sh", [join(folder, ".env")]);
    const { api, worker, postgres, redis } = (await configure(folder)).services;
    expect([api.command, worker.command]).toEqual([
      ["serve", "--role", "api"],
      ["serve", "--role", "worker"],
    ]);
    expect(worker.environment).toEqual(api.environment);
    const settings = loadSettings(api.environment);
    expect(new URL(settings.databaseUrl!).password).toBe(postgres.environment.POSTGRES_PASSWORD);
    expect(redis.command).toContain(new URL(settings.redisUrl!).password);
    expect(api.ports).toMatchObject([{ host_ip: "127.0.0.1", target: settings.port }]);
    expect([worker.ports, worker.container_name, postgres.ports, redis.ports].filter(Boolean)).toEqual([]);
  });

  it("has no default secrets", async () => {
    await expect(configure(temporaryFolder())).rejects.toThrow("run deploy/write-env.sh");
  });

  it("has its secrets written once, for their owner alone", async () => {
    const file = join(temporaryFolder(), ".env");
    await run("deploy/write-env.sh", [file]);
    expect(statSync(file).mode & 0o777).toBe(0o600);
    await expect(run("deploy/write-env.sh", [file])).rejects.toThrow("exists");
  });
});

describe("the Dockerfile", () => {
  it("runs as a user that is not root, with the files that the service reads", () => {
    const image = readFileSync(packagePath("Dockerfile"), "utf8")
      .split(/^FROM /m)
      .at(-1);
    expect(image).toMatch(/^USER [1-9]\d*/m);
    const { files } = JSON.parse(readFileSync(packagePath("package.json"), "utf8"));
    for (const path of files.filter((name: string) => !/^(deploy|docs|examples|schemas)/.test(name)))
      expect(image).toContain(`/app/${path} ${path}\n`);
  });
});
