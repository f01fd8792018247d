import { type Command, Option } from "commander";
import { textOf } from "../../manifests/source.ts";
import { type ChangeOptions, dryRunInput, mutate, reportChange, withDryRun } from "../change.ts";
import { request } from "../client.ts";
import { CliError, EXIT, found } from "../exit.ts";
import { readSource } from "../files.ts";
import { plural } from "../format.ts";
import {
  CreateReceiver,
  DeleteReceiver,
  FindReceiver,
  type ReceiverFilterInput,
  type ReceiverResultFragment,
  Redeliver,
  TestReceiver,
  UpdateReceiver,
} from "../generated/operations.ts";
import { collectWords, examples, outputOption } from "../options.ts";
import { type OutputOptions, present, printLines } from "../output.ts";
import { choicesOf, enumValue, enumValues } from "../words.ts";

interface ReceiverOptions extends OutputOptions {
  url?: string;
  urlFile?: string;
  authorizationFile?: string;
  type?: string[];
  severity?: string[];
  selector?: string;
  pause?: boolean;
}

function withReceiverOptions(command: Command): Command {
  return command
    .argument("<name>", "the receiver")
    .option("--url <url>", "where to post")
    .addOption(
      new Option("--url-file <file>", "read the URL from a file or -, as a Slack URL is a secret").conflicts("url"),
    )
    .option("--authorization-file <file>", "a file, or -, with the value of an Authorization header to send")
    .option("--type <types>", "only these types of event (default: alerts)", collectWords)
    .option("--severity <severities>", "only these of info, warning and critical", collectWords)
    .option("-l, --selector <selector>", "only events of clusters with these labels")
    .option("--pause", "keep its deliveries waiting")
    .addOption(outputOption());
}

async function secretIn(path: string | undefined): Promise<string | undefined> {
  return path === undefined ? undefined : textOf(await readSource(path)).trim();
}

/** An option that is given empty clears that part of the filter. */
function filterOf(
  { type, severity, selector }: ReceiverOptions,
  current: ReceiverFilterInput = {},
): ReceiverFilterInput {
  const nonEmpty = <T>(list: T[] | undefined): T[] | null => (list?.length ? list : null);
  return {
    types: type ? nonEmpty(enumValues("EventType", type)) : current.types,
    severities: severity ? nonEmpty(enumValues("Severity", severity)) : current.severities,
    clusterSelector: selector === undefined ? current.clusterSelector : selector || null,
  };
}

function reportSaved(
  result: Omit<ReceiverResultFragment, "userErrors">,
  done: string,
  options: OutputOptions,
): Promise<void> {
  return present(result, options, () => {
    printLines([done, ...(result.signingSecret ? [`Signing secret, shown only now: ${result.signingSecret}`] : [])]);
  });
}

async function create(name: string, options: ReceiverOptions & { kind: string }): Promise<void> {
  const url = options.url ?? (await secretIn(options.urlFile));
  if (url === undefined) throw new CliError("Give --url or --url-file.");
  const authorization = await secretIn(options.authorizationFile);
  const kind = enumValue("ReceiverKind", options.kind);
  const result = await mutate(CreateReceiver, {
    name,
    kind,
    url,
    authorization,
    filter: filterOf(options),
    paused: options.pause,
  });
  await reportSaved(result, `receiver/${name} created`, options);
}

async function update(
  name: string,
  options: ReceiverOptions & { resume?: boolean; rotateSecret?: boolean },
): Promise<void> {
  const { version, filter } = found((await request(FindReceiver, { name })).receiver, `receiver named ${name}`);
  const result = await mutate(UpdateReceiver, {
    name,
    expectedVersion: version,
    url: options.url ?? (await secretIn(options.urlFile)),
    authorization: await secretIn(options.authorizationFile),
    filter: filterOf(options, filter),
    paused: options.resume ? false : options.pause,
    rotateSigningSecret: options.rotateSecret,
  });
  await reportSaved(result, `receiver/${name} updated`, options);
}

async function test(name: string, options: OutputOptions): Promise<void> {
  const result = await mutate(TestReceiver, { name });
  await reportChange(
    result,
    result.delivered ? `receiver/${name} accepted the test message` : `receiver/${name} failed: ${result.problem}`,
    options,
  );
  if (!result.delivered) process.exitCode = EXIT.no;
}

export function addReceiverCommand(program: Command): void {
  const receiver = program
    .command("receiver")
    .description("send alerts to webhooks, Slack and Alertmanager")
    .addHelpText(
      "after",
      examples(
        "fleetmedic receiver create oncall --kind slack --url-file slack-url.txt --severity critical",
        "fleetmedic receiver test oncall",
        "fleetmedic get receiver-deliveries --state failed",
      ),
    );
  withReceiverOptions(receiver.command("create").description("add a receiver"))
    .addOption(new Option("--kind <kind>", "its format").choices(choicesOf("ReceiverKind")).makeOptionMandatory())
    .action(create);
  withReceiverOptions(
    receiver
      .command("update")
      .description("change a receiver; what is not given stays, and an empty filter is cleared"),
  )
    .addOption(new Option("--resume", "send what has been kept waiting").conflicts("pause"))
    .option("--rotate-secret", "give a webhook a new signing secret")
    .action(update);
  withDryRun(
    receiver.command("delete").description("delete a receiver and its deliveries").argument("<name>", "the receiver"),
  ).action(async (name: string, options: ChangeOptions) => {
    await reportChange(
      await mutate(DeleteReceiver, { name, ...dryRunInput(options) }),
      `receiver/${name} deleted`,
      options,
    );
  });
  receiver
    .command("test")
    .description("send a test message now")
    .argument("<name>", "the receiver")
    .addOption(outputOption())
    .action(test);
  receiver
    .command("redeliver")
    .description("send deliveries again")
    .argument("<name>", "the receiver")
    .argument("[ids...]", "the deliveries (default: all that failed)")
    .addOption(outputOption())
    .action(async (name: string, ids: string[], options: OutputOptions) => {
      const result = await mutate(Redeliver, { name, deliveryIds: ids.length > 0 ? ids : undefined });
      await reportChange(result, `${plural(result.queuedCount ?? 0, "delivery", "deliveries")} queued`, options);
    });
}
