import { Argument, type Command } from "commander";
import { candidatesFor } from "../candidates.ts";
import { examples } from "../options.ts";
import { printLines, printText } from "../output.ts";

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
# From a folder of $fpath, this file is itself the first call.
if [[ $funcstack[1] == _fleetmedic ]]; then _fleetmedic; else compdef _fleetmedic fleetmedic; fi
`,
  fish: `function __fleetmedic_ask
  set -l word (commandline -ct)
  set -g __fleetmedic_candidates (fleetmedic __complete -- (commandline -opc)[2..-1] "$word" 2>/dev/null)
  set -q __fleetmedic_candidates[1]
end
complete -c fleetmedic -n __fleetmedic_ask -f -a '$__fleetmedic_candidates'
`,
};

/** A service that does not answer must not freeze the shell. */
const PATIENCE_MS = 3000;

export function addCompletionCommand(program: Command): void {
  program
    .command("completion")
    .description("print a completion script for your shell")
    .addArgument(new Argument("<shell>", "the shell").choices(Object.keys(SCRIPTS)))
    .addHelpText(
      "after",
      examples(
        "source <(fleetmedic completion bash)",
        "source <(fleetmedic completion zsh)",
        "fleetmedic completion fish > ~/.config/fish/completions/fleetmedic.fish",
      ),
    )
    .action((shell: string) => printText(SCRIPTS[shell] ?? ""));
  program
    .command("__complete", { hidden: true })
    .argument("[words...]")
    .action(async (words: string[]) => {
      const givingUp = setTimeout(() => process.exit(), PATIENCE_MS);
      printLines(await candidatesFor(program, words).finally(() => clearTimeout(givingUp)));
    });
}
