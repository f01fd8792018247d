import { Command } from "commander";
import { addAttentionCommands } from "./commands/attention.ts";
import { packageVersion } from "../config/package-files.ts";
import { addBackupCommand, addRestoreCommand } from "./commands/backup.ts";
import { addApplyCommand } from "./commands/apply.ts";
import { addBudgetCommand } from "./commands/budget.ts";
import { addClassCommand } from "./commands/class.ts";
import { addClusterCommand, addSetterCommands } from "./commands/cluster.ts";
import { addCompletionCommand } from "./commands/completion.ts";
import { addConvertCommand } from "./commands/convert.ts";
import { addDeliveryCommand } from "./commands/delivery.ts";
import { addDemoCommand, type RunDemo } from "./commands/demo.ts";
import { addDiffCommand } from "./commands/diff.ts";
import { addDoctorCommand } from "./commands/doctor.ts";
import { addEvaluateCommand } from "./commands/evaluate.ts";
import { addExplainCommand } from "./commands/explain.ts";
import { addGetCommand } from "./commands/get.ts";
import { addGuardCommand } from "./commands/guard.ts";
import { addHistoryCommand } from "./commands/history.ts";
import { addHoldCommand, addReleaseCommand } from "./commands/hold.ts";
import { addLoginCommands } from "./commands/login.ts";
import { addPolicyCommand } from "./commands/policy.ts";
import { addRbacCommand } from "./commands/rbac.ts";
import { addReceiverCommand } from "./commands/receiver.ts";
import { addRegisterCommand, addUnregisterCommand } from "./commands/register.ts";
import { addAnswerCommands, addRepairCommand, addResetCommand } from "./commands/repair.ts";
import { addReplayCommand } from "./commands/replay.ts";
import { addReportCommand } from "./commands/report.ts";
import { addResetKeyCommand } from "./commands/reset-key.ts";
import { addRolloutCommand } from "./commands/rollout.ts";
import { addSchemaCommand } from "./commands/schema.ts";
import { addServeCommand } from "./commands/serve.ts";
import { addStatisticsCommand } from "./commands/statistics.ts";
import { addStatusCommand } from "./commands/status.ts";
import { addTokenCommand, addWhoamiCommand } from "./commands/token.ts";
import { addWaitCommand } from "./commands/wait.ts";
import { addWatchdogCommand } from "./commands/watchdog.ts";
import { addWatchCommand } from "./commands/watch.ts";

// A command's file imports only light modules at its top, and the rest when it runs, so that the CLI starts fast.
const GROUPS: Record<string, ((program: Command, runDemo: RunDemo) => void)[]> = {
  "Looking:": [
    addStatusCommand,
    addGetCommand,
    addExplainCommand,
    addHistoryCommand,
    addWatchCommand,
    addWaitCommand,
    addStatisticsCommand,
    addReportCommand,
    addDoctorCommand,
    addLoginCommands,
  ],
  "Attention:": [addAttentionCommands],
  "Repairs:": [addAnswerCommands, addRepairCommand, addHoldCommand, addReleaseCommand, addResetCommand],
  "Policies:": [
    addApplyCommand,
    addDiffCommand,
    addReplayCommand,
    addRolloutCommand,
    addPolicyCommand,
    addClassCommand,
    addBudgetCommand,
    addDeliveryCommand,
  ],
  "Clusters:": [addRegisterCommand, addUnregisterCommand, addGuardCommand, addSetterCommands, addClusterCommand],
  "Without a service:": [
    addEvaluateCommand,
    addConvertCommand,
    addRbacCommand,
    addWatchdogCommand,
    addSchemaCommand,
    addCompletionCommand,
  ],
  "The service:": [
    addServeCommand,
    addDemoCommand,
    addBackupCommand,
    addRestoreCommand,
    addResetKeyCommand,
    addWhoamiCommand,
    addTokenCommand,
    addReceiverCommand,
  ],
};

const FOOTER = `
The CLI finds a service on this machine by itself. For another, set FLEETMEDIC_URL and FLEETMEDIC_TOKEN.
Exit codes: 0 done, 1 the answer is no, 2 bad input or usage, 3 service unreachable or access refused.`;

export function buildProgram(runDemo: RunDemo): Command {
  const program = new Command("fleetmedic")
    .description("Machine health checks and safe remediation across a fleet of Kubernetes clusters.")
    .version(packageVersion())
    .showHelpAfterError("Add --help to see the usage.")
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .addHelpText("after", FOOTER)
    .exitOverride();
  for (const [heading, commands] of Object.entries(GROUPS)) {
    program.commandsGroup(heading);
    for (const addCommand of commands) addCommand(program, runDemo);
  }
  return program.helpCommand("help [command]", "show the help for a command");
}
