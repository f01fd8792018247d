import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { postgresProgram } from "../../src/app/local/postgres.ts";
import { checkObtainable, obtainProgram, type Program } from "../../src/app/local/programs.ts";
import { REDIS } from "../../src/app/local/redis.ts";
import { temporaryFolder } from "../support/cleanup.ts";

const TOOL: Program = { title: "Tool", names: ["tool"], conda: "tool=1", apt: "tool-deb", brew: "tool-deb" };

function folderWith(scripts: Record<string, string>) {
  const folder = temporaryFolder();
  for (const [name, body] of Object.entries(scripts))
    writeFileSync(join(folder, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  return folder;
}

/** Stands in for `conda create --yes --prefix PREFIX …`, and notes each call. */
const INSTALLER = 'echo "$@" >>"$0.calls"; mkdir -p "$4/bin"; cp "$0" "$4/bin/tool"';

describe("programs", () => {
  it("are taken from the PATH, passing over one that is too old", async () => {
    const old = folderWith({ "redis-server": "echo Redis server v=6.0.16" });
    const current = folderWith({ "valkey-server": "echo Valkey server v=9.1.0" });
    const search = { path: `${old}:${current}`, cacheDir: temporaryFolder() };
    expect(await obtainProgram(REDIS, search)).toBe(join(current, "valkey-server"));
  });

  it("are fetched once, from conda-forge alone, however many ask", async () => {
    const search = { path: folderWith({ mamba: INSTALLER }), cacheDir: temporaryFolder() };
    const paths = await Promise.all([obtainProgram(TOOL, search), obtainProgram(TOOL, search)]);
    const prefix = join(search.cacheDir, "programs", "tool-1");
    expect(paths).toEqual([join(prefix, "bin", "tool"), join(prefix, "bin", "tool")]);
    expect(readFileSync(join(search.path, "mamba.calls"), "utf8")).toBe(
      `create --yes --prefix ${prefix} --override-channels --channel conda-forge tool=1\n`,
    );
    expect(await obtainProgram(TOOL, { ...search, path: "" })).toBe(paths[0]);
  });

  it("are not used when their fetch broke off", async () => {
    const search = { path: folderWith({ conda: `${INSTALLER}; exit 1` }), cacheDir: temporaryFolder() };
    await expect(obtainProgram(TOOL, search)).rejects.toThrow(/could not get Tool.*install tool-deb/s);
    await expect(obtainProgram(TOOL, { ...search, path: "" })).rejects.toThrow("Cannot find Tool");
  });

  it("get one command that installs all that are missing", () => {
    const search = { path: "", cacheDir: temporaryFolder() };
    expect(() => checkObtainable([TOOL, REDIS], search)).toThrow(/Cannot find Tool or Redis.*install tool-deb redis/s);
  });

  it("match the Postgres version that wrote the data", () => {
    const folder = temporaryFolder();
    mkdirSync(join(folder, "data"));
    writeFileSync(join(folder, "data", "PG_VERSION"), "16\n");
    const version = (number: string) =>
      join(folderWith({ postgres: `echo "postgres (PostgreSQL) ${number}"`, initdb: "" }), "postgres");
    const program = postgresProgram(folder);
    expect([program.accepts?.(version("16.4")), program.accepts?.(version("17.1"))]).toEqual([true, false]);
    expect(program.conda).toBe("postgresql=16");
    expect(postgresProgram().accepts?.(version("13.9"))).toBe(false);
  });
});
