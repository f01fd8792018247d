import { type Colour, neutralise, paint } from "../cli/terminal.ts";
import type { Severity } from "../core/model/event.ts";
import type { Alert, Api } from "./api.ts";

const COLOURS: Record<Severity, Colour> = { INFO: "dim", WARNING: "yellow", CRITICAL: "red" };

/** Tells the story in the terminal, between the service's own alerts. */
export class Narrator {
  /** The types of the alerts that it has shown. */
  readonly relayed = new Set<string>();
  readonly #api: Api;
  readonly #command: string;
  #cursor: string;

  /** `command` is how the reader runs the CLI. */
  constructor(api: Api, cursor: string, command: string) {
    this.#api = api;
    this.#cursor = cursor;
    this.#command = command;
  }

  heading(text: string): void {
    process.stdout.write(`\n${paint("bold", text)}\n`);
  }

  say(text: string): void {
    process.stdout.write(`  ${neutralise(text)}\n`);
  }

  suggest(...commands: string[]): void {
    for (const command of commands) process.stdout.write(`  ${paint("green", `$ ${this.#command} ${command}`)}\n`);
  }

  async relayAlerts(): Promise<void> {
    for (const alert of await this.#api.alertsAfter(this.#cursor)) {
      this.#cursor = alert.cursor;
      this.relayed.add(alert.type);
      process.stdout.write(`  ${paint(COLOURS[alert.severity], `| ${describe(alert)}`)}\n`);
    }
  }
}

function describe({ severity, machineName, message }: Alert): string {
  const subject = machineName && !message.includes(machineName) ? `${machineName}: ` : "";
  return neutralise(`${severity} ${subject}${message}`);
}
