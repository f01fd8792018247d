import { type Command, Option } from "commander";
import { type ChangeOptions, changeInput, mutate, reportChange, withChangeOptions } from "../change.ts";
import { request } from "../client.ts";
import { serviceUrl } from "../endpoint.ts";
import { CliError } from "../exit.ts";
import { moment } from "../format.ts";
import { CreateToken, GetViewer, RevokeToken } from "../generated/operations.ts";
import { examples, outputOption, parseSeconds } from "../options.ts";
import { type OutputOptions, present, printFacts, printLines, printNote } from "../output.ts";
import { choicesOf, enumValue, typed } from "../words.ts";

interface CreateOptions extends OutputOptions {
  role: string;
  selector?: string;
  expiresIn?: number;
  reason?: string;
}

async function create(name: string, options: CreateOptions): Promise<void> {
  const { selector: clusterSelector, expiresIn: durationSeconds, reason } = options;
  // An unset shell variable must not turn into a token for the whole fleet.
  if (clusterSelector?.trim() === "") throw new CliError("The selector is empty. Leave it out for the whole fleet.");
  const result = await mutate(CreateToken, {
    name,
    role: enumValue("Role", options.role),
    clusterSelector,
    durationSeconds,
    reason,
  });
  await present(result, options, () => {
    printNote(
      `token/${name} created. It expires at ${moment(result.accessToken?.expiresAt ?? null)}, and is shown only now:`,
    );
    printLines([result.secret]);
  });
}

export function addTokenCommand(program: Command): void {
  const token = program
    .command("token")
    .description("create and revoke named tokens")
    .addHelpText(
      "after",
      examples(
        "fleetmedic token create team-eu --role operator -l region=eu --expires-in 30d",
        "fleetmedic token create prometheus-eu --role signals -l region=eu",
        "fleetmedic token revoke team-eu",
      ),
    );
  token
    .command("create")
    .description("create a token, and print its secret alone on standard output")
    .argument("<name>", "a name for it")
    .addOption(new Option("--role <role>", "what it may do").choices(choicesOf("Role")).makeOptionMandatory())
    .option("-l, --selector <selector>", "limit it to clusters with these labels")
    .option("--expires-in <duration>", "how long it lasts (default: 90d)", parseSeconds)
    .option("--reason <text>", "why, for the audit log")
    .addOption(outputOption())
    .action(create);
  withChangeOptions(
    token.command("revoke").description("revoke a token, and end its subscriptions").argument("<name>", "the token"),
  ).action(async (name: string, options: ChangeOptions) => {
    await reportChange(await mutate(RevokeToken, { name, ...changeInput(options) }), `token/${name} revoked`, options);
  });
}

export function addWhoamiCommand(program: Command): void {
  program
    .command("whoami")
    .description("show who the token belongs to, and what it may do")
    .addOption(outputOption())
    .addHelpText("after", examples("fleetmedic whoami"))
    .action(async (options: OutputOptions) => {
      const { viewer } = await request(GetViewer, {});
      await present(viewer, options, () =>
        printFacts([
          ["Name", viewer.name],
          [
            "Roles",
            viewer.grants
              .map(({ role, clusterSelector }) => `${typed(role)} on ${clusterSelector || "the whole fleet"}`)
              .join("; "),
          ],
          ["Expires", moment(viewer.expiresAt)],
          ["Service", `${serviceUrl()}, version ${viewer.serviceVersion}`],
        ]),
      );
    });
}
