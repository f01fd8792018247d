import { execFileSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Command, CommanderError } from "commander";
import { parse, validate } from "graphql";
import { describe, expect, test } from "vitest";
import { buildSchema } from "../../graphql/schema.ts";
import { buildProgram } from "../../src/cli/program.ts";
import { readManifests } from "../../src/manifests/read.ts";
import { packagePath } from "../../src/config/package-files.ts";
import { argumentsTo, blocksOf, codeSpansOf, commandsIn, PAGES, proseOf, textOf } from "./pages.ts";

const schema = buildSchema();
const { scripts } = JSON.parse(textOf("package.json"));

const withDescendants = (command: Command): Command[] => [command, ...command.commands.flatMap(withDescendants)];

/** What the CLI would say of these arguments, without doing anything; null if it takes them. */
function objectionTo(args: string[]): { code: string; message: string } | null {
  const program = buildProgram();
  for (const command of withDescendants(program))
    command.exitOverride().configureOutput({ writeOut() {}, writeErr() {} });
  program.hook("preAction", () => {
    throw new CommanderError(0, "parsed", "Nothing is run.");
  });
  try {
    program.parse(args, { from: "user" });
    return null;
  } catch (error) {
    return error.exitCode === 0
      ? null
      : { code: error.code, message: `fleetmedic ${args.join(" ")}: ${error.message}` };
  }
}

const objectionsTo = (script: string) => argumentsTo("fleetmedic", script).flatMap((args) => objectionTo(args) ?? []);

/** A fragment is taken to be part of a policy's `remediation`. */
function problemsOfManifest(text: string) {
  const head = "apiVersion: fleetmedic/v1\nkind: HealthPolicy\nmetadata: { name: example }\nspec:\n  remediation:\n";
  const content = /^apiVersion/m.test(text) ? text : head + text.replace(/^/gm, "    ");
  const { errors, warnings } = readManifests([{ name: "example", content }]);
  return [...errors, ...warnings].map(({ message }) => message);
}

function anchorsOf(page: string) {
  const slug = (title: string) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  return [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) => slug(title));
}

describe.each(PAGES)("%s", (page) => {
  const shell = blocksOf(page, "sh").join("\n");

  test("has commands that the shell, npm and the CLI take", () => {
    execFileSync("bash", ["-n"], { input: shell });
    expect(objectionsTo(shell)).toEqual([]);
    // In a sentence a command may go without its arguments, or with placeholders.
    const mentions = codeSpansOf(page).join("\n");
    expect(objectionsTo(mentions).filter(({ code }) => /unknown/.test(code))).toEqual([]);
    const run = argumentsTo("npm", `${shell}\n${mentions}`).flatMap(([verb, name]) => (verb === "run" ? name : []));
    expect(run.filter((name) => !(name in scripts))).toEqual([]);
  });

  test("has valid manifests, operations and JSON", () => {
    const manifests = blocksOf(page, "yaml").filter((text) => /^\w/m.test(text));
    expect(manifests.flatMap(problemsOfManifest)).toEqual([]);
    expect(blocksOf(page, "graphql").flatMap((text) => validate(schema, parse(text)).map(String))).toEqual([]);
    for (const text of blocksOf(page, "json")) JSON.parse(text);
  });

  test("links only to what exists", () => {
    const links = [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)];
    const broken = links.filter(([, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return !existsSync(packagePath(target)) || (anchor && !anchorsOf(target).includes(anchor));
    });
    expect(broken.map(([link]) => link)).toEqual([]);
  });
});

const EXAMPLES = readdirSync(packagePath("examples"), { recursive: true, encoding: "utf8" });

test.each(EXAMPLES.filter((name) => name.endsWith(".yaml") && !name.includes(".github")))(
  "examples/%s is valid",
  (name) => {
    expect(problemsOfManifest(textOf(`examples/${name}`))).toEqual([]);
  },
);

test("the CLI takes the examples in its own help", () => {
  let help = "";
  for (const command of withDescendants(buildProgram())) {
    command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
  }
  const examples = [...help.matchAll(/^Examples?:\n((?: {2}.*\n)+)/gm)].map(([, lines]) => lines).join("");
  expect(argumentsTo("fleetmedic", examples).length).toBeGreaterThan(60);
  expect(objectionsTo(examples)).toEqual([]);
});

test("a wrong example would be caught", () => {
  const script = `A=1 npx fleetmedic statsu # a note\ncat x | fleetmedic get clusters --lables 'a in (b)' > out`;
  expect(commandsIn(script).at(-1)).toEqual(["fleetmedic", "get", "clusters", "--lables", "a in (b)"]);
  expect(objectionsTo(script).map(({ code }) => code)).toEqual(["commander.unknownCommand", "commander.unknownOption"]);
  expect(problemsOfManifest("maxInFligth: 2")).toHaveLength(1);
});
