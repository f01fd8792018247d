import { CliError, found } from "../exit.ts";
import { Columns, isStructured, type OutputOptions, printNote, printStructured } from "../output.ts";
import type { Filters, Resource } from "./resource.ts";

export interface ListOptions extends OutputOptions {
  limit?: number;
  headers?: boolean;
}

const TABLE_LIMIT = 500;

export function limitFor(resource: Resource, filters: Filters, options: ListOptions): number {
  if (filters.all) return options.limit ?? Number.POSITIVE_INFINITY;
  return options.limit ?? resource.defaultLimit ?? (isStructured(options) ? Number.POSITIVE_INFINITY : TABLE_LIMIT);
}

function noteTruncation(resource: Resource, count: number): void {
  printNote(`Only the ${resource.defaultLimit ? "newest" : "first"} ${count} are shown. Raise --limit to see more.`);
}

/** Prints nothing for an empty list, and says whether there was anything. */
async function printResourceTable(resource: Resource, filters: Filters, options: ListOptions): Promise<boolean> {
  const wide = options.output === "wide";
  const folded = await resource.fold?.(filters);
  const { items, truncated } = await resource.rows(folded?.filters ?? filters, limitFor(resource, filters, options));
  const rows = [...items.map((row) => row.cells(wide)), ...(folded ? [folded.row] : [])];
  if (rows.length === 0) return false;
  new Columns().print(options.headers === false ? rows : [resource.headers(wide), ...rows]);
  if (truncated) noteTruncation(resource, items.length);
  return true;
}

export async function printListing(resource: Resource, filters: Filters, options: ListOptions): Promise<void> {
  const missing = `${resource.names[1]} named ${filters.name}`;
  if (!isStructured(options)) {
    if (await printResourceTable(resource, filters, options)) return;
    if (filters.name !== undefined && !resource.defaultLimit) found(null, missing);
    printNote(`No ${resource.names[0]} found.`);
    return;
  }
  const { items, truncated } = await resource.rows(filters, limitFor(resource, filters, options));
  if (truncated) noteTruncation(resource, items.length);
  const values = items.map(({ value }) => value);
  // As in kubectl, a name gives the object itself. The shape follows from the command, never from what is found.
  if (filters.name === undefined || resource.defaultLimit || resource.manyToAName) {
    return printStructured({ apiVersion: "v1", kind: "List", items: values }, options);
  }
  if (values.length > 1) {
    throw new CliError(
      `Several ${resource.names[0]} are named ${filters.name}. Narrow them to one, or list them without the name.`,
    );
  }
  await printStructured(found(values[0], missing), options);
}
