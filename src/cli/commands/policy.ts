import { type Command, Option } from "commander";
import {
  allowCondemnedOption,
  describeProblem,
  doneLine,
  dryRunInput,
  expectVersionOption,
  mutate,
  type VersionedOptions,
  withDryRun,
} from "../change.ts";
import { request } from "../client.ts";
import { CliError, found } from "../exit.ts";
import { age, clock, versioned } from "../format.ts";
import {
  AdoptChecks,
  ArchivePolicy,
  ExportPolicies,
  FindPolicy,
  type PolicyChangeResultFragment,
  PolicyClusters,
  PolicyDiff,
  PolicyValues,
  PolicyVersions,
  PolicyVersionText,
  RollBackPolicy,
} from "../generated/operations.ts";
import { clusterNamed } from "../lookups.ts";
import { allowLostRulesOption, type LostRulesOptions, refuseLostRules } from "../lost-rules.ts";
import { collectWords, examples, outputOption, parseVersion } from "../options.ts";
import {
  type OutputOptions,
  present,
  printDiff,
  printLines,
  printNote,
  printTable,
  printText,
  printWarnings,
} from "../output.ts";
import { readPages } from "../paging.ts";
import { policyChangeText, printAdvice, printApplied } from "../views/edits.ts";
import { printValues } from "../views/machine.ts";
import { choicesOf, enumValue } from "../words.ts";

interface EditOptions extends VersionedOptions {
  note?: string;
}

function policyOf<T>({ healthPolicy }: { healthPolicy: T | null }, name: string): T {
  return found(healthPolicy, `policy named ${name}`);
}

async function versions(name: string, options: OutputOptions): Promise<void> {
  const active = policyOf(await request(FindPolicy, { name }), name).activeVersion?.version;
  const { items } = await readPages(
    async (at) => policyOf(await request(PolicyVersions, { name, ...at }), name).versions,
  );
  await present({ name, activeVersion: active ?? null, versions: items }, options, () =>
    printTable(
      ["VERSION", "ACTIVE", "CREATED", "AUTHOR", "NOTE"],
      items.map(({ version, createdAt, author, note }) => [
        version,
        version === active ? "yes" : null,
        clock(createdAt),
        author,
        note,
      ]),
    ),
  );
}

async function show(name: string, version: number, options: OutputOptions): Promise<void> {
  const stored = found(
    policyOf(await request(PolicyVersionText, { name, version }), name).version,
    `version ${version} of ${name}`,
  );
  await present(stored, options, () => printText(stored.yaml));
}

async function values(name: string, wanted: number | undefined, options: OutputOptions): Promise<void> {
  const { activeVersion, latestVersion } = policyOf(await request(FindPolicy, { name }), name);
  const version = wanted ?? (activeVersion ?? latestVersion).version;
  const policy = policyOf(await request(PolicyValues, { name, version }), name);
  const stored = found(policy.version, `version ${version} of ${name}`);
  const children = policy.children.nodes.map((child) => child.name);
  await present({ ...stored, children }, options, () => {
    const extending = stored.base ? `, which extends ${versioned(stored.base.name, stored.base.version)}` : "";
    printValues(`HealthPolicy ${versioned(name, version)}${extending}`, stored.values);
    const unlisted = policy.children.totalCount - children.length;
    if (children.length > 0)
      printLines(["", `Extended by ${children.join(", ")}${unlisted > 0 ? ` and ${unlisted} more` : ""}.`]);
  });
}

async function diff(name: string, from: number, to: number | undefined, options: OutputOptions): Promise<void> {
  const difference = found(
    policyOf(await request(PolicyDiff, { name, from, to }), name).diff,
    `such version of ${name}`,
  );
  await present(difference, options, () =>
    difference.changes.length === 0 ? printNote("No differences.") : printDiff(difference.unified),
  );
}

async function clusters(name: string, options: OutputOptions): Promise<void> {
  const { items } = await readPages(
    async (at) => policyOf(await request(PolicyClusters, { name, ...at }), name).clusters,
  );
  await present({ name, clusters: items }, options, () => {
    if (items.length === 0) return printNote("It selects no cluster.");
    const rows = items.map(({ cluster, version, pinned, judgedSinceAt }) => [
      cluster?.qualifiedName,
      version,
      pinned ? "rollout" : "apply",
      age(judgedSinceAt),
    ]);
    printTable(["CLUSTER", "VERSION", "SET-BY", "JUDGING-FOR"], rows);
  });
}

async function exportPolicies(
  names: string[],
  options: OutputOptions & LostRulesOptions & { to: string },
): Promise<void> {
  const format = enumValue("ExportFormat", options.to);
  const { policiesExport } = await request(ExportPolicies, { names: names.length > 0 ? names : undefined, format });
  refuseLostRules(policiesExport.lostRules.map(describeProblem), options);
  await present(policiesExport, options, () => {
    printWarnings(policiesExport.inexpressible.map(describeProblem));
    printText(policiesExport.yaml);
  });
}

