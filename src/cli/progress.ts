import { printNote } from "./output.ts";
import { neutralise } from "./terminal.ts";

const BAR_WIDTH = 20;

/** On standard error: one line that is redrawn on a terminal, and elsewhere a line for each real change. */
export class ProgressBar {
  readonly #redraws = process.stderr.isTTY && process.env.TERM !== "dumb";
  #shown: string | null = null;

  show(share: number, message: string): void {
    const filled = Math.floor(Math.min(1, Math.max(0, share)) * BAR_WIDTH);
    const line = `[${"#".repeat(filled).padEnd(BAR_WIDTH, ".")}] ${`${Math.floor(share * 100)}%`.padStart(4)} ${message}`;
    const state = `${filled} ${message}`;
    if (this.#redraws)
      process.stderr.write(`\r${neutralise(line).slice(0, (process.stderr.columns || 80) - 1)}\u001b[K`);
    else if (state !== this.#shown) printNote(line);
    this.#shown = state;
  }

  end(): void {
    if (this.#redraws && this.#shown !== null) process.stderr.write("\n");
  }
}
