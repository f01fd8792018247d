import { type Command, InvalidArgumentError } from "commander";
import { examples, parsePositive } from "../options.ts";

/** Passed in by the entry point, because the demo itself uses the CLI's client. */
export type RunDemo = (speed: number) => Promise<void>;

const FASTEST = 20;

function parseSpeed(text: string): number {
  const speed = parsePositive(text);
  if (speed > FASTEST) throw new InvalidArgumentError(`The most is ${FASTEST}.`);
  return speed;
}

export function addDemoCommand(program: Command, runDemo: RunDemo): void {
  program
    .command("demo")
    .summary("run the service on a simulated fleet")
    .description(
      "Run the service on a simulated fleet with a week of history, and narrate a few faults. It takes the settings of serve, but always runs its own Postgres and Redis, whose data it deletes when it stops.",
    )
    .option("--speed <factor>", `play the story up to ${FASTEST} times as fast`, parseSpeed, 1)
    .addHelpText("after", examples("fleetmedic demo", "FLEETMEDIC_PORT=4001 fleetmedic demo --speed 5"))
    .action(({ speed }: { speed: number }) => runDemo(speed));
}
