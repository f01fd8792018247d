import { type Command, Option } from "commander";
import { type ChangeOptions, changeInput, mutate, reportChange, withChangeOptions } from "../change.ts";
import { AcknowledgeItem, ReopenItem, SnoozeItem } from "../generated/operations.ts";
import { examples, parseSeconds } from "../options.ts";

export function addAttentionCommands(program: Command): void {
  const command = (name: string, description: string, example: string): Command =>
    withChangeOptions(program.command(name).description(description))
      .argument("<id>", 'the item\'s ID, as "fleetmedic get attention" shows it')
      .addHelpText("after", examples(example));

  command(
    "acknowledge",
    "say that you are dealing with an item that needs attention",
    'fleetmedic acknowledge 4182 --reason "Calling the provider"',
  )
    .alias("ack")
    .action(async (id: string, options: ChangeOptions) => {
      const result = await mutate(AcknowledgeItem, { id, ...changeInput(options) });
      await reportChange(result, `attention/${id} acknowledged`, options);
    });

  command("snooze", "take an item off the attention list for a time", "fleetmedic snooze 4182 --for 8h")
    .addOption(new Option("--for <duration>", "how long, up to 30d").argParser(parseSeconds).default(3600, "1h"))
    .action(async (id: string, options: ChangeOptions & { for: number }) => {
      const result = await mutate(SnoozeItem, { id, durationSeconds: options.for, ...changeInput(options) });
      await reportChange(result, `attention/${id} snoozed until ${result.item?.snooze?.untilAt}`, options);
    });

  command("reopen", "take back an item's acknowledgement and snooze", "fleetmedic reopen 4182").action(
    async (id: string, options: ChangeOptions) => {
      await reportChange(
        await mutate(ReopenItem, { id, ...changeInput(options) }),
        `attention/${id} reopened`,
        options,
      );
    },
  );
}
