import type { Command } from "commander";
import { type ChangeOptions, doneLine, dryRunInput, mutate, reportChange, withDryRun } from "../change.ts";
import { plural } from "../format.ts";
import { RestoreDelivery, TakeOverClass } from "../generated/operations.ts";
import { optionalClusterId } from "../lookups.ts";
import { clusterOption, examples } from "../options.ts";
import { present, printLines, printNote } from "../output.ts";

export function addDeliveryCommand(program: Command): void {
  const delivery = program
    .command("delivery")
    .description("settle conflicts and drift in what native delivery has written")
    .addHelpText(
      "after",
      examples(
        "fleetmedic get deliveries --state conflict,drifted",
        "fleetmedic delivery restore workers -c one",
        "fleetmedic delivery take-over standard-worker --dry-run",
      ),
    );
  withDryRun(
    delivery
      .command("restore")
      .description("write a policy again where it has drifted or conflicts, discarding others' edits"),
  )
    .argument("<policy>", "the policy")
    .addOption(clusterOption("only in this cluster"))
    .action(async (policy: string, options: ChangeOptions & { cluster?: string }) => {
      const result = await mutate(RestoreDelivery, {
        policy,
        clusterId: await optionalClusterId(options.cluster),
        ...dryRunInput(options),
      });
      await reportChange(
        result,
        `${plural(result.count ?? 0, "delivery", "deliveries")} will be written again`,
        options,
      );
    });
  withDryRun(
    delivery
      .command("take-over")
      .description("move a class default into its ClusterClass, replacing the block that is there"),
  )
    .argument("<policy>", "the policy")
    .option("--management <name>", "only in this registration")
    .option("-n, --namespace <name>", "only the class in this namespace")
    .action(async (policy: string, options: ChangeOptions & { management?: string; namespace?: string }) => {
      const { management, namespace } = options;
      const result = await mutate(TakeOverClass, { policy, management, namespace, ...dryRunInput(options) });
      const classes = (result.classes ?? []).map(
        (taken) => `${taken.management}/${taken.namespace}/${taken.className}`,
      );
      await present(result, options, () => {
        if (classes.length === 0) printNote("There is no class to take over.");
        printLines(classes.map((name) => doneLine(`${name} will be taken over`, options)));
      });
    });
}
