import { neutralise, neutraliseLines } from "./terminal.ts";

// Other people's text is only ever written as code, where no link, mention, emoji or HTML takes effect.

const MAX_SPAN_LENGTH = 300;

function longestRunOfBackticks(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}

/** A code span on one line. It must not start a line, where three backticks would open a block. */
export function code(text: string): string {
  const characters = Array.from(neutralise(text));
  const shown = characters.slice(0, MAX_SPAN_LENGTH).join("") + (characters.length > MAX_SPAN_LENGTH ? "…" : "");
  const mark = "`".repeat(longestRunOfBackticks(shown) + 1);
  const padding = mark.length > 1 || shown === "" ? " " : "";
  return `${mark}${padding}${shown}${padding}${mark}`;
}

export function codeBlock(language: string, text: string): string {
  const fence = "`".repeat(Math.max(3, longestRunOfBackticks(text) + 1));
  return `${fence}${language}\n${neutraliseLines(text).trimEnd()}\n${fence}`;
}

/** As many as fit in `room` characters, and how many of `total` are left out. */
export function fitted(
  parts: readonly string[],
  room: number,
  total: number = parts.length,
): { shown: string[]; left: number } {
  let used = 0;
  const shown = parts.filter((part) => used + part.length <= room && (used += part.length + 2) > 0);
  return { shown, left: total - shown.length };
}

export function bullets(items: readonly string[], room: number, total: number = items.length): string {
  const { shown, left } = fitted(items, room, total);
  return [...shown, ...(left > 0 ? [`And ${left} more.`] : [])].map((item) => `- ${item}`).join("\n");
}
