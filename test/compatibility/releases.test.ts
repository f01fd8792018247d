import { readdirSync, readFileSync } from "node:fs";
import { buildSchema } from "graphql";
import { describe, expect, it } from "vitest";
import { packagePath } from "../../src/config/package-files.ts";
import { Prisma } from "../../src/store/database.ts";
import { SEALED_COLUMNS } from "../../src/store/sealed.ts";
import { createDatabase } from "../support/postgres.ts";
import { startService } from "../support/service.ts";
import { breakingChanges, contractOf, currentSchema, queriesForEverything } from "./schema.ts";

const RELEASES = packagePath("test/compatibility/releases");

describe.each(readdirSync(RELEASES))("release %s", (version) => {
  const read = (name: string) => readFileSync(`${RELEASES}/${version}/${name}`, "utf8");

  it("has a GraphQL schema that this version does not break", () => {
    expect(breakingChanges(read("schema.graphql"), currentSchema())).toEqual([]);
  });

  it("wrote a database that this version migrates and reads whole", async () => {
    const database = await createDatabase({ migrated: false });
    await database.query(read("database.sql"));
    // With no worker, so that nothing dials the addresses in the dump.
    const service = await startService({
      role: "api",
      databaseUrl: database.url,
      env: { FLEETMEDIC_MAX_COST: "1000000000" },
    });

    for (const model of Object.values(Prisma.ModelName)) {
      await Reflect.get(service.backend.database, model.charAt(0).toLowerCase() + model.slice(1)).findMany();
    }
    for (const { table, column } of SEALED_COLUMNS) {
      for (const { sealed } of await database.query<{ sealed: string }>(`SELECT ${column} AS sealed FROM ${table}`)) {
        expect(service.backend.cipher.open(sealed)).not.toBe("");
      }
    }
    const everything = {};
    for (const query of queriesForEverything(currentSchema())) Object.assign(everything, await service.query(query));
    expect(everything).toMatchObject({
      clusters: { totalCount: 2 },
      machines: { totalCount: 6 },
      remediations: { nodes: [{ machineName: "one-m0", state: "REPLACED" }] },
      healthPolicies: { nodes: [{ name: "gpu" }, { name: "workers", versions: { totalCount: 2 } }] },
      rollouts: { totalCount: 1 },
      receivers: { nodes: [{ name: "pager" }] },
    });
  });
});

describe("the check for breaking changes", () => {
  const released = contractOf(buildSchema('type Query { "Doc." a(x: Int): String! b: State } enum State { ON OFF }'));

  it.each([
    ["a field that is gone", "type Query { a(x: Int): String! } enum State { ON OFF }"],
    ["a result that may now be null", "type Query { a(x: Int): String b: State } enum State { ON OFF }"],
    ["an argument that is now required", "type Query { a(x: Int!): String! b: State } enum State { ON OFF }"],
    ["an enum value that is gone", "type Query { a(x: Int): String! b: State } enum State { ON }"],
  ])("fails on %s", (_, sdl) => {
    expect(breakingChanges(released, buildSchema(sdl))).toHaveLength(1);
  });

  it("passes additions", () => {
    const grown = "type Query { a(x: Int, y: Int): String! b: State! c: Int } enum State { ON OFF NEW }";
    expect(breakingChanges(released, buildSchema(grown))).toEqual([]);
  });
});
