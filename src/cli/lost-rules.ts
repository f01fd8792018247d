import { Option } from "commander";
import { CliError, EXIT } from "./exit.ts";
import { printErrors } from "./output.ts";

export interface LostRulesOptions {
  allowLostRules?: boolean;
}

export function allowLostRulesOption(): Option {
  return new Option("--allow-lost-rules", "export even if Cluster API cannot express some of the rules");
}

/** Called before anything is printed, since the output may be piped to kubectl. */
export function refuseLostRules(problems: readonly string[], { allowLostRules }: LostRulesOptions): void {
  if (problems.length === 0 || allowLostRules) return;
  printErrors(problems);
  throw new CliError(
    "Nothing is exported, since rules would be lost. Add --allow-lost-rules to go on without them.",
    EXIT.no,
  );
}
