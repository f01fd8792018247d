import { type Command, Option } from "commander";
import {
  allowCondemnedOption,
  type ChangeOptions,
  changeInput,
  doneLine,
  expectVersionOption,
  mutate,
  reportChange,
  type VersionedOptions,
  withChangeOptions,
} from "../change.ts";
import { request } from "../client.ts";
import { CliError, found } from "../exit.ts";
import {
  type ClusterUpdateInput,
  ListClusters,
  PinModes,
  RemoveCluster,
  RestoreCluster,
  UpdateCluster,
  UpdateRegistration,
} from "../generated/operations.ts";
import { confirmingHandBack, type HandBackOptions, yesOption } from "../hand-back.ts";
import { clusterNamed, leadingSubject, registrationNamed } from "../lookups.ts";
import { examples, parseSeconds } from "../options.ts";
import { present, printLines, printWarnings } from "../output.ts";
import { modeChangeText } from "../views/edits.ts";
import { enumValue } from "../words.ts";

type Settings = Pick<ClusterUpdateInput, "setLabels" | "removeLabels" | "mode" | "method" | "pollIntervalSeconds">;

interface Setter {
  name: string;
  values: string;
  description: string;
  examples: string[];
  /** Whether this setting can change which policies select a cluster. */
  mayCondemn?: boolean;
  /** Whether it can take a cluster out of the modes in which guard acts. */
  mayHandBack?: boolean;
  /** Sets it for every cluster that `-l` selects. */
  setSelected?(clusterSelector: string, settings: Settings, options: ChangeOptions): Promise<void>;
  /** Null in a setting makes a cluster follow its registration again. */
  read(values: string[]): Settings;
}

function soleValue(values: string[]): string {
  const [value] = values;
  if (value === undefined || values.length > 1) throw new CliError("Give one value after the cluster or registration.");
  return value;
}

function readLabels(values: string[]): Settings {
  const bad = values.find((value) => !value.includes("=") && !value.endsWith("-"));
  if (bad !== undefined || values.length === 0)
    throw new CliError("Write KEY=VALUE to set a label, or KEY- to remove it.");
  const pairs = values
    .filter((value) => value.includes("="))
    .map((pair): [string, string] => [pair.slice(0, pair.indexOf("=")), pair.slice(pair.indexOf("=") + 1)]);
  return {
    setLabels: Object.fromEntries(pairs),
    removeLabels: values.filter((value) => !value.includes("=")).map((key) => key.slice(0, -1)),
  };
}

function readPolling(value: string): Settings {
  if (value === "inherit") return { method: null, pollIntervalSeconds: null };
  return value === "off" ? { method: "WATCH" } : { method: "POLL", pollIntervalSeconds: parseSeconds(value) };
}

async function pinModes(
  clusterSelector: string,
  { mode }: Settings,
  options: ChangeOptions & HandBackOptions,
): Promise<void> {
  const result = await confirmingHandBack(options, (confirmation) =>
    mutate(PinModes, { clusterSelector, mode, ...confirmation, ...changeInput(options) }),
  );
  await present(result, options, () => {
    printWarnings(result.warnings ?? []);
    printLines((result.changes ?? []).map((each) => doneLine(modeChangeText(each), options)));
  });
}

const SETTERS: Setter[] = [
  {
    name: "label",
    values: "KEY=VALUE or KEY-",
    description: "set or remove the labels that policies, budgets and tokens select clusters by",
    examples: ["fleetmedic label cluster one env=prod tier-", "fleetmedic label registration eu region=eu"],
    mayCondemn: true,
    mayHandBack: true,
    read: readLabels,
  },
  {
    name: "mode",
    values: "observe, approve, enforce or, for a cluster, inherit",
    description: "set what may be done in a cluster: observe, approve or enforce",
    examples: [
      "fleetmedic mode cluster one approve",
      'fleetmedic mode registration eu enforce --reason "A quiet week in approve"',
      "fleetmedic mode -l env=staging enforce",
    ],
    setSelected: pinModes,
    mayHandBack: true,
    read: (values) => ({ mode: soleValue(values) === "inherit" ? null : enumValue("Mode", soleValue(values)) }),
  },
  {
    name: "poll",
    values: "an interval, off or, for a cluster, inherit",
    description: "read a cluster at intervals rather than watch it",
    examples: ["fleetmedic poll cluster edge-7 2m", "fleetmedic poll cluster edge-7 off"],
    read: (values) => readPolling(soleValue(values)),
  },
];

