import type { Command } from "commander";
import { examples } from "../options.ts";
import { printJson } from "../output.ts";

export function addSchemaCommand(program: Command): void {
  program
    .command("schema")
    .description("print the JSON Schema of HealthPolicy and RemediationBudget, for editors")
    .addHelpText("after", examples("fleetmedic schema > fleetmedic.schema.json"))
    .action(async () => {
      const { manifestJsonSchema } = await import("../../manifests/json-schema.ts");
      printJson(manifestJsonSchema());
    });
}
