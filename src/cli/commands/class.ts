import { type Command, Option } from "commander";
import {
  allowCondemnedOption,
  type ChangeOptions,
  dryRunInput,
  expectVersionOption,
  mutate,
  type VersionedOptions,
  withDryRun,
} from "../change.ts";
import { CliError } from "../exit.ts";
import { readSource } from "../files.ts";
import { ClearClassDefault, type ClusterClassDefaultClearInput, SetClassDefault } from "../generated/operations.ts";
import { collectWords, examples } from "../options.ts";
import { present } from "../output.ts";
import { printApplied } from "../views/edits.ts";

interface PartOptions extends ChangeOptions {
  namespace?: string;
  controlPlane?: boolean;
  workers?: string;
  selector?: string;
  note?: string;
}

interface SetOptions extends PartOptions, VersionedOptions {
  filename?: string;
  preset?: string[];
  policy?: string;
}

function withPartOptions(command: Command): Command {
  return withDryRun(command)
    .argument("<class>", "the ClusterClass, in every management cluster that has it")
    .option("--control-plane", "its control plane")
    .addOption(new Option("--workers <class>", "its MachineDeployment class of this name").conflicts("controlPlane"))
    .option("-n, --namespace <name>", "only the class in this namespace")
    .option("-l, --selector <selector>", "only for clusters with these labels")
    .option("--note <text>", "why")
    .addOption(allowCondemnedOption());
}

function partInput(name: string, options: PartOptions): ClusterClassDefaultClearInput {
  const { namespace, controlPlane, workers: machineDeploymentClass, selector: clusterSelector, note } = options;
  if (!controlPlane && machineDeploymentClass === undefined)
    throw new CliError("Give --control-plane or --workers CLASS.");
  return {
    target: { name, namespace, controlPlane, machineDeploymentClass },
    clusterSelector,
    note,
    ...dryRunInput(options),
  };
}

async function specIn(path: string): Promise<object> {
  const { readSpecFile } = await import("../../manifests/spec-file.ts");
  return readSpecFile(await readSource(path));
}

async function setDefault(name: string, options: SetOptions): Promise<void> {
  const { filename, preset: presets, policy: policyName, expectVersion: expectedVersion } = options;
  if (filename === undefined && presets === undefined) throw new CliError("Give -f FILE, --preset NAME, or both.");
  const part = partInput(name, options);
  const spec = { ...(filename !== undefined && (await specIn(filename))), ...(presets && { presets }) };
  const applied = await mutate(SetClassDefault, { ...part, spec, policyName, expectedVersion });
  await present(applied, options, () => printApplied(applied, options));
}

export function addClassCommand(program: Command): void {
  const command = program
    .command("class")
    .description("set and clear the defaults of a ClusterClass, across management clusters")
    .addHelpText(
      "after",
      examples(
        "fleetmedic get classes -o wide",
        "fleetmedic class set-default standard --workers worker --preset cluster-api",
        "fleetmedic class clear-default standard --control-plane",
      ),
    );
  withPartOptions(command.command("set-default").description("store a policy as the default for one part of a class"))
    .option("-f, --filename <file>", "a file, or -, with a policy's spec: checks, remediation and so on")
    .option("--preset <names>", "presets to include", collectWords)
    .option("--policy <name>", "the policy's name (default: from the class and the part)")
    .addOption(expectVersionOption("that policy's latest version"))
    .action(setDefault);
  withPartOptions(command.command("clear-default").description("archive the default for one part of a class")).action(
    async (name: string, options: PartOptions) => {
      const applied = await mutate(ClearClassDefault, partInput(name, options));
      await present(applied, options, () => printApplied(applied, options));
    },
  );
}
