import { execFileSync } from "node:child_process";
import { dirname } from "node:path";
import { describe, expect, test } from "vitest";
import { optionalProgram } from "../support/programs.ts";
import { completions, file, output, pointAt } from "./support.ts";

test.each([
  ["ro", "rollout"],
  ["rollout pr", "promote"],
  ["get mach", "machines"],
  ["get -o json mach", "machines"],
  ["get machines --wa", "--watch"],
  ["register eu --mode ", "observe approve enforce"],
  ["mode cluster/one e", "enforce"],
  ["replay --si", "--since"],
  ["replay -f draft.yaml -o j", "json"],
  ["apply -f ", ""],
  ["describe clu", "cluster"],
])("with no service, %j completes to %j", async (line, expected) => {
  pointAt({ url: "not an address", token: "any" });
  expect(await completions(line)).toBe(expected);
});

// The stand-in shows the words that it is given, and has no candidate for a file.
describe("a shell passes on every word, an empty one too, and else offers files:", () => {
  const STAND_IN = `fleetmedic() { [[ "$*" == *-f* ]] || echo "$#.$3.$4"; }`;
  const run = (shell: string, script: string, ...options: string[]) => {
    const path = file(script, "script");
    return execFileSync(shell, [...options, path], { cwd: dirname(path), encoding: "utf8", timeout: 60_000 });
  };

  test("bash", async () => {
    const script = `${STAND_IN}\n${await output`completion bash`}
COMP_WORDS=(fleetmedic get "" later); COMP_CWORD=2; _fleetmedic; echo "\${COMPREPLY[@]}"; complete -p fleetmedic`;
    expect(run("bash", script)).toMatch(/^4\.get\.\ncomplete -o default/);
  });

  const zsh = optionalProgram(["zsh"], "zsh");
  test.skipIf(!zsh).each(["source FILE", "fpath=(FILE(:h)); autoload _fleetmedic"])("zsh, after %s", async (load) => {
    const completion = file(await output`completion zsh`, "_fleetmedic");
    // The completion system's own functions work only in a line editor.
    const script = `${STAND_IN}; compdef() { :; }; compadd() { echo \${(P)2}; }; _files() { echo files; }
${load.replace("FILE", completion)}
words=(fleetmedic get "" later); CURRENT=3; _fleetmedic
words=(fleetmedic apply -f ""); CURRENT=4; _fleetmedic`;
    expect(run(zsh!, script, "-f")).toBe("4.get.\nfiles\n");
  });

  const fish = optionalProgram(["fish"], "fish");
  test.skipIf(!fish)("fish", async () => {
    const script = `function fleetmedic; contains -- -f $argv; or echo (count $argv).$argv[3].$argv[4]; end
${await output`completion fish`}
complete -C "fleetmedic get "; complete -C "fleetmedic apply -f scr"`;
    expect(run(fish!, script, "--no-config")).toBe("4.get.\nscript\n");
  });
});
