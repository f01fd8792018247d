import { CommanderError } from "commander";
import { formatProblem, ManifestError } from "../manifests/problem.ts";
import { StartupError } from "../runtime/startup-error.ts";
import { CliError, EXIT } from "./exit.ts";
import { printErrors } from "./output.ts";
import { buildProgram } from "./program.ts";

/** Says what went wrong, and gives the exit code for it. */
function report(error: unknown): number {
  // Commander has printed its own message.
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

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

try {
  await buildProgram().parseAsync();
} catch (error) {
  process.exitCode = report(error);
}
