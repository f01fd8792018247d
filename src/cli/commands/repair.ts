import type { Command } from "commander";
import {
  type ChangeOptions,
  changeInput,
  expectVersionOption,
  mutate,
  reportChange,
  type VersionedOptions,
  withChangeOptions,
  withDryRun,
} from "../change.ts";
import { CliError, found } from "../exit.ts";
import {
  ApproveRemediation,
  CancelRemediation,
  type InstructionResultFragment,
  RejectRemediation,
  RequestRemediation,
  ResetBudget,
  ResetChain,
} from "../generated/operations.ts";
import { isRemediationId, machineNamed, typeAndName } from "../lookups.ts";
import { clusterOption, collectWords, examples } from "../options.ts";
import { enumValues } from "../words.ts";

interface MachineOptions extends ChangeOptions {
  cluster?: string;
}

function reportInstruction(
  result: Omit<InstructionResultFragment, "userErrors">,
  done: string,
  options: ChangeOptions,
): Promise<void> {
  const { instruction, remediation } = result;
  if (instruction?.state === "WAITING") {
    return reportChange(result, `${done}, once the cluster's worker takes it up: it has not answered yet`, options);
  }
  return reportChange(
    result,
    remediation && !options.dryRun ? `${done}. ${remediation.state}: ${remediation.message}` : done,
    options,
  );
}

async function openRemediationId(subject: string, cluster: string | undefined): Promise<string> {
  const name = subject.replace(/^(machine|remediation)\//, "");
  // A Machine may be named by a UUID too.
  const meansMachine = subject.startsWith("machine/") || (subject === name && cluster !== undefined);
  if (!meansMachine && isRemediationId(name)) return name;
  const machine = await machineNamed(name, cluster);
  return found(machine.remediations.nodes[0], `open repair of ${machine.name}`).id;
}

const ANSWERS = [
  {
    name: "approve",
    operation: ApproveRemediation,
    done: "approved",
    description: "approve a proposed repair; the Machine is judged again first",
  },
  { name: "reject", operation: RejectRemediation, done: "rejected", description: "reject a proposed repair" },
  {
    name: "cancel",
    operation: CancelRemediation,
    done: "cancelled",
    description: "stop a repair and take back its marks, unless the Machine's owner has begun",
  },
];

export function addAnswerCommands(program: Command): void {
  for (const { name, operation, done, description } of ANSWERS) {
    const command = program
      .command(name)
      .description(description)
      .argument("<repair>", "the repair's id, or its Machine's name")
      .addOption(clusterOption());
    withChangeOptions(command)
      .addHelpText("after", examples(`fleetmedic ${name} one-md-0-x7k2p --reason "Checked the console"`))
      .action(async (subject: string, options: MachineOptions) => {
        const result = await mutate(operation, {
          id: await openRemediationId(subject, options.cluster),
          ...changeInput(options),
        });
        const { machineName = subject, state } = result.remediation ?? {};
        const tense = state === "WITHDRAWING" || result.instruction?.state === "WAITING" ? "is being" : "is";
        await reportInstruction(result, `The repair of ${machineName} ${tense} ${done}`, options);
      });
  }
}

export function addRepairCommand(program: Command): void {
  const command = program
    .command("repair")
    .summary("ask for a Machine's repair, which passes the same brakes")
    .description(
      "Ask for a Machine's repair, healthy or not. It passes the same brakes as any other, unless an admin overrides them by name.",
    )
    .argument("<machine>", "the Machine's or Node's name")
    .addOption(clusterOption())
    .requiredOption("--reason <text>", "why, for the repair's record and the audit log")
    .option("--override <codes>", "present holds to pass by, by code, such as max-in-flight", collectWords);
  withDryRun(command)
    .addHelpText(
      "after",
      examples(
        'fleetmedic repair one-md-0-x7k2p --reason "Failing disk"',
        'fleetmedic repair node-17 --reason "Zone is gone" --override zone-outage',
      ),
    )
    .action(async (name: string, options: MachineOptions & { reason: string; override?: string[] }) => {
      const overrides = enumValues("HoldCode", options.override);
      const machine = await machineNamed(name, options.cluster);
      const result = await mutate(RequestRemediation, {
        machineId: machine.id,
        overrides,
        ...changeInput(options),
        reason: options.reason,
      });
      await reportInstruction(result, `The repair of ${machine.name} is requested`, options);
    });
}

export function addResetCommand(program: Command): void {
  const command = program
    .command("reset")
    .summary("release a tripped budget, or a stopped chain of replacements")
    .description(
      "Release a tripped budget, or forget the failed replacements that led to a Machine so that it may be repaired again.",
    )
    .argument("<subject>", "budget/NAME or chain/MACHINE")
    .argument("[name]", "the name, where the subject is only a type")
    .addOption(clusterOption())
    .addOption(expectVersionOption("the budget's version"));
  withChangeOptions(command)
    .addHelpText(
      "after",
      examples(
        'fleetmedic reset budget fleet --reason "Detector rolled back"',
        "fleetmedic reset chain one-md-0-x7k2p",
      ),
    )
    .action(async (subject: string, second: string | undefined, options: MachineOptions & VersionedOptions) => {
      const { type, name } = typeAndName([subject, second], ["budget", "chain"]);
      if (type === "budget") {
        await reportChange(
          await mutate(ResetBudget, { name, expectedVersion: options.expectVersion, ...changeInput(options) }),
          `remediationbudget/${name} reset`,
          options,
        );
        return;
      }
      if (options.expectVersion !== undefined) throw new CliError("Only a budget has a version.");
      const machine = await machineNamed(name, options.cluster);
      await reportInstruction(
        await mutate(ResetChain, { machineId: machine.id, ...changeInput(options) }),
        `The chain of ${machine.name} is reset`,
        options,
      );
    });
}
