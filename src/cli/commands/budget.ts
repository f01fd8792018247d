import type { Command } from "commander";
import { type ChangeOptions, changeInput, mutate, reportChange, withChangeOptions } from "../change.ts";
import { DeleteBudget } from "../generated/operations.ts";
import { examples } from "../options.ts";

export function addBudgetCommand(program: Command): void {
  const budget = program
    .command("budget")
    .description("delete a budget; apply stores one, and reset releases one")
    .addHelpText("after", examples("fleetmedic budget delete europe"));
  withChangeOptions(budget.command("delete").description("delete a budget; for fleet, go back to the built-in one"))
    .argument("<name>", "the budget")
    .action(async (name: string, options: ChangeOptions) => {
      const result = await mutate(DeleteBudget, { name, ...changeInput(options) });
      await reportChange(
        result,
        `remediationbudget/${name} ${result.budget?.builtIn ? "is the built-in one again" : "deleted"}`,
        options,
      );
    });
}
