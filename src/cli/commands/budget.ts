import type { Command } from "commander";
import {
  changeInput,
  expectVersionOption,
  mutate,
  reportChange,
  type VersionedOptions,
  withChangeOptions,
} from "../change.ts";
import { DeleteBudget } from "../generated/operations.ts";
import { examples } from "../options.ts";

export function addBudgetCommand(program: Command): void {
  const budget = program
    .command("budget")
    .description("delete a budget; apply stores one, and reset releases one")
    .addHelpText("after", examples("fleetmedic budget delete europe"));
  withChangeOptions(budget.command("delete").description("delete a budget; for fleet, go back to the built-in one"))
    .argument("<name>", "the budget")
    .addOption(expectVersionOption("its version"))
    .action(async (name: string, options: VersionedOptions) => {
      const result = await mutate(DeleteBudget, {
        name,
        expectedVersion: options.expectVersion,
        ...changeInput(options),
      });
      await reportChange(
        result,
        `remediationbudget/${name} ${result.budget?.builtIn ? "is the built-in one again" : "deleted"}`,
        options,
      );
    });
}
