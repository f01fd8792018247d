import type { Command } from "commander";
import { type ChangeOptions, changeInput, doneLine, mutate, withChangeOptions } from "../change.ts";
import { request } from "../client.ts";
import { CliError, EXIT } from "../exit.ts";
import { plural } from "../format.ts";
import {
  type ClusterFilter,
  DisableGuard,
  EnableGuard,
  type GuardedClusterFragment,
  type GuardTargetInput,
  ListGuards,
} from "../generated/operations.ts";
import { confirmingHandBack, type HandBackOptions, yesOption } from "../hand-back.ts";
import { clusterNamed, registrationNamed, typeAndName } from "../lookups.ts";
import { examples, outputOption, parseSeconds } from "../options.ts";
import { type OutputOptions, present, printLines, printTable, printWarnings } from "../output.ts";
import { readPages } from "../paging.ts";
import { pollUntil } from "../polling.ts";
import { typed } from "../words.ts";

const DEFAULT_TIMEOUT_SECONDS = 90;
const SHOWN = 20;

interface GuardOptions extends ChangeOptions, HandBackOptions {
  selector?: string;
  watchdog?: boolean;
  wait?: boolean;
  timeout: number;
}

interface Subject {
  label: string;
  target: GuardTargetInput;
  filter: ClusterFilter;
  /** Set for a registration, whose clusters may not have been listed yet. */
  registration?: string;
}

async function subjectOf(words: string[], selector: string | undefined): Promise<Subject> {
  if (selector !== undefined) {
    if (words.length > 0) throw new CliError("Give a cluster, a registration or -l, and only one of them.");
    if (selector.trim() === "")
      throw new CliError("The selector is empty. Name a registration to cover all of its clusters.");
    return { label: `-l ${selector}`, target: { selector }, filter: { selector } };
  }
  if (words.length > 2) throw new CliError("Give one cluster or registration.");
  const { type, name } = typeAndName(words, ["cluster", "registration"], "-l SELECTOR");
  const label = `${type}/${name}`;
  if (type === "registration") {
    const target = { registrationId: (await registrationNamed(name)).id };
    return { label, target, filter: { registration: name }, registration: name };
  }
  const { id } = await clusterNamed(name);
  return { label, target: { clusterId: id }, filter: { ids: [id] } };
}

async function listGuards(filter: ClusterFilter): Promise<GuardedClusterFragment[]> {
  return (await readPages(async (at) => (await request(ListGuards, { filter, ...at })).page)).items;
}

function lineOf({ qualifiedName, guard }: GuardedClusterFragment): string {
  return `${qualifiedName}: ${guard.message}`;
}

function some(lines: string[]): string[] {
  return lines.length > SHOWN ? [...lines.slice(0, SHOWN), `And ${lines.length - SHOWN} more.`] : lines;
}

/** A cluster that cannot be read is taken over when it can be. A hand-back needs only its management cluster. */
function isPending({ guard, connection }: GuardedClusterFragment): boolean {
  if (guard.state === "GUARDING" && connection.state === "CONNECTING") return true;
  return !guard.settled && !(guard.state === "TAKING_OVER" && connection.state === "UNREACHABLE");
}

async function untilSettled(
  { filter, registration }: Subject,
  timeoutSeconds: number,
): Promise<GuardedClusterFragment[]> {
  if (registration !== undefined) {
    await pollUntil({
      read: () => registrationNamed(registration),
      isDone: ({ discoveredAt, problem }) => discoveredAt !== null || problem !== null,
      timeoutSeconds,
      describe: () => "The setting is stored, but the registration's clusters have not been listed yet.",
    });
  }
  return pollUntil({
    read: () => listGuards(filter),
    isDone: (clusters) => !clusters.some(isPending),
    timeoutSeconds,
    describe: (clusters) =>
      ["The setting is stored, and the work goes on.", ...some(clusters.filter(isPending).map(lineOf))].join("\n"),
  });
}

