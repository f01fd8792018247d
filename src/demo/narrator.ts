import { followEvents } from "../cli/follow.ts";
import type { EventFragment } from "../cli/generated/operations.ts";
import { type Colour, neutralise, paint } from "../cli/terminal.ts";
import type { Severity } from "../core/model/event.ts";

const COLOURS: Record<Severity, Colour> = { INFO: "dim", WARNING: "yellow", CRITICAL: "red" };

/** Tells the story in the terminal, between the service's own alerts. */
export class Narrator {
  /** The types of the alerts that it has shown. */
  readonly relayed = new Set<string>();

  /** `command` is how the reader runs the CLI. */
  constructor(private readonly command: string) {}

  heading(text: string): void {
    process.stdout.write(`\n${paint("bold", text)}\n`);
  }

  say(text: string): void {
    process.stdout.write(`  ${neutralise(text)}\n`);
  }

  suggest(...commands: string[]): void {
    for (const command of commands) process.stdout.write(`  ${paint("green", `$ ${this.command} ${command}`)}\n`);
  }

  /** Goes on until `signal` aborts. */
  async relayAlerts(after: string, signal: AbortSignal): Promise<void> {
    for await (const alert of followEvents({ alertsOnly: true }, after, signal)) {
      this.relayed.add(alert.type);
      process.stdout.write(`  ${paint(COLOURS[alert.severity], `| ${describe(alert)}`)}\n`);
    }
  }
}

function describe({ severity, machineName, message }: EventFragment): string {
  const subject = machineName && !message.includes(machineName) ? `${machineName}: ` : "";
  return neutralise(`${severity} ${subject}${message}`);
}
