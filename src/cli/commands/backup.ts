import type { Command } from "commander";
import { examples } from "../options.ts";
import { printLines } from "../output.ts";

export function addBackupCommand(program: Command): void {
  program
    .command("backup")
    .summary("write the database to a file")
    .description("Write the database at DATABASE_URL, or else the local one, to a file. The service may be running.")
    .argument("<file>", "a file that does not exist yet")
    .addHelpText("after", examples("fleetmedic backup fleetmedic.dump"))
    .action(async (file: string) => {
      const { backUp } = await import("../../app/backup.ts");
      await backUp(file);
      printLines([`Wrote ${file}. It does not hold the encryption key, which its stored credentials need.`]);
    });
}

export function addRestoreCommand(program: Command): void {
  program
    .command("restore")
    .summary("fill an empty database from a backup")
    .description("Fill the empty database at DATABASE_URL, or else a new local one, from a backup, and hold the fleet.")
    .argument("<file>", "written by `fleetmedic backup`")
    .addHelpText("after", examples("FLEETMEDIC_DATA_DIR=./restored fleetmedic restore fleetmedic.dump"))
    .action(async (file: string) => {
      const { restore } = await import("../../app/backup.ts");
      await restore(file);
      printLines([
        `Restored ${file}. Start the service with the FLEETMEDIC_ENCRYPTION_KEY that it had then.`,
        'The fleet is held. Check its holds and modes, then run "fleetmedic release fleet".',
      ]);
    });
}
