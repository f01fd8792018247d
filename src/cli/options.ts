import { InvalidArgumentError, Option } from "commander";

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function fileOption(): Option {
  return new Option("-f, --filename <path>", "a file, a folder, or - for standard input; may repeat")
    .argParser(collect)
    .makeOptionMandatory();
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
