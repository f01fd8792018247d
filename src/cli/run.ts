import { CommanderError, InvalidArgumentError } from "commander";
import { formatProblem, ManifestError } from "../manifests/problem.ts";
import { StartupError } from "../config/startup-error.ts";
import type { RunDemo } from "./commands/demo.ts";
import { CliError, EXIT } from "./exit.ts";
import { printErrors } from "./output.ts";
import { buildProgram } from "./program.ts";

/** Says what went wrong, and gives the exit code for it. */
function report(error: unknown): number {
  // Commander prints its own errors, but not one that a command throws.
  if (error instanceof InvalidArgumentError) printErrors([error.message]);
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.usage;
  if (error instanceof ManifestError) {
    printErrors(error.problems.map(formatProblem));
    return EXIT.usage;
  }
  if (error instanceof CliError || error instanceof StartupError) {
    printErrors(error.message.split("\n"));
    return error instanceof CliError ? error.exitCode : EXIT.usage;
  }
  throw error;
}

/** Runs one command line, and leaves its outcome in `process.exitCode`. */
export async function run(args: readonly string[], runDemo: RunDemo): Promise<void> {
  try {
    await buildProgram(runDemo).parseAsync(args, { from: "user" });
  } catch (error) {
    process.exitCode = report(error);
  }
}
