import { type Command, Option } from "commander";
import { formatSelector } from "../../core/selector.ts";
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

type Target = Pick<
  HoldPlaceInput,
  "fleet" | "clusterId" | "clusterSelector" | "pool" | "machineId" | "zone" | "selector"
>;

interface TargetOptions extends ChangeOptions {
  cluster?: string;
  selector?: string;
  zone?: string;
  machineSelector?: string;
}

async function targetOf(
  subject: string | undefined,
  second: string | undefined,
  options: TargetOptions,
): Promise<Target> {
  const { cluster, selector: clusterSelector, zone, machineSelector: selector } = options;
  const narrowing = { zone, selector };
  if (subject === "fleet" && second === undefined) {
    if (cluster !== undefined) throw new CliError(`The fleet is every cluster. For one, write cluster/${cluster}.`);
    return { ...narrowing, ...(await clustersOf(options)) };
  }
  if (subject === undefined || (/^(cluster|machine)s?$/.test(subject) && second === undefined)) {
    if (subject?.startsWith("machine") && selector === undefined)
      throw new CliError("Name the Machine, or give --machine-selector.");
    if ((clusterSelector ?? zone ?? selector) !== undefined) return { ...narrowing, ...(await clustersOf(options)) };
  }
  const { type, name } = typeAndName([subject, second], ["cluster", "pool", "machine", "zone"], "fleet", "-l SELECTOR");
  if (type === "zone") {
    if (zone !== undefined) throw new CliError("Name the zone once. For another zone, place another hold.");
    return { selector, zone: name, ...(await clustersOf(options)) };
  }
  if (clusterSelector !== undefined) throw new CliError(`-l selects clusters, so it cannot go with ${type}/${name}.`);
  if (type === "cluster") return { ...narrowing, clusterId: (await clusterNamed(name)).id };
  if (type === "machine") return { ...narrowing, machineId: (await machineNamed(name, cluster)).id };
  if (cluster === undefined) throw new CliError("Name the pool's cluster with --cluster.");
  return { ...narrowing, clusterId: (await clusterNamed(cluster)).id, pool: name };
}

async function clustersOf({ cluster, selector }: TargetOptions): Promise<Target> {
  if (cluster !== undefined) return { clusterId: (await clusterNamed(cluster)).id };
  return selector === undefined ? { fleet: true } : { clusterSelector: selector };
}

function withTarget(command: Command, subjects: string): Command {
  return command
    .argument("[subject]", subjects)
    .argument("[name]", "the name, where the subject is only a type")
    .addOption(clusterOption())
    .addOption(new Option("-l, --selector <labels>", "the clusters with these labels").conflicts("cluster"))
    .option("--zone <zone>", "only the Machines in this zone")
    .option("--machine-selector <labels>", "only the Machines with these labels");
}

function heldText(hold: HoldFragment): string {
  const period = `${hold.active ? "is held" : `will be held from ${moment(hold.startsAt)}`} until ${moment(hold.expiresAt)}`;
  return `${holdTargetText(hold)} ${period}${hold.silence ? ", with the alerts that it explains silenced" : ""}`;
}

async function place(
  subject: string | undefined,
  second: string | undefined,
  options: TargetOptions & { reason: string; for: number; from?: string; until?: string; silence?: boolean },
): Promise<void> {
  const end = options.until === undefined ? { durationSeconds: options.for } : { expiresAt: options.until };
  const target = await targetOf(subject, second, options);
  const { reason, from: startsAt, silence } = options;
  const result = await mutate(PlaceHold, { ...target, ...end, ...changeInput(options), reason, startsAt, silence });
  await reportChange(result, result.hold ? heldText(result.hold) : "held", options, result.warnings);
  if (!isStructured(options))
    printNote("MachineHealthChecks and other checks that the clusters enforce themselves go on.");
}

export function addHoldCommand(program: Command): void {
  const command = withTarget(program.command("hold"), "fleet, cluster/NAME, zone/NAME, pool/NAME or machine/NAME")
    .summary("stop repairs of a Machine, a pool, a zone, clusters or the fleet")
    .description(
      "Stop our repairs for a time, and withdraw the marks that no owner has acted on. The clusters' own checks go on.",
    )
    .requiredOption("--reason <text>", "why; it is shown on every Machine that the hold stops")
    .addOption(new Option("--from <time>", "when it starts (default: now)").argParser(parseMoment))
    .option("--silence", "keep back the alerts that it explains; those that outlast it are sent at its end")
    .addOption(new Option("--for <duration>", "how long it lasts").argParser(parseSeconds).default(4 * 3600, "4h"))
    .addOption(new Option("--until <time>", "when it ends").argParser(parseMoment).conflicts("for"));
  withDryRun(command)
    .addHelpText(
      "after",
      examples(
        'fleetmedic hold fleet --reason "Provider incident" --for 2h',
        'fleetmedic hold pool/gpu -c one --reason "Driver upgrade"',
        'fleetmedic hold zone/eu-1a -l env=prod --from 2027-03-06T22:00:00Z --for 6h --silence --reason "Power work"',
      ),
    )
    .action(place);
}

/** One spelling for each selector. */
async function normalised(text: string | null = null): Promise<string | null> {
  if (text === null) return null;
  const { parseSelector } = await import("../../manifests/selector-text.ts");
  const parsed = parseSelector(text);
  if (parsed.kind === "invalid") throw new CliError(parsed.message);
  const { matchLabels = {}, matchExpressions } = parsed.selector;
  // Postgres does not keep the order of labels.
  const sorted = Object.entries(matchLabels).toSorted(([a], [b]) => (a < b ? -1 : 1));
  return formatSelector({ matchLabels: Object.fromEntries(sorted), matchExpressions });
}

async function covers(hold: HoldFragment, target: Target): Promise<boolean> {
  const { clusterId, pool = null, zone = null, machineId } = target;
  if (machineId) return hold.machine?.id === machineId;
  return (
    hold.target !== "MACHINE" &&
    hold.cluster?.id === clusterId &&
    hold.pool === pool &&
    hold.zone === zone &&
    (await normalised(hold.clusterSelector)) === (await normalised(target.clusterSelector)) &&
    (await normalised(hold.selector)) === (await normalised(target.selector))
  );
}

/** Two people may hold one thing for two reasons, so several are never lifted in one go. */
async function soleHoldOn(target: Target): Promise<string> {
  const filter = { clusterId: target.clusterId };
  const { items } = await readPages(async (at) => (await request(ListHolds, { filter, ...at })).page);
  const holds: HoldFragment[] = [];
  for (const hold of items) if (await covers(hold, target)) holds.push(hold);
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
    .action(async (subject: string | undefined, second: string | undefined, options: TargetOptions) => {
      const id = /^holds?(\/|$)/.test(subject ?? "")
        ? typeAndName([subject, second], ["hold"]).name
        : await soleHoldOn(await targetOf(subject, second, options));
      const result = await mutate(LiftHold, { id, ...changeInput(options) });
      await reportChange(result, `The hold on ${result.hold ? holdTargetText(result.hold) : "it"} is lifted`, options);
    });
}
