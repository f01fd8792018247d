/** A reason not to start that the operator can mend. Its message says how, so it is shown without a stack. */
export class StartupError extends Error {
  override name = "StartupError";
}
