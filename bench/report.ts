export interface Figure {
  what: string;
  unit: string;
  value: number;
  /** The same work done by the bare client. */
  bare?: number;
  /** The most that meets the target. */
  limit?: number;
}

function format(value: number | undefined, unit: string): string {
  if (value === undefined) return "";
  return `${Number.isInteger(value) || value >= 100 ? Math.round(value) : value.toPrecision(3)} ${unit}`.trim();
}

function meetsTarget({ value, limit }: Figure): boolean {
  return limit === undefined || value <= limit;
}

/** A Markdown table, ready for the docs. */
export function table(figures: readonly Figure[]): string {
  const head = ["Figure", "Fleetmedic", "Bare client", "At most", ""];
  const body = figures.map((figure) => [
    figure.what,
    ...[figure.value, figure.bare, figure.limit].map((value) => format(value, figure.unit)),
    figure.limit === undefined ? "" : meetsTarget(figure) ? "met" : "MISSED",
  ]);
  const widths = head.map((title, column) => Math.max(3, title.length, ...body.map((row) => row[column]?.length ?? 0)));
  const line = (cells: string[]): string =>
    `| ${cells.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(" | ")} |`;
  return [head, widths.map((width) => "-".repeat(width)), ...body].map(line).join("\n");
}

function summary({ what, value, bare, unit }: Figure): string {
  return `${what}: ${format(value, unit)}${bare === undefined ? "" : ` (bare client: ${format(bare, unit)})`}`;
}

export function progress(line: string): void {
  console.error(`${(performance.now() / 1000).toFixed(0).padStart(4)} s  ${line}`);
}

const shown = new WeakSet<Figure>();

/** Shows each figure as it comes, once, since a run is long and may fail before its table. */
export async function reported(figures: AsyncIterable<Figure> | Figure[]): Promise<Figure[]> {
  const all: Figure[] = [];
  for await (const figure of figures) {
    if (!shown.has(figure)) progress(summary(figure));
    shown.add(figure);
    all.push(figure);
  }
  return all;
}
