import { readdirSync, readFileSync } from "node:fs";
import { packagePath } from "../../src/config/package-files.ts";

export const PAGES = [
  "README.md",
  ...readdirSync(packagePath("docs")).flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : [])),
];

const BLOCK = /^ *```(\w*)\n(.*?)^ *```/gms;

export const textOf = (page: string) => readFileSync(packagePath(page), "utf8");
export const proseOf = (page: string) => textOf(page).replace(BLOCK, "");

export function blocksOf(page: string, language: string): string[] {
  return [...textOf(page).matchAll(BLOCK)].flatMap(([, written, text]) => (written === language ? text : []));
}

export function codeSpansOf(page: string): string[] {
  return [...proseOf(page).matchAll(/`([^`]+)`/g)].map(([, text]) => text.replace(/\s+/g, " "));
}

/** The words of each simple command, less comments, redirections, leading assignments and `npx`. */
export function commandsIn(script: string): string[][] {
  const bare = script.replaceAll("\\\n", " ");
  const commands: string[][] = [[]];
  for (const [token] of bare.matchAll(/#.*|[<>] +\S+|&&|[\n|;()]|(?:"[^"]*"|'[^']*'|[^\s"'|;()<>])+/g)) {
    const words = commands.at(-1)!;
    if (/^(&&?|[\n|;()])$/.test(token)) commands.push([]);
    else if (/^[#<>]/.test(token) || (words.length === 0 && /^([A-Z_]+=|npx$)/.test(token))) continue;
    else words.push(token.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
  }
  return commands.filter((words) => words.length > 0);
}

export function argumentsTo(program: string, script: string): string[][] {
  return commandsIn(script).flatMap(([name, ...rest]) => (name === program ? [rest] : []));
}
