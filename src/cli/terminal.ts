import { styleText } from "node:util";

// Controls, and the marks that reorder or break a line. Text from clusters could otherwise drive the terminal.
const UNSAFE = /[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]/gu;

function escapeCharacter(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** Makes text safe to print on one line. */
export function neutralise(text: string): string {
  return text.replace(UNSAFE, (character) => ("\n\t".includes(character) ? " " : escapeCharacter(character)));
}

/** Keeps line ends. In JSON, and in YAML's double quotes, the escapes read back as the same characters. */
export function neutraliseLines(text: string): string {
  return text.replace(UNSAFE, (character) => (character === "\n" ? character : escapeCharacter(character)));
}

export type Colour = "red" | "yellow" | "green" | "blue" | "magenta" | "dim" | "bold";

export function paint(colour: Colour | undefined, text: string, stream: { isTTY?: boolean } = process.stdout): string {
  const wanted = stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  return colour && wanted ? styleText(colour, text, { validateStream: false }) : text;
}
