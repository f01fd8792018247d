import { dirname } from "node:path";
import { type Command, Option } from "commander";
import { textOf } from "../../manifests/source.ts";
import {
  allowCondemnedOption,
  type ChangeOptions,
  changeInput,
  expectVersionOption,
  mutate,
  reportChange,
  type VersionedOptions,
  withChangeOptions,
} from "../change.ts";
import { CliError } from "../exit.ts";
import { readSource } from "../files.ts";
import {
  type ClusterRegisterInput,
  Register,
  type RegistrationFragment,
  RemoveRegistration,
  UpdateRegistration,
} from "../generated/operations.ts";
import { confirmingHandBack, type HandBackOptions, yesOption } from "../hand-back.ts";
import { registrationNamed } from "../lookups.ts";
import { collectPair, examples, parseSeconds } from "../options.ts";
import { isStructured, printNote } from "../output.ts";
import { choicesOf, enumValue, typed } from "../words.ts";

interface RegisterOptions extends VersionedOptions, HandBackOptions {
  kubeconfig?: string;
  context?: string;
  inCluster?: boolean;
  machinesKubeconfig?: string;
  machinesContext?: string;
  machinesInCluster?: boolean;
  namespace?: string;
  allNamespaces?: boolean;
  mode?: string;
  label?: Record<string, string>;
  poll?: number;
  update?: boolean;
}

/** The service reads no file that a kubeconfig names, so certificates and keys travel inside it. */
async function inlined(path: string | undefined, context: string | undefined): Promise<string | undefined> {
  if (path === undefined) return undefined;
  const [{ inlineKubeconfig }, { isKubeError }] = await Promise.all([
    import("../../kube/inline-kubeconfig.ts"),
    import("../../kube/errors.ts"),
  ]);
  const source = await readSource(path);
  try {
    return await inlineKubeconfig(textOf(source), dirname(path), context);
  } catch (error) {
    throw isKubeError(error) ? new CliError(`${source.name}: ${error.message}`) : error;
  }
}

async function settingsOf(options: RegisterOptions): Promise<Omit<ClusterRegisterInput, "name" | "labels">> {
  if (options.context && !options.kubeconfig) throw new CliError("--context needs --kubeconfig.");
  if (options.machinesContext && !options.machinesKubeconfig)
    throw new CliError("--machines-context needs --machines-kubeconfig.");
  return {
    kubeconfig: await inlined(options.kubeconfig, options.context),
    inCluster: options.inCluster,
    machinesKubeconfig: await inlined(options.machinesKubeconfig, options.machinesContext),
    machinesInCluster: options.machinesInCluster,
    namespace: options.allNamespaces ? null : options.namespace,
    mode: options.mode === undefined ? undefined : enumValue("Mode", options.mode),
    ...(options.poll !== undefined && { method: "POLL", pollIntervalSeconds: options.poll }),
    ...changeInput(options),
  };
}

async function summaryOf(registration: RegistrationFragment | null): Promise<string> {
  if (!registration) return "";
  const { PROVIDERS } = await import("../../providers/providers.ts");
  const { management, provider, server, mode } = registration;
  return `: a ${management ? "management" : "workload"} cluster (${PROVIDERS[provider].title}) at ${server}, in ${typed(mode)} mode`;
}

async function register(name: string, options: RegisterOptions): Promise<void> {
  if (!options.update && !options.kubeconfig && !options.inCluster)
    throw new CliError("Give --kubeconfig FILE, or --in-cluster.");
  const settings = await settingsOf(options);
  const result = options.update
    ? await mutate(UpdateRegistration, {
        id: (await registrationNamed(name)).id,
        setLabels: options.label,
        expectedVersion: options.expectVersion,
        confirmHandBack: options.yes,
        ...settings,
      })
    : await mutate(Register, { name, labels: options.label, ...settings });
  const done = `${name} ${options.update ? "updated" : "registered"}${await summaryOf(result.registration)}`;
  await reportChange(result, done, options, result.warnings);
  if (!options.update && !options.dryRun && !isStructured(options))
    printNote('Next: "fleetmedic status" shows what is found there.');
}

export function addRegisterCommand(program: Command): void {
  const command = program
    .command("register")
    .summary("follow a management cluster, or one workload cluster")
    .description(
      "Try the connection and its permissions, then follow the cluster. One that serves Cluster API is a management " +
        "cluster, and each of its Clusters is followed.",
    )
    .argument("<name>", "a name for the registration")
    .option("--kubeconfig <file>", "its kubeconfig, or - for standard input; certificate files are inlined")
    .option("--context <name>", "the context to use (default: the current one)")
    .addOption(new Option("--in-cluster", "use the service account of the service's own pod").conflicts("kubeconfig"))
    .option(
      "--machines-kubeconfig <file>",
      "for one workload cluster: the kubeconfig of the cluster that holds its Machines",
    )
    .option("--machines-context <name>", "the context to use in that kubeconfig")
    .addOption(
      new Option("--machines-in-cluster", "its Machines are in the service's own cluster").conflicts(
        "machinesKubeconfig",
      ),
    )
    .option("-n, --namespace <name>", "read Clusters and Machines in this namespace only")
    .addOption(new Option("-A, --all-namespaces", "read every namespace, as is the default").conflicts("namespace"))
    .addOption(new Option("--mode <mode>", "what may be done there (default: observe)").choices(choicesOf("Mode")))
    .option("--label <key=value>", "a label for each of its clusters; may repeat", collectPair)
    .option("--poll <interval>", "read it at this interval rather than watch it", parseSeconds)
    .option("--update", "change a registration that exists; what is not given stays")
    .addOption(expectVersionOption("its version").implies({ update: true }))
    .addOption(yesOption())
    .addOption(allowCondemnedOption().implies({ update: true }));
  withChangeOptions(command)
    .addHelpText(
      "after",
      examples(
        "fleetmedic register eu --kubeconfig management.yaml --label region=eu",
        "fleetmedic register shop --kubeconfig shoot.yaml --machines-kubeconfig seed.yaml --namespace shoot--dev--shop",
        "fleetmedic register eu --update --kubeconfig rotated.yaml",
      ),
    )
    .action(register);
}

export function addUnregisterCommand(program: Command): void {
  const command = program
    .command("unregister")
    .summary("stop following a registration and its clusters")
    .description(
      "Withdraw the marks that no owner has acted on, then erase the credentials. History is kept. It names the clusters that will have no checks left, as does --dry-run.",
    )
    .argument("<name>", "the registration")
    .option("--force", "do not wait for marks to be withdrawn: for a cluster that is gone for good")
    .addOption(yesOption());
  withChangeOptions(command)
    .addHelpText("after", examples("fleetmedic unregister eu"))
    .action(async (name: string, options: ChangeOptions & HandBackOptions & { force?: boolean }) => {
      const { id } = await registrationNamed(name);
      const result = await confirmingHandBack(options, (confirmation) =>
        mutate(RemoveRegistration, { id, force: options.force, ...confirmation, ...changeInput(options) }),
      );
      await reportChange(result, `${name} is being removed`, options, result.warnings);
    });
}
