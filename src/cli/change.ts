import { type Command, Option } from "commander";
import { formatProblem } from "../manifests/problem.ts";
import { type Operation, request } from "./client.ts";
import { CliError, EXIT, type ExitCode } from "./exit.ts";
import type { UserErrorCode, UserErrorFragment, WarningFragment } from "./generated/operations.ts";
import { outputOption, parseCount } from "./options.ts";
import { type OutputOptions, present, printLines, printWarnings } from "./output.ts";
import { neutralise } from "./terminal.ts";

// What every command that changes something has in common.

export interface ChangeOptions extends OutputOptions {
  reason?: string;
  dryRun?: boolean;
  idempotencyKey?: string;
  /** Set only by commands that have `allowCondemnedOption`. */
  allowCondemned?: number;
}

export function withDryRun(command: Command): Command {
  return command
    .option("--dry-run", "check everything and change nothing")
    .option("--idempotency-key <key>", "a repeat with the same key changes nothing more")
    .addOption(outputOption());
}

export function withChangeOptions(command: Command): Command {
  return withDryRun(command.option("--reason <text>", "why, for the audit log"));
}

export function allowCondemnedOption(): Option {
  const description = "let it newly condemn up to this many Machines in enforcing clusters (default: 0)";
  return new Option("--allow-condemned <count>", description).argParser(parseCount);
}

export interface VersionedOptions extends ChangeOptions {
  expectVersion?: number;
}

export function expectVersionOption(what: string): Option {
  return new Option("--expect-version <version>", `refuse unless this is ${what}`).argParser((text) =>
    parseCount(text.replace(/^v/, "")),
  );
}

export function dryRunInput({
  dryRun,
  idempotencyKey,
  allowCondemned,
}: ChangeOptions): Pick<ChangeOptions, "dryRun" | "idempotencyKey" | "allowCondemned"> {
  return { dryRun, idempotencyKey, allowCondemned };
}

export function changeInput(options: ChangeOptions): Omit<ChangeOptions, "output"> {
  return { reason: options.reason, ...dryRunInput(options) };
}

export function describeProblem(problem: WarningFragment): string {
  // An error that is a whole sentence names its own field.
  const standsAlone = problem.file === null && /[.?]$/.test(problem.message) && !problem.field?.startsWith("spec");
  return formatProblem({
    ...problem,
    field: standsAlone ? null : problem.field,
    message: problem.message.replace(/\.$/, ""),
  });
}

const ANSWERS_OF_NO: readonly UserErrorCode[] = ["NOT_FOUND", "VERSION_CONFLICT", "WRONG_STATE", "REFUSED"];

export class RefusedChange extends CliError {
  constructor(
    message: string,
    exitCode: ExitCode,
    /** The fields of the input at fault. */
    readonly fields: readonly (string | null)[],
  ) {
    super(message, exitCode);
  }
}

/** Runs a mutation whose one field is called `result`, and throws if it was refused. */
export async function mutate<Payload extends { userErrors: UserErrorFragment[] }, Input>(
  operation: Operation<{ result: Payload }, { input: Input }>,
  input: NoInfer<Input>,
): Promise<Omit<Payload, "userErrors">> {
  const { userErrors, ...result } = (await request(operation, { input })).result;
  if (userErrors.length === 0) return result;
  const exitCode = userErrors.every(({ code }) => ANSWERS_OF_NO.includes(code)) ? EXIT.no : EXIT.usage;
  const lines = userErrors.map((error) => neutralise(describeProblem(error)));
  if (userErrors.some(({ code }) => code === "PERMISSION"))
    lines.push('"fleetmedic rbac --mode MODE" prints the role that a mode needs, and with --guard that of guard.');
  throw new RefusedChange(
    lines.join("\n"),
    exitCode,
    userErrors.map(({ field }) => field),
  );
}

export function doneLine(text: string, { dryRun }: ChangeOptions): string {
  return dryRun ? `${text} (dry run)` : text;
}

export function reportChange(
  result: object,
  text: string,
  options: ChangeOptions,
  warnings?: string[] | null,
): Promise<void> {
  return present(result, options, () => {
    printWarnings(warnings ?? []);
    printLines([doneLine(text, options)]);
  });
}