function reportEdit(result: Omit<PolicyChangeResultFragment, "userErrors">, options: EditOptions): Promise<void> {
  return present(result, options, () => {
    printWarnings((result.warnings ?? []).map(describeProblem));
    if (result.change) printLines([doneLine(policyChangeText(result.change), options)]);
    if (result.change?.outcome !== "ARCHIVED") printDiff(result.change?.diff.unified ?? "");
    printAdvice(result.advice);
  });
}

type AdoptOptions = EditOptions & { check?: string[]; prefix?: string; selector?: string; overwrite?: boolean };

function editCommand(policy: Command, name: string, description: string): Command {
  return withDryRun(policy.command(name).description(description))
    .argument("<name>", "the policy")
    .option("--note <text>", "why")
    .addOption(allowCondemnedOption())
    .addOption(expectVersionOption("its latest version"));
}

function addEdits(policy: Command): void {
  editCommand(policy, "rollback", "make an earlier version the active one, at once")
    .option("--to-version <version>", "the version (default: the one that was last in force before)", parseVersion)
    .action(async (name: string, options: EditOptions & { toVersion?: number }) => {
      const { toVersion, note, expectVersion: expectedVersion } = options;
      await reportEdit(
        await mutate(RollBackPolicy, { name, toVersion, note, expectedVersion, ...dryRunInput(options) }),
        options,
      );
    });
  editCommand(policy, "archive", "take a policy out of force; its versions are kept").action(
    async (name: string, options: EditOptions) => {
      const { note, expectVersion: expectedVersion } = options;
      await reportEdit(await mutate(ArchivePolicy, { name, note, expectedVersion, ...dryRunInput(options) }), options);
    },
  );
  withDryRun(policy.command("adopt").description("store clusters' own checks as policies for the same Machines"))
    .argument("[cluster]", "the cluster")
    .option("-l, --selector <selector>", "the clusters with these labels; checks that do the same become one policy")
    .option("--overwrite", "also replace policies that were edited since they were adopted")
    .option("--check <names>", "only these checks", collectWords)
    .option("--prefix <text>", "goes before each policy's name")
    .option("--note <text>", "stored with each version")
    .addOption(allowCondemnedOption())
    .action(async (cluster: string | undefined, options: AdoptOptions) => {
      const { check: checks, prefix: namePrefix, selector: clusterSelector, overwrite, note } = options;
      if ((cluster === undefined) === (clusterSelector === undefined))
        throw new CliError("Name one cluster, or give -l SELECTOR.");
      const applied = await mutate(AdoptChecks, {
        clusterId: cluster === undefined ? null : (await clusterNamed(cluster)).id,
        clusterSelector,
        overwrite,
        checks,
        namePrefix,
        note,
        ...dryRunInput(options),
      });
      await present(applied, options, () => printApplied(applied, options));
    });
}

export function addPolicyCommand(program: Command): void {
  const policy = program
    .command("policy")
    .description("look through a policy's versions, roll it back, archive, export or adopt")
    .addHelpText(
      "after",
      examples(
        "fleetmedic policy versions workers",
        "fleetmedic policy values workers",
        "fleetmedic policy diff workers 1 3",
        "fleetmedic policy rollback workers --to-version 2",
        "fleetmedic policy export workers --to v1beta2",
        "fleetmedic policy adopt one --dry-run",
      ),
    );
  const reader = (name: string, description: string): Command =>
    policy.command(name).description(description).argument("<name>", "the policy").addOption(outputOption());
  reader("versions", "list a policy's versions, newest first").action(versions);
  reader("show", "print one version as a manifest").argument("<version>", "the version", parseVersion).action(show);
  reader("values", "list each value with which it judges and repairs, where it was set, and whether it is locked")
    .argument("[version]", "the version (default: the one in force)", parseVersion)
    .action(values);
  reader("diff", "compare two versions")
    .argument("<from>", "the older version", parseVersion)
    .argument("[to]", "the newer version (default: the latest)", parseVersion)
    .action(diff);
  reader("clusters", "list the version in force in each cluster that it selects").action(clusters);
  policy
    .command("export")
    .description("print policies as manifests, naming what Cluster API cannot express")
    .argument("[names...]", "the policies (default: all)")
    .addOption(
      new Option("--to <format>", "ours, or a version of Cluster API")
        .choices(choicesOf("ExportFormat"))
        .default("fleetmedic"),
    )
    .addOption(allowLostRulesOption())
    .addOption(outputOption(["json"]))
    .action(exportPolicies);
  addEdits(policy);
}
