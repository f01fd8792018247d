export const EXIT = {
  done: 0,
  /** The command ran, and the answer is no. */
  no: 1,
  usage: 2,
  /** Also for access that is refused. */
  unreachable: 3,
} as const;

export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

/** A failure that the user can mend: shown without a stack. */
export class CliError extends Error {
  override readonly name: string = "CliError";
  readonly exitCode: ExitCode;

  constructor(message: string, exitCode: ExitCode = EXIT.usage) {
    super(message);
    this.exitCode = exitCode;
  }
}

export function found<T>(value: T | null | undefined, what: string): T {
  if (value === null || value === undefined) throw new CliError(`There is no ${what}.`, EXIT.no);
  return value;
}
