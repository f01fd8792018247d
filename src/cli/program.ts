import { Command } from "commander";
import { packageVersion } from "../runtime/package-files.ts";
import { addBackupCommand, addRestoreCommand } from "./commands/backup.ts";
import { addConvertCommand } from "./commands/convert.ts";
import { addEvaluateCommand } from "./commands/evaluate.ts";
import { addRbacCommand } from "./commands/rbac.ts";
import { addSchemaCommand } from "./commands/schema.ts";
import { addServeCommand } from "./commands/serve.ts";

// A command's file imports only light modules at its top, and the rest when it runs, so that the CLI starts fast.
const GROUPS: Record<string, ((program: Command) => void)[]> = {
  "Without a service:": [addEvaluateCommand, addConvertCommand, addRbacCommand, addSchemaCommand],
  "Running the service:": [addServeCommand, addBackupCommand, addRestoreCommand],
};

export function buildProgram(): Command {
  const program = new Command("fleetmedic")
    .description("Machine health checks and safe remediation across a fleet of Kubernetes clusters.")
    .version(packageVersion())
    .showHelpAfterError("Add --help to see the usage.")
    .exitOverride();
  for (const [heading, commands] of Object.entries(GROUPS)) {
    program.commandsGroup(heading);
    for (const addCommand of commands) addCommand(program);
  }
  return program;
}
