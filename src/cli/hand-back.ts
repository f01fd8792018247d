import { Option } from "commander";
import { CliError, EXIT } from "./exit.ts";
import { RefusedChange } from "./change.ts";
import { printNote } from "./output.ts";

export interface HandBackOptions {
  yes?: boolean;
}

export function yesOption(): Option {
  return new Option("-y, --yes", "hand guarded checks back even during an outage, without asking");
}

/** Makes a change that may hand guarded checks back. Where the service wants that confirmed, a terminal is asked. */
export async function confirmingHandBack<Result>(
  { yes, dryRun }: HandBackOptions & { dryRun?: boolean },
  change: (confirmation: { confirmHandBack?: boolean }) => Promise<Result>,
): Promise<Result> {
  try {
    return await change({ confirmHandBack: yes });
  } catch (error) {
    const needsConfirming = error instanceof RefusedChange && error.fields.includes("confirmHandBack");
    if (!needsConfirming || dryRun || !process.stdin.isTTY || !process.stderr.isTTY) throw error;
    for (const line of error.message.split("\n")) printNote(line);
    const { createInterface } = await import("node:readline/promises");
    const terminal = createInterface({ input: process.stdin, output: process.stderr });
    const answer = await terminal.question("Hand back all the same? [y/N] ").catch(() => "");
    terminal.close();
    if (!/^y(es)?$/i.test(answer.trim())) throw new CliError("Nothing was changed.", EXIT.no);
    return change({ confirmHandBack: true });
  }
}
