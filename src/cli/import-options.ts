import type { Command } from "commander";
import type { ReadOptions } from "../manifests/read.ts";
import { textOf } from "../manifests/source.ts";
import { type FolderOptions, readSources } from "./files.ts";
import type { PolicyPreviewInput } from "./generated/operations.ts";
import { clusterOption, collectPair, fileOption, recursiveOption } from "./options.ts";

export interface ImportOptions extends FolderOptions {
  filename: string[];
  set?: Record<string, string>;
  cluster?: string;
  namespace?: string;
  management?: string;
}

/** The options of every command that reads manifests. */
export function withImportOptions(command: Command): Command {
  return command
    .addOption(fileOption())
    .addOption(recursiveOption())
    .option("--set <VAR=VALUE>", "the value of a ${VAR} in the files; may repeat", collectPair)
    .addOption(clusterOption("the cluster for imported checks that name none"))
    .option("-n, --namespace <name>", "the namespace for imported objects that name none")
    .option("--management <name>", "keep imported checks to the clusters of this management cluster");
}

export function readOptionsOf({ set, cluster, namespace, management }: ImportOptions): ReadOptions {
  return { variables: set, scope: { cluster, namespace, management } };
}

/** The same files and options, for the service to read. */
export async function manifestInput(options: ImportOptions): Promise<PolicyPreviewInput> {
  const sources = await readSources(options.filename, options);
  return {
    files: sources.map((source) => ({ name: source.name, content: textOf(source) })),
    variables: Object.entries(options.set ?? {}).map(([name, value]) => ({ name, value })),
    scope: readOptionsOf(options).scope,
  };
}
