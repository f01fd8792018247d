import type { Command } from "commander";
import type { ReadOptions } from "../manifests/read.ts";
import { collectPair, fileOption } from "./options.ts";

export interface ImportOptions {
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
    .option("--set <VAR=VALUE>", "the value of a ${VAR} in the files; may repeat", collectPair)
    .option("--cluster <name>", "the cluster for imported checks that name none")
    .option("-n, --namespace <name>", "the namespace for imported objects that name none")
    .option("--management <name>", "keep imported checks to the clusters of this management cluster");
}

export function readOptionsOf({ set, cluster, namespace, management }: ImportOptions): ReadOptions {
  return { variables: set, scope: { cluster, namespace, management } };
}
