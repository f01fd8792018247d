import { type Command, Option } from "commander";
import { didYouMean } from "../../manifests/spelling.ts";
import { CliError } from "../exit.ts";
import { isClusterName } from "../lookups.ts";
import { clusterOption, collectWords, examples, limitOption, outputOption, parsePast } from "../options.ts";
import { printWarnings } from "../output.ts";
import { RESOURCES } from "../resources/index.ts";
import { type ListOptions, printListing } from "../resources/listing.ts";
import type { Filters, Resource } from "../resources/resource.ts";
import { watchListing } from "../resources/watching.ts";

type GetOptions = Filters & ListOptions & { watch?: boolean };

const TYPES = RESOURCES.map(({ names }) => names[0]);

function flagOf(filter: string): string {
  return filter === "name" ? "NAME" : `--${filter.replaceAll(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

function resourceNamed(type: string): Resource {
  const resource = RESOURCES.find(({ names }) => names.includes(type.toLowerCase()));
  if (resource) return resource;
  throw new CliError(`There is no type "${type}". ${didYouMean(type, TYPES) ?? `The types are ${TYPES.join(", ")}.`}`);
}

async function get(
  written: string,
  second: string | undefined,
  { output, limit, headers, watch, ...given }: GetOptions,
): Promise<void> {
  const [type = "", ...rest] = written.split("/");
  const resource = resourceNamed(type);
  const name = second ?? (rest.join("/") || undefined);
  const filters = name === undefined ? given : { ...given, name };
  const unfit = Object.keys(filters).find((filter) => !resource.filters.some((allowed) => allowed === filter));
  if (unfit) {
    throw new CliError(
      `${flagOf(unfit)} does not apply to ${resource.names[0]}. These do: ${resource.filters.map(flagOf).join(", ")}.`,
    );
  }
  // A slip in the name must not pass for a cluster with no problems.
  if (given.cluster !== undefined && !(await isClusterName(given.cluster))) {
    printWarnings([`There is no cluster named ${given.cluster}.`]);
  }
  await (watch ? watchListing : printListing)(resource, filters, { output, limit, headers });
}

function typesHelp(): string {
  const lines = RESOURCES.map(({ names, filters }) => `  ${names[0].padEnd(21)}${filters.map(flagOf).join(" ")}`);
  return `\nTypes, and what narrows each:\n${lines.join("\n")}`;
}

export function addGetCommand(program: Command): void {
  program
    .command("get")
    .summary("list machines, clusters, remediations, policies and more")
    .description("List things, problems first. In a table, healthy Machines are folded into one row.")
    .argument("<type>", "what to list; also TYPE/NAME")
    .argument("[name]", "only those of this name")
    .option("-l, --selector <selector>", "labels: a Machine's own for machines, else its cluster's")
    .addOption(clusterOption("only in this cluster: NAME, NAMESPACE/NAME or REGISTRATION/NAMESPACE/NAME"))
    .option("--cluster-selector <selector>", "only in clusters with these labels")
    .option(
      "--state <states>",
      "only in these states; also gone for machines, a connection's for clusters, open or closed for remediations",
      collectWords,
    )
    .option("--pool <name>", "only in this pool")
    .option("--zone <name>", "only in this zone")
    .option("--policy <name>", "only under this policy")
    .option("--hold <codes>", "only those held for these reasons", collectWords)
    .option("--reason <reason>", "only Machines whose verdict has this reason, such as NodeDeleted")
    .option("--budget <name>", "only Machines whose repair this budget holds")
    .option("--decision <actions>", "only Machines with these of none, hold, repair and defer", collectWords)
    .option(
      "--coverage <kinds>",
      "only Machines checked by these of policy, class-default, guarded, native, exempt and none",
      collectWords,
    )
    .addOption(
      new Option("--ready <boolean>", "only Machines that are ready, or only the others").choices(["true", "false"]),
    )
    .option("--registration <name>", "only those of this registration")
    .option("-n, --namespace <name>", "only classes in this namespace")
    .option("--class <name>", "only the defaults of this ClusterClass")
    .option("--machine <name>", "only this Machine's events")
    .option("--severity <severities>", "only these of info, warning and critical", collectWords)
    .option("--mode <modes>", "only in these modes", collectWords)
    .option("--type <types>", "only these types of event, incident, advice or audited action", collectWords)
    .option("--search <text>", "only those with this text in their name")
    .option("--since <time>", "only from this time on, or from this long ago", parsePast)
    .option("--until <time>", "only before this time, or before this long ago", parsePast)
    .option("--actor <name>", "only what this caller did")
    .option("--unmatched", "only signals that match no Node")
    .option("-A, --all", "also what is healthy, ended, archived or removed, and with no limit")
    .addOption(limitOption("500 in a table, 50 of a log"))
    .option("-w, --watch", "go on, and print each row that changes")
    .option("--no-headers", "print a table without its first line")
    .addOption(outputOption(["wide", "json", "yaml"]))
    .addHelpText("after", typesHelp())
    .addHelpText(
      "after",
      examples(
        "fleetmedic get machines",
        "fleetmedic get machines -c one --state unhealthy,suspect -w",
        "fleetmedic get clusters -l env=prod -o wide",
        "fleetmedic get policy workers -o yaml",
        "fleetmedic get audit --since 24h",
      ),
    )
    .action(get);
}