async function set(
  setter: Setter,
  words: string[],
  options: VersionedOptions & HandBackOptions & { selector?: string },
): Promise<void> {
  if (options.selector !== undefined && setter.setSelected) {
    const values = /^clusters?$/.test(words[0] ?? "") ? words.slice(1) : words;
    if (values.length !== 1) throw new CliError(`With -l, give no name: fleetmedic ${setter.name} -l SELECTOR VALUE.`);
    return setter.setSelected(options.selector, setter.read(values), options);
  }
  const { type, name, rest } = leadingSubject(words, ["cluster", "registration"]);
  const settings = setter.read(rest);
  if (type === "registration" && Object.values(settings).includes(null))
    throw new CliError("Only a cluster can inherit.");
  const input = { ...settings, expectedVersion: options.expectVersion, ...changeInput(options) };
  const { id } = await (type === "cluster" ? clusterNamed(name) : registrationNamed(name));
  const result = await confirmingHandBack<{ warnings: string[] | null }>(options, (confirmation) =>
    type === "cluster"
      ? mutate(UpdateCluster, { id, ...input, ...confirmation })
      : mutate(UpdateRegistration, { id, ...input, ...confirmation }),
  );
  await reportChange(result, `${type}/${name} updated: ${setter.name} ${rest.join(" ")}`, options, result.warnings);
}

export function addSetterCommands(program: Command): void {
  for (const setter of SETTERS) {
    const command = program
      .command(setter.name)
      .description(setter.description)
      .usage("[options] cluster|registration NAME VALUE")
      .argument("<words...>", `cluster/NAME or registration/NAME, then ${setter.values}`)
      .addOption(expectVersionOption("the cluster's settingsVersion, or the registration's version"));
    if (setter.mayCondemn) command.addOption(allowCondemnedOption());
    if (setter.mayHandBack) command.addOption(yesOption());
    if (setter.setSelected) {
      const description = "in place of a name: each cluster that has these labels now";
      command.addOption(new Option("-l, --selector <selector>", description).conflicts("expectVersion"));
    }
    withChangeOptions(command)
      .addHelpText("after", examples(...setter.examples))
      .action((words: string[], options: VersionedOptions) => set(setter, words, options));
  }
}

async function removedClusterId(name: string): Promise<string> {
  const { page } = await request(ListClusters, { filter: { name, includeRemoved: true }, first: 100 });
  const removed = page.nodes.filter(({ lifecycle }) => lifecycle !== "ACTIVE");
  const names = new Set(removed.map(({ qualifiedName }) => qualifiedName));
  if (names.size > 1) throw new CliError(`Several removed clusters have that name: ${[...names].join(", ")}.`);
  // Removed clusters may share a name, and only the newest of them can still exist.
  const [latest] = removed.toSorted((a, b) => b.createdAt.localeCompare(a.createdAt));
  return found(latest, `removed cluster named ${name}`).id;
}

export function addClusterCommand(program: Command): void {
  const cluster = program
    .command("cluster")
    .description("leave out one cluster of a registration, or follow it again")
    .addHelpText("after", examples("fleetmedic cluster remove sandbox", "fleetmedic cluster restore sandbox"));
  withChangeOptions(
    cluster
      .command("remove")
      .description("withdraw our marks from a cluster and stop following it; its history is kept"),
  )
    .argument("<name>", "the cluster")
    .option("--force", "do not wait for marks to be withdrawn: for a cluster that is gone for good")
    .addOption(yesOption())
    .action(async (name: string, options: ChangeOptions & HandBackOptions & { force?: boolean }) => {
      const input = { id: (await clusterNamed(name)).id, force: options.force, ...changeInput(options) };
      const result = await confirmingHandBack(options, (confirmation) =>
        mutate(RemoveCluster, { ...input, ...confirmation }),
      );
      await reportChange(result, `cluster/${name} is being removed`, options, result.warnings);
    });
  withChangeOptions(cluster.command("restore").description("follow a removed cluster again"))
    .argument("<name>", "the cluster")
    .action(async (name: string, options: ChangeOptions) => {
      const result = await mutate(RestoreCluster, { id: await removedClusterId(name), ...changeInput(options) });
      await reportChange(result, `cluster/${name} restored`, options, result.warnings);
    });
}
