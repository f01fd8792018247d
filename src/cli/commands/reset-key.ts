import type { Command } from "commander";
import { examples } from "../options.ts";
import { printLines } from "../output.ts";

export function addResetKeyCommand(program: Command): void {
  program
    .command("reset-key")
    .summary("go on with a new encryption key after losing the old")
    .description(
      "Make the database at DATABASE_URL, or else the local one, accept a new encryption key. " +
        "Only the stored credentials are lost, and it lists those that must be given again. Stop the service first.",
    )
    .addHelpText("after", examples("fleetmedic reset-key"))
    .action(async () => {
      const { resetKey } = await import("../../app/reset-key.ts");
      const { registrations, receivers } = await resetKey();
      const steps = [
        ...registrations.map((name) => `  fleetmedic register ${name} --update --kubeconfig FILE`),
        ...receivers.map((name) => `  fleetmedic receiver update ${name} --url URL`),
      ];
      const next = steps.length > 0 ? "Start the service, and give these their credentials again:" : "Nothing is lost.";
      printLines([`The database now takes this encryption key. ${next}`, ...steps]);
    });
}
