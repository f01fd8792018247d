import { type Command, Option } from "commander";
import type { ClusterApiVersion } from "../../manifests/export.ts";
import { formatProblem, ManifestError } from "../../manifests/problem.ts";
import type { ReadResult } from "../../manifests/read.ts";
import { readSources } from "../files.ts";
import { type ImportOptions, readOptionsOf, withImportOptions } from "../import-options.ts";
import { allowLostRulesOption, type LostRulesOptions, refuseLostRules } from "../lost-rules.ts";
import { examples, outputOption } from "../options.ts";
import { printJson, printText, printWarnings, printYaml } from "../output.ts";

interface ConvertOptions extends ImportOptions, LostRulesOptions {
  to?: ClusterApiVersion;
  output?: "json" | "yaml";
}

async function printPolicies(read: ReadResult, { output }: ConvertOptions): Promise<void> {
  const { policies, budgets, receivers, clusterModes, warnings } = read;
  if (output === "json") {
    const others = Object.entries({ budgets, receivers, clusterModes }).filter(([, list]) => list.length > 0);
    printJson({ policies, ...Object.fromEntries(others), warnings: warnings.map(formatProblem) });
    return;
  }
  const { toLiteralYaml } = await import("../../manifests/write.ts");
  printWarnings(warnings.map(formatProblem));
  printText(toLiteralYaml([...policies, ...budgets, ...receivers, ...clusterModes]));
}

async function printExport(read: ReadResult, version: ClusterApiVersion, options: ConvertOptions): Promise<void> {
  const { exportToClusterApi } = await import("../../manifests/export.ts");
  const { resolveFiles } = await import("../../manifests/resolve.ts");
  const { objects, inexpressible } = exportToClusterApi(resolveFiles(read), version);
  refuseLostRules(inexpressible.filter(({ losesRule }) => losesRule).map(formatProblem), options);
  const warnings = [
    ...[...read.warnings, ...inexpressible].map(formatProblem),
    ...[...read.budgets, ...read.receivers, ...read.clusterModes].map(
      ({ kind, metadata }) => `${metadata.name}: Cluster API has nothing like a ${kind}.`,
    ),
  ];
  if (options.output === "json") {
    printJson({ objects, warnings });
    return;
  }
  printWarnings(warnings);
  await printYaml(...objects);
}

export function addConvertCommand(program: Command): void {
  withImportOptions(program.command("convert"))
    .summary("turn other systems' health checks into policies, or back")
    .description(
      "Check files and print them as HealthPolicies. Reads MachineHealthChecks, ClusterClasses, Cluster topologies, " +
        "Gardener's Shoots, Workers and MachineDeployments, and NodeHealthChecks. Needs no service.",
    )
    .addOption(
      new Option("--to <version>", "print Cluster API objects of this version instead").choices(["v1beta2", "v1beta1"]),
    )
    .addOption(allowLostRulesOption())
    .addOption(outputOption())
    .addHelpText(
      "after",
      examples(
        "fleetmedic convert -f cluster-template.yaml --set CLUSTER_NAME=one > policies.yaml",
        "kubectl get machinehealthchecks -A -o yaml | fleetmedic convert -f -",
        "fleetmedic convert -f policies.yaml --to v1beta2",
      ),
    )
    .action(async (options: ConvertOptions) => {
      const { readManifests } = await import("../../manifests/read.ts");
      const read = readManifests(await readSources(options.filename, options), readOptionsOf(options));
      if (read.errors.length > 0) throw new ManifestError(read.errors);
      await (options.to ? printExport(read, options.to, options) : printPolicies(read, options));
    });
}
