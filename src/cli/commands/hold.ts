import { type Command, Option } from "commander";
import { type ChangeOptions, changeInput, mutate, reportChange, withChangeOptions, withDryRun } from "../change.ts";
import { request } from "../client.ts";
import { CliError, found } from "../exit.ts";
import { moment } from "../format.ts";
import { type HoldFragment, type HoldPlaceInput, LiftHold, ListHolds, PlaceHold } from "../generated/operations.ts";
import { clusterNamed, machineNamed, typeAndName } from "../lookups.ts";
import { clusterOption, examples, parseMoment, parseSeconds } from "../options.ts";
import { isStructured, printNote } from "../output.ts";
import { readPages } from "../paging.ts";
import { holdTargetText } from "../resources/repairs.ts";

type Target = Pick<HoldPlaceInput, "fleet" | "clusterId" | "pool" | "machineId">;

interface TargetOptions extends ChangeOptions {
  cluster?: string;
}

async function targetOf(subject: string, second: string | undefined, cluster: string | undefined): Promise<Target> {
  if (subject === "fleet" && second === undefined) {
    if (cluster !== undefined) throw new CliError(`The fleet is every cluster. For one, write cluster/${cluster}.`);
    return { fleet: true };
  }
  const { type, name } = typeAndName([subject, second], ["cluster", "pool", "machine"], "fleet");
  if (type === "cluster") return { clusterId: (await clusterNamed(name)).id };
  if (type === "machine") return { machineId: (await machineNamed(name, cluster)).id };
  if (cluster === undefined) throw new CliError("Name the pool's cluster with --cluster.");
  return { clusterId: (await clusterNamed(cluster)).id, pool: name };
}

function withTarget(command: Command, subjects: string): Command {
  return command
    .argument("<subject>", subjects)
    .argument("[name]", "the name, where the subject is only a type")
    .addOption(clusterOption());
}

async function place(
  subject: string,
  second: string | undefined,
  options: TargetOptions & { reason: string; for: number; until?: string },
): Promise<void> {
  const end = options.until === undefined ? { durationSeconds: options.for } : { expiresAt: options.until };
  const target = await targetOf(subject, second, options.cluster);
  const result = await mutate(PlaceHold, { ...target, ...end, ...changeInput(options), reason: options.reason });
  await reportChange(
    result,
    result.hold ? `${holdTargetText(result.hold)} is held until ${moment(result.hold.expiresAt)}` : "held",
    options,
    result.warnings,
  );
  if (!isStructured(options))
    printNote("MachineHealthChecks and other checks that the clusters enforce themselves go on.");
}

export function addHoldCommand(program: Command): void {
  const command = withTarget(program.command("hold"), "fleet, cluster/NAME, pool/NAME or machine/NAME")
    .summary("stop repairs of a Machine, a pool, a cluster or the fleet")
    .description(
      "Stop our repairs for a time, and withdraw the marks that no owner has acted on. The clusters' own checks go on.",
    )
    .requiredOption("--reason <text>", "why; it is shown on every Machine that the hold stops")
    .addOption(new Option("--for <duration>", "how long it lasts").argParser(parseSeconds).default(4 * 3600, "4h"))
    .addOption(new Option("--until <time>", "when it ends").argParser(parseMoment).conflicts("for"));
  withDryRun(command)
    .addHelpText(
      "after",
      examples(
        'fleetmedic hold fleet --reason "Provider incident" --for 2h',
        'fleetmedic hold pool/gpu -c one --reason "Driver upgrade"',
      ),
    )
    .action(place);
}

function covers(hold: HoldFragment, { fleet, clusterId, pool = null, machineId }: Target): boolean {
  if (fleet) return hold.target === "FLEET";
  if (machineId) return hold.machine?.id === machineId;
  return hold.target !== "MACHINE" && hold.cluster?.id === clusterId && hold.pool === pool;
}

/** Two people may hold one thing for two reasons, so several are never lifted in one go. */
async function soleHoldOn(target: Target): Promise<string> {
  const filter = { clusterId: target.clusterId };
  const { items } = await readPages(async (at) => (await request(ListHolds, { filter, ...at })).page);
  const holds = items.filter((hold) => covers(hold, target));
  if (holds.length > 1) {
    const lines = holds.map(({ id, actor, reason }) => `hold/${id} by ${actor}: ${JSON.stringify(reason)}`);
    throw new CliError(["It has several holds. Name the one to release:", ...lines].join("\n"));
  }
  return found(holds[0], "hold on it").id;
}

export function addReleaseCommand(program: Command): void {
  withChangeOptions(
    withTarget(program.command("release"), "what was held, or hold/ID").description("lift a hold before it expires"),
  )
    .addHelpText("after", examples("fleetmedic release fleet", "fleetmedic release pool/gpu -c one"))
    .action(async (subject: string, second: string | undefined, options: TargetOptions) => {
      const id = /^holds?(\/|$)/.test(subject)
        ? typeAndName([subject, second], ["hold"]).name
        : await soleHoldOn(await targetOf(subject, second, options.cluster));
      const result = await mutate(LiftHold, { id, ...changeInput(options) });
      await reportChange(
        result,
        `The hold on ${result.hold ? holdTargetText(result.hold) : subject} is lifted`,
        options,
      );
    });
}
