import { listWords } from "../manifests/spelling.ts";
import { CliError } from "./exit.ts";
import { ENUMS } from "./generated/operations.ts";

// The API's enums as people type them: in any case, and with "-" for "_".

type Enums = typeof ENUMS;

export function typed(value: string): string {
  return value.toLowerCase().replaceAll("_", "-");
}

export function choicesOf(name: keyof Enums): string[] {
  return ENUMS[name].map(typed);
}

export function enumValue<Name extends keyof Enums>(name: Name, word: string): Enums[Name][number] {
  const values: readonly Enums[Name][number][] = ENUMS[name];
  const value = values.find((candidate) => typed(candidate) === typed(word));
  if (value === undefined) throw new CliError(`"${word}" is not one of ${listWords(choicesOf(name), "or")}.`);
  return value;
}

export function enumValues<Name extends keyof Enums>(
  name: Name,
  words: readonly string[] | undefined,
): Enums[Name][number][] | undefined {
  return words?.map((word) => enumValue(name, word));
}

/** For words that may all be of one enum, or all of another. */
export function eitherEnum<First extends keyof Enums, Second extends keyof Enums>(
  first: First,
  second: Second,
  words: readonly string[] | undefined,
): [Enums[First][number][] | undefined, Enums[Second][number][] | undefined] {
  const allOf = (name: keyof Enums): boolean => (words ?? []).every((word) => choicesOf(name).includes(typed(word)));
  if (allOf(first)) return [enumValues(first, words), undefined];
  if (allOf(second)) return [undefined, enumValues(second, words)];
  throw new CliError(`Write any of ${choicesOf(first).join(", ")}; or else any of ${choicesOf(second).join(", ")}.`);
}
