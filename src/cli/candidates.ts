import type { Command, Option } from "commander";
import { valueAt } from "../manifests/tree.ts";
import { CliError } from "./exit.ts";
import { RESOURCES } from "./resources/index.ts";
import { choicesOf } from "./words.ts";

// What the shell offers for the word being typed. Names come from the types of `get`, which are called by their singulars.

/** The words that may start a command's subject, as `TYPE NAME` or `TYPE/NAME`. */
const SUBJECTS: Readonly<Record<string, string[]>> = {
  get: RESOURCES.map(({ names }) => names[0]),
  explain: ["machine", "cluster", "remediation"],
  history: ["machine", "cluster"],
  wait: ["machine", "cluster", "remediation", "rollout"],
  hold: ["fleet", "cluster", "pool", "machine"],
  release: ["fleet", "cluster", "pool", "machine", "hold"],
  reset: ["budget", "chain"],
  label: ["cluster", "registration"],
  mode: ["cluster", "registration"],
  poll: ["cluster", "registration"],
};

/** What a first argument names, by command or else by its parent. Null is a name that is being made up. */
const FIRST_ARGUMENTS: Readonly<Record<string, string | null>> = {
  explain: "machine",
  history: "machine",
  wait: "machine",
  repair: "machine",
  approve: "approval",
  reject: "approval",
  cancel: "repair",
  unregister: "registration",
  replay: "replay",
  rollout: "policy",
  delivery: "policy",
  policy: "policy",
  "policy adopt": "cluster",
  class: "class",
  budget: "budget",
  cluster: "cluster",
  "token revoke": "token",
  receiver: "receiver",
  "receiver create": null,
};

const OPTION_VALUES: Readonly<Record<string, string>> = {
  "--cluster": "cluster",
  "--machine": "machine",
  "--management": "registration",
  "--registration": "registration",
  "--class": "class",
  "--policy": "policy",
  "--preset": "preset",
};

/** The field that stands for one of a type, where that is not its name. */
const NAMING_FIELDS: Readonly<Record<string, string>> = {
  approval: "machineName",
  repair: "machineName",
  remediation: "uid",
  hold: "id",
  replay: "id",
  rollout: "policyName",
};

const MAX_NAMES = 100;

interface Line {
  command: Command;
  /** The finished arguments of `command`. */
  positionals: string[];
  /** The option whose value is being typed. */
  awaiting: Option | undefined;
  cluster: string | undefined;
}

function readLine(program: Command, finished: readonly string[]): Line {
  const line: Line = { command: program, positionals: [], awaiting: undefined, cluster: undefined };
  for (const word of finished) {
    const { command, awaiting } = line;
    line.awaiting = undefined;
    if (awaiting?.long === "--cluster") line.cluster = word;
    if (awaiting) continue;
    const subcommand = command.commands.find((one) => one.name() === word || one.aliases().includes(word));
    if (subcommand) line.command = subcommand;
    else if (!word.startsWith("-")) line.positionals.push(word);
    else {
      line.command = withOptions(command);
      line.awaiting = line.command.options.find(
        ({ long, short, required }) => required && [long, short].includes(word),
      );
    }
  }
  return line;
}

/** An option straight after `replay` is one of `replay start`. */
function withOptions(command: Command): Command {
  return (command.name() === "replay" && command.commands.find((one) => one.name() === "start")) || command;
}

async function namesOf(type: string, start: string, { cluster }: Line): Promise<string[]> {
  const resource = RESOURCES.find(({ names }) => names.includes(type === "chain" ? "machine" : type));
  if (!resource) return [];
  const field = NAMING_FIELDS[type === "repair" ? type : resource.names[1]] ?? "name";
  const state = type === "repair" ? ["open"] : undefined;
  try {
    const { items } = await resource.rows({ search: start || undefined, cluster, state }, MAX_NAMES);
    const names = items.map(({ value }) => valueAt(value, [field]) ?? valueAt(value, ["metadata", "name"]));
    // The shell puts a candidate on the command line as it is.
    return names.filter((name) => typeof name === "string").filter((name) => /^[\w.@-]+$/.test(name));
  } catch (error) {
    if (error instanceof CliError) return [];
    throw error;
  }
}

async function firstArguments(line: Line, word: string): Promise<string[]> {
  const { command } = line;
  const [argument] = command.registeredArguments;
  if (!argument)
    return command
      .createHelp()
      .visibleCommands(command)
      .map((one) => one.name());
  const group = command.parent?.parent ? command.parent.name() : null;
  const path = group ? `${group} ${command.name()}` : command.name();
  const [, type, start = ""] = /^([\w-]+)\/(.*)$/.exec(word) ?? [];
  if (type && SUBJECTS[path]) return (await namesOf(type, start, line)).map((name) => `${type}/${name}`);
  const named = path in FIRST_ARGUMENTS ? FIRST_ARGUMENTS[path] : FIRST_ARGUMENTS[group ?? ""];
  return [...(SUBJECTS[path] ?? argument.argChoices ?? []), ...(named ? await namesOf(named, word, line) : [])];
}

async function allCandidates(line: Line, word: string): Promise<readonly string[]> {
  const { command, positionals, awaiting } = line;
  if (awaiting) return awaiting.argChoices ?? namesOf(OPTION_VALUES[awaiting.long ?? ""] ?? "", word, line);
  if (word.startsWith("-"))
    return command
      .createHelp()
      .visibleOptions(withOptions(command))
      .flatMap(({ long }) => long ?? []);
  const [subject, name] = positionals;
  if (subject === undefined) return firstArguments(line, word);
  if (name === undefined && !subject.includes("/")) return SUBJECTS[command.name()] ? namesOf(subject, word, line) : [];
  return command.name() === "mode" ? choicesOf("Mode") : [];
}

/** What may stand in the place of the last word. */
export async function candidatesFor(program: Command, words: readonly string[]): Promise<string[]> {
  const word = words.at(-1) ?? "";
  const candidates = await allCandidates(readLine(program, words.slice(0, -1)), word);
  return [...new Set(candidates)].filter((candidate) => candidate.startsWith(word));
}
