import type { Command } from "commander";
import { CliError } from "./exit.ts";

export interface SourceOptions {
  source?: string;
  prune?: boolean;
  pruneAll?: boolean;
  takeOver?: boolean;
}

export function withSourceOptions(command: Command): Command {
  return command
    .option("--source <name>", "the folder or repository to which the files' objects belong")
    .option("--prune", "retire the source's objects that the files lack")
    .option("--prune-all", "let --prune retire every object of the source, as for an empty folder")
    .option("--take-over", "move objects of another source to this one");
}

export function sourceInput({ source, prune, pruneAll, takeOver }: SourceOptions): SourceOptions {
  if (prune && source === undefined) throw new CliError("--prune needs --source, to say whose objects to retire.");
  return { source, prune, pruneAll, takeOver };
}

/** For previews and replays, which need to know only what would be retired. */
export function pruneInput({ source, prune }: SourceOptions): { pruneSource?: string } {
  return prune ? { pruneSource: source } : {};
}
