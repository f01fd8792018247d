import { Argument, type Command } from "commander";
import { examples } from "../options.ts";
import { printLines, printText } from "../output.ts";
import { RESOURCES } from "../resources/index.ts";

// Each script asks the CLI itself for candidates, so it never goes out of date. With none, the shell offers files.
const SCRIPTS: Readonly<Record<string, string>> = {
  bash: `_fleetmedic() {
  COMPREPLY=($(fleetmedic __complete -- "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null))
}
complete -o default -F _fleetmedic fleetmedic
`,
  zsh: `#compdef fleetmedic
_fleetmedic() {
  local -a candidates
  candidates=(\${(f)"$(fleetmedic __complete -- "\${(@)words[2,CURRENT]}" 2>/dev/null)"})
  if (( \${#candidates} )); then compadd -a candidates; else _files; fi
}
compdef _fleetmedic fleetmedic
`,
  fish: `complete -c fleetmedic -a '(fleetmedic __complete -- (commandline -opc)[2..-1] (commandline -ct | string collect --allow-empty) 2>/dev/null)'
`,
};

const SUBJECTS: Readonly<Record<string, string[]>> = {
  get: RESOURCES.map(({ names }) => names[0]),
  hold: ["fleet", "cluster", "pool", "machine"],
  release: ["fleet", "cluster", "pool", "machine", "hold"],
  reset: ["budget", "chain"],
  label: ["cluster", "registration"],
  mode: ["cluster", "registration"],
  poll: ["cluster", "registration"],
};

/** What may stand in the place of the last word. */
function candidates(command: Command, words: readonly string[]): readonly string[] {
  const [first = "", ...rest] = words;
  const subcommand =
    rest.length > 0 && command.commands.find((one) => one.name() === first || one.aliases().includes(first));
  if (subcommand) return candidates(subcommand, rest);

  const help = command.createHelp();
  const previous = words.at(-2);
  const option = command.options.find(
    ({ long, short }) => previous !== undefined && (previous === long || previous === short),
  );
  if (option?.required) return option.argChoices ?? [];
  if (words.at(-1)?.startsWith("-")) return help.visibleOptions(command).flatMap(({ long }) => long ?? []);
  if (words.length > 1) return [];
  const names = help.visibleCommands(command).map((one) => one.name());
  return [...names, ...(SUBJECTS[command.name()] ?? command.registeredArguments[0]?.argChoices ?? [])];
}

export function addCompletionCommand(program: Command): void {
  program
    .command("completion")
    .description("print a completion script for your shell")
    .addArgument(new Argument("<shell>", "the shell").choices(Object.keys(SCRIPTS)))
    .addHelpText(
      "after",
      examples(
        "source <(fleetmedic completion bash)",
        "fleetmedic completion fish > ~/.config/fish/completions/fleetmedic.fish",
      ),
    )
    .action((shell: string) => printText(SCRIPTS[shell] ?? ""));
  program
    .command("__complete", { hidden: true })
    .argument("[words...]")
    .action((words: string[]) =>
      printLines(candidates(program, words).filter((word) => word.startsWith(words.at(-1) ?? ""))),
    );
}
