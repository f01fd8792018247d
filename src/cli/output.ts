import { type Colour, neutralise, neutraliseLines, paint } from "./terminal.ts";

// Everything that the CLI prints goes through here, and is neutralised on the way.

export type Cell = string | number | null | undefined | { text: string; colour: Colour | undefined };

function plain(cell: Cell): string {
  if (cell === null || cell === undefined) return "-";
  return neutralise(typeof cell === "object" ? cell.text : String(cell));
}

function painted(cell: Cell, text: string): string {
  return paint(typeof cell === "object" ? cell?.colour : undefined, text);
}

/** For text that has lines of its own, such as a manifest. */
export function printText(text: string): void {
  process.stdout.write(neutraliseLines(text));
}

export function printJson(value: unknown): void {
  printText(`${JSON.stringify(value, null, 2)}\n`);
}

export async function printYaml(...documents: unknown[]): Promise<void> {
  const { toYaml } = await import("../manifests/write.ts");
  printText(toYaml(documents));
}

export function printLines(lines: readonly Cell[]): void {
  process.stdout.write(lines.map((line) => `${painted(line, plain(line))}\n`).join(""));
}

/** Prints rows in columns that only ever widen, so that rows which come later line up. */
export class Columns {
  readonly #widths: number[] = [];
  readonly #indent: string;

  constructor(indent: string = "") {
    this.#indent = indent;
  }

  print(rows: readonly (readonly Cell[])[]): void {
    for (const row of rows) {
      for (const [index, cell] of row.entries())
        this.#widths[index] = Math.max(this.#widths[index] ?? 0, plain(cell).length);
    }
    process.stdout.write(rows.map((row) => `${this.#indent}${this.#format(row)}\n`).join(""));
  }

  #format(row: readonly Cell[]): string {
    const cells = row.map((cell, index) => {
      const text = plain(cell);
      return painted(cell, text) + " ".repeat((this.#widths[index] ?? 0) - text.length);
    });
    return cells.join("   ").trimEnd();
  }
}

export function printTable(headers: readonly string[], rows: readonly (readonly Cell[])[]): void {
  new Columns().print([headers, ...rows]);
}

/** For people, on standard error, so that it never mixes with a result. */
export function printNote(text: string): void {
  process.stderr.write(`${neutralise(text)}\n`);
}

export function printWarnings(texts: readonly string[]): void {
  for (const text of texts)
    process.stderr.write(`${paint("yellow", "warning:", process.stderr)} ${neutralise(text)}\n`);
}

export function printErrors(texts: readonly string[]): void {
  for (const text of texts) process.stderr.write(`${paint("red", "error:", process.stderr)} ${neutralise(text)}\n`);
}

export interface OutputOptions {
  output?: string;
}

export function isStructured({ output }: OutputOptions): boolean {
  return output === "json" || output === "yaml";
}

export async function printStructured(value: unknown, { output }: OutputOptions): Promise<void> {
  if (output === "json") printJson(value);
  else await printYaml(value);
}

/** Prints the value in the format that was asked for, or else for people. */
export async function present(
  value: unknown,
  options: OutputOptions,
  forPeople: () => void | Promise<void>,
): Promise<void> {
  await (isStructured(options) ? printStructured(value, options) : forPeople());
}

/** One value of a stream: a line of JSON, or a YAML document. */
export async function printStreamed(value: unknown, { output }: OutputOptions): Promise<void> {
  if (output === "json") {
    printText(`${JSON.stringify(value)}\n`);
    return;
  }
  printText("---\n");
  await printYaml(value);
}

export type Fact = readonly [name: string, value: Cell | false];

/** Names and values, without those that have none. */
export function printFacts(facts: readonly Fact[]): void {
  new Columns().print(facts.flatMap(([name, value]) => (value || value === 0 ? [[`${name}:`, value]] : [])));
}

/** Prints nothing if there are no rows. */
export function printSection(title: string, rows: readonly (readonly Cell[])[], headers?: readonly string[]): void {
  if (rows.length === 0) return;
  printLines(["", { text: title, colour: "bold" }]);
  new Columns("  ").print(headers ? [headers, ...rows] : rows);
}

function diffColour(line: string): Colour | undefined {
  if (line.startsWith("+")) return "green";
  return line.startsWith("-") ? "red" : undefined;
}

export function printDiff(unified: string): void {
  if (unified !== "")
    printLines(
      unified
        .trimEnd()
        .split("\n")
        .map((text) => ({ text, colour: diffColour(text) })),
    );
}