async function turn(on: boolean, words: string[], options: GuardOptions): Promise<void> {
  const subject = await subjectOf(words, options.selector);
  const common = { target: subject.target, ...changeInput(options) };
  const result = on
    ? await mutate(EnableGuard, { ...common, allowNoWatchdog: options.watchdog === false })
    : await confirmingHandBack(options, (confirmation) => mutate(DisableGuard, { ...common, ...confirmation }));
  printWarnings(result.warnings ?? []);
  const waits = options.wait !== false && !options.dryRun;
  const clusters = waits ? await untilSettled(subject, options.timeout) : null;
  const failed = clusters?.filter(
    ({ guard }) => guard.state === (on ? "TAKING_OVER" : "HANDING_BACK") && guard.settled,
  );
  if (failed?.length)
    throw new CliError(["The setting is stored, but:", ...some(failed.map(lineOf))].join("\n"), EXIT.no);
  await present({ ...result, clusters }, options, () => {
    const guarded = clusters?.filter(({ guard }) => guard.state === "GUARDING") ?? [];
    const others = clusters?.filter(({ guard }) => !["GUARDING", "OFF", "OBSERVING"].includes(guard.state)) ?? [];
    printWarnings(some(others.map(lineOf)));
    const checks = guarded.reduce((sum, { guard }) => sum + guard.pausedChecks.length, 0);
    const outcome = on
      ? `: ${plural(checks, "check")} on standby in ${guarded.length} of ${plural(clusters?.length ?? 0, "cluster")}`
      : `: no pause of ours remains in ${plural(clusters?.length ?? 0, "cluster")}`;
    printLines([doneLine(`guard is ${on ? "on" : "off"} for ${subject.label}${clusters ? outcome : ""}`, options)]);
  });
}

async function showStatus(words: string[], options: OutputOptions & { selector?: string }): Promise<void> {
  const all = words.length === 0 && options.selector === undefined;
  const clusters = await listGuards(all ? {} : (await subjectOf(words, options.selector)).filter);
  await present({ clusters }, options, () =>
    printTable(
      ["CLUSTER", "MODE", "GUARD", "REPAIRS NOW", "WHY"],
      clusters.map(({ qualifiedName, mode, guard, repairer }) => [
        qualifiedName,
        typed(mode),
        typed(guard.state),
        typed(repairer.who),
        guard.state === "OFF" ? repairer.reason : `${repairer.reason} ${guard.message}`,
      ]),
    ),
  );
}

function subcommand(guard: Command, name: string, description: string): Command {
  return guard
    .command(name)
    .description(description)
    .usage("[options] cluster NAME | registration NAME | -l SELECTOR")
    .argument("[words...]", "cluster NAME or registration NAME")
    .option("-l, --selector <labels>", "the clusters that have these labels now");
}

function changing(command: Command): Command {
  return withChangeOptions(command)
    .option("--no-wait", "return once the setting is stored")
    .option("--timeout <duration>", "how long to wait for the clusters", parseSeconds, DEFAULT_TIMEOUT_SECONDS);
}

export function addGuardCommand(program: Command): void {
  const guard = program
    .command("guard")
    .summary("enforce the clusters' own checks under Fleetmedic's brakes")
    .description(
      "Put the clusters' own MachineHealthChecks on standby and enforce them under Fleetmedic's brakes, or hand them " +
        "back. It needs no policy, and deletes nothing. It acts only in approve and enforce mode.",
    )
    .addHelpText(
      "after",
      examples(
        "fleetmedic guard on registration prod",
        "fleetmedic guard status",
        "fleetmedic guard off -l env=staging",
      ),
    );
  changing(subcommand(guard, "on", "pause the checks, and enforce them; a registration's new clusters follow"))
    .option("--no-watchdog", "go on where no watchdog reports: nothing then repairs while Fleetmedic is down")
    .action((words: string[], options: GuardOptions) => turn(true, words, options));
  changing(subcommand(guard, "off", "list the Machines that the checks will mark at once, and lift our pauses"))
    .addOption(yesOption())
    .action((words: string[], options: GuardOptions) => turn(false, words, options));
  subcommand(guard, "status", "show who repairs each cluster now, and why")
    .addOption(outputOption())
    .action(showStatus);
}
