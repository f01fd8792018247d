import { durationParts } from "../display/labels.ts";
import { type Tone, toneOf } from "../display/tones.ts";
import type { Cell } from "./output.ts";
import type { Colour } from "./terminal.ts";

/** Its two largest units, such as "3m12s". */
export function span(seconds: number): string {
  return durationParts(seconds).join("");
}

function secondsSince(time: string): number {
  return (Date.now() - Date.parse(time)) / 1000;
}

export function age(time: string | null): string | null {
  return time === null ? null : span(Math.max(0, secondsSince(time)));
}

export function relative(time: string): string {
  const seconds = secondsSince(time);
  return seconds >= 0 ? `${span(seconds)} ago` : `in ${span(seconds)}`;
}

/** In UTC, to the second. */
export function clock(time: string): string {
  return time.replace(/\.\d+Z$/, "Z");
}

export function moment(time: string | null): string | null {
  return time === null ? null : `${clock(time)} (${relative(time)})`;
}

export function plural(count: number, noun: string, nouns: string = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : nouns}`;
}

export function labelText(labels: Readonly<Record<string, string>>): string | null {
  return (
    Object.entries(labels)
      .map(([key, value]) => `${key}=${value}`)
      .join(",") || null
  );
}

export function versioned(name: string, version: number | null): string {
  return version === null ? name : `${name} v${version}`;
}

/** The parts that are not zero, such as "2 unhealthy, 5 healthy". */
export function tally(counts: Readonly<Record<string, number>>): string {
  return Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(([word, count]) => `${count} ${word}`)
    .join(", ");
}

const COLOURS: Record<Tone, Colour | undefined> = {
  bad: "red",
  warn: "yellow",
  held: "magenta",
  unknown: "dim",
  busy: "blue",
  good: "green",
  plain: undefined,
};

/** The word says it all; the colour only helps. */
export function stateCell(state: string): Cell {
  return { text: state, colour: COLOURS[toneOf(state)] };
}
