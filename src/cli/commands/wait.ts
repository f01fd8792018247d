import { type Command, Option } from "commander";
import { request } from "../client.ts";
import { CliError, EXIT, found } from "../exit.ts";
import { FindCluster, FindMachine, FindRemediation } from "../generated/operations.ts";
import { latestRollout, machineByDefault, remediationIdOf } from "../lookups.ts";
import { clusterOption, examples, outputOption, parseSeconds } from "../options.ts";
import { type OutputOptions, present, printLines } from "../output.ts";
import { pollUntil } from "../polling.ts";
import { choicesOf, typed } from "../words.ts";

interface WaitOptions extends OutputOptions {
  for: string;
  cluster?: string;
  timeout: number;
}

interface WaitState {
  object: unknown;
  /** The states that the awaited object is in now, its main state first. */
  states: string[];
  /** The object has ended, so waiting longer cannot help. */
  final?: boolean;
}

interface Waitable {
  states: string[];
  look(name: string, cluster: string | undefined): Promise<WaitState>;
}

const GONE: WaitState = { object: null, states: ["gone"] };

const WAITABLES: Record<"machine" | "cluster" | "remediation" | "rollout", Waitable> = {
  machine: {
    states: [...choicesOf("MachineState"), "ready", "gone"],
    async look(name, cluster) {
      const { machine } = await request(FindMachine, { name, cluster });
      if (!machine || machine.goneAt) return GONE;
      const { remediations: _open, ...object } = machine;
      return {
        object,
        states: [machine.verdict.state, ...(machine.readiness.status === "True" ? ["ready"] : [])],
      };
    },
  },
  cluster: {
    states: [...choicesOf("ClusterHealth"), ...choicesOf("ConnectionState"), "gone"],
    async look(name) {
      const { cluster } = await request(FindCluster, { name });
      return !cluster || cluster.lifecycle === "REMOVED"
        ? GONE
        : { object: cluster, states: [cluster.health, cluster.connection.state] };
    },
  },
  remediation: {
    states: [...choicesOf("RemediationState"), "closed"],
    async look(id) {
      const repair = found((await request(FindRemediation, { id })).remediation, `repair with the id ${id}`);
      return { object: repair, states: [repair.state, ...(repair.open ? [] : ["closed"])], final: !repair.open };
    },
  },
  rollout: {
    states: choicesOf("RolloutState"),
    async look(policy) {
      const rollout = await latestRollout(policy);
      return { object: rollout, states: [rollout.state], final: rollout.endedAt !== null };
    },
  },
};

async function wait(subject: string, second: string | undefined, options: WaitOptions): Promise<void> {
  const { type, name } = machineByDefault(subject, second, ["cluster", "remediation", "rollout"]);
  const waitable = WAITABLES[type];
  // kubectl's spellings are taken too.
  const wanted = typed(options.for)
    .replace(/^(state|condition)=/, "")
    .replace(/^deleted?$/, "gone")
    .split(",");
  const unknown = wanted.find((state) => !waitable.states.includes(state));
  if (unknown !== undefined)
    throw new CliError(`A ${type} is never "${unknown}". It can be ${waitable.states.join(", ")}.`);

  const reached = ({ states }: WaitState): string | undefined =>
    states.map(typed).find((state) => wanted.includes(state));
  const describe = (sighting: WaitState): string =>
    sighting === GONE ? `There is no ${type} named ${name}.` : `${type}/${name} is ${typed(sighting.states[0] ?? "")}.`;
  // Looked up once, so that a later repair of the same Machine is not taken for this one.
  const key = type === "remediation" ? await remediationIdOf(name, options.cluster) : name;
  const last = await pollUntil({
    read: () => waitable.look(key, options.cluster),
    isDone: (sighting) => reached(sighting) !== undefined || sighting.final === true,
    timeoutSeconds: options.timeout,
    describe,
  });
  if (reached(last) === undefined) throw new CliError(`${describe(last)} That will not change.`, EXIT.no);
  await present(last.object, options, () => printLines([`${type}/${name} is ${reached(last)}`]));
}

export function addWaitCommand(program: Command): void {
  program
    .command("wait")
    .summary("wait until something reaches a state")
    .description(
      "Wait until something reaches a state. A Machine or cluster need not exist yet. Exits 1 at the timeout.",
    )
    .argument("<subject>", "a Machine's name, cluster/NAME, remediation/ID, remediation/MACHINE or rollout/POLICY")
    .argument("[name]", "the name, where the subject is only a type")
    .requiredOption("--for <states>", "any of these states, with commas between them")
    .addOption(
      new Option("--timeout <duration>", "how long to wait; 0 looks once").argParser(parseSeconds).default(300, "5m"),
    )
    .addOption(clusterOption())
    .addOption(outputOption())
    .addHelpText(
      "after",
      examples(
        "fleetmedic wait cluster/one --for connected",
        "fleetmedic wait one-md-0-x7k2p --for healthy,gone --timeout 20m",
        "fleetmedic wait remediation/one-md-0-x7k2p --for replaced",
      ),
    )
    .action(wait);
}
