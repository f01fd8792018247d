import { InvalidArgumentError, Option } from "commander";
import { parseDuration } from "../manifests/duration.ts";

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function fileOption(): Option {
  return new Option("-f, --filename <path>", "a file, a folder, or - for standard input; may repeat")
    .argParser(collect)
    .makeOptionMandatory();
}

export function recursiveOption(): Option {
  return new Option("-R, --recursive", "read the folders below a folder too, except hidden ones");
}

export function outputOption(formats: readonly string[] = ["json", "yaml"]): Option {
  return new Option("-o, --output <format>", "output format").choices(formats);
}

export function collectPair(pair: string, earlier: Record<string, string> = {}): Record<string, string> {
  const at = pair.indexOf("=");
  if (at < 1) throw new InvalidArgumentError("Write it as NAME=VALUE.");
  return { ...earlier, [pair.slice(0, at)]: pair.slice(at + 1) };
}

export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  ${line}`).join("\n")}`;
}

/** A duration in Go's form, which may also start with days. */
function readSeconds(text: string): number | null {
  const [, days, rest = ""] = /^(?:(\d{1,5})d)?(.*)$/s.exec(text) ?? [];
  const seconds = days !== undefined && rest === "" ? 0 : parseDuration(rest);
  return seconds === null || seconds < 0 ? null : Number(days ?? 0) * 86_400 + Math.ceil(seconds);
}

const MAX_INT = 2 ** 31 - 1;

export function parseSeconds(text: string): number {
  const seconds = readSeconds(text);
  if (seconds === null || seconds > MAX_INT)
    throw new InvalidArgumentError("Write a duration such as 90s, 10m, 1h30m or 7d.");
  return seconds;
}

function readMoment(text: string): string | null {
  const day = /^\d{4}-\d\d-\d\d(?=T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[-+]\d\d:\d\d)$)/.exec(text)?.[0];
  // Date.parse alone would take the 30th of February.
  if (day === undefined || Number.isNaN(Date.parse(text)) || !new Date(day).toISOString().startsWith(day)) return null;
  return new Date(text).toISOString();
}

export function parseMoment(text: string): string {
  const moment = readMoment(text);
  if (moment === null) throw new InvalidArgumentError("Write a time with its offset, such as 2026-01-31T12:00:00Z.");
  return moment;
}

/** A time, or how long ago it was. */
export function parsePast(text: string): string {
  const seconds = readSeconds(text);
  const moment = seconds === null ? readMoment(text) : new Date(Date.now() - seconds * 1000).toISOString();
  if (moment === null)
    throw new InvalidArgumentError("Write how long ago, such as 2h or 7d, or a time such as 2026-01-31T12:00:00Z.");
  return moment;
}

export function parseCount(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError("Write a whole number.");
  return Number(text);
}

export function parsePositive(text: string): number {
  if (parseCount(text) === 0) throw new InvalidArgumentError("Write a number above 0.");
  return Number(text);
}

export function parseVersion(text: string): number {
  return parsePositive(text.replace(/^v/, ""));
}

/** Values may repeat, or stand together with commas between them. */
export function collectWords(text: string, earlier: string[] = []): string[] {
  return [
    ...earlier,
    ...text
      .split(",")
      .map((word) => word.trim())
      .filter(Boolean),
  ];
}

export function clusterOption(
  description: string = "its cluster: NAME, NAMESPACE/NAME or REGISTRATION/NAMESPACE/NAME",
): Option {
  return new Option("-c, --cluster <name>", description);
}

export function limitOption(fallback: string): Option {
  return new Option("--limit <count>", `the most to list (default: ${fallback})`).argParser(parsePositive);
}
