/** A reason not to start that the operator can mend. Its message says how, so it is shown without a stack. */
export class StartupError extends Error {
  override name = "StartupError";
}

/** Keeps only the last line of another kind of error: Prisma puts the cause after an account of the call. */
export function asStartupError(doing: string, error: unknown): StartupError {
  if (error instanceof StartupError) return error;
  const text = error instanceof Error ? error.message : String(error);
  return new StartupError(`Cannot ${doing}: ${text.trim().split("\n").at(-1)}`, { cause: error });
}
