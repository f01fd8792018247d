import type { EventFragment } from "../generated/operations.ts";
import type { Cell } from "../output.ts";
import type { Listing } from "../paging.ts";

export interface Filters {
  name?: string;
  selector?: string;
  cluster?: string;
  clusterSelector?: string;
  state?: string[];
  pool?: string;
  zone?: string;
  policy?: string;
  hold?: string[];
  budget?: string;
  mode?: string[];
  type?: string[];
  search?: string;
  since?: string;
  until?: string;
  reason?: string;
  decision?: string[];
  coverage?: string[];
  ready?: string;
  registration?: string;
  namespace?: string;
  class?: string;
  machine?: string;
  severity?: string[];
  actor?: string;
  unmatched?: boolean;
  all?: boolean;
}

export type Column<Item> = [header: string, cell: (item: Item) => Cell];

/** A type of thing that `get` lists. */
export interface ResourceDefinition<Item> {
  /** The plural first, then the singular, then other names. */
  names: [string, string, ...string[]];
  /** The filters that this type supports. Any other is refused rather than ignored. */
  filters: (keyof Filters)[];
  list(filters: Filters, limit: number): Promise<Listing<Item>>;
  /** Unique among the items. */
  key(item: Item): string;
  columns: Column<Item>[];
  wide?: Column<Item>[];
  /** What -o json and -o yaml print, where that is not the item itself. */
  structured?(item: Item): unknown;
  /** Set for logs, which are listed newest first and only in part. */
  defaultLimit?: number;
  /** Set where one name stands for several rows. */
  manyToAName?: true;
  /** For a table: narrows the listing to what needs a look, and sums up the rest in one row. */
  fold?(filters: Filters): Promise<{ filters: Filters; row: Cell[] } | null>;
  /** Set where the list may be too long to read again at each event. Null: the event concerns no item. */
  nameIn?(event: EventFragment): string | null;
  nameOf?(item: Item): string;
}

export interface Row {
  key: string;
  name: string | undefined;
  value: unknown;
  cells(wide: boolean): Cell[];
}

/** A definition with its item type hidden, so that all can stand in one list. */
export interface Resource
  extends Pick<ResourceDefinition<unknown>, "names" | "filters" | "defaultLimit" | "manyToAName" | "fold" | "nameIn"> {
  headers(wide: boolean): string[];
  rows(filters: Filters, limit: number): Promise<Listing<Row>>;
}

export function defineResource<Item>(definition: ResourceDefinition<Item>): Resource {
  const columns = (wide: boolean): Column<Item>[] => [...definition.columns, ...((wide && definition.wide) || [])];
  return {
    ...definition,
    headers: (wide) => columns(wide).map(([header]) => header),
    async rows(filters, limit) {
      const { items, truncated } = await definition.list(filters, limit);
      const rows = items.map(
        (item): Row => ({
          key: definition.key(item),
          name: definition.nameOf?.(item),
          value: definition.structured?.(item) ?? item,
          cells: (wide) => columns(wide).map(([, cell]) => cell(item)),
        }),
      );
      return { items: rows.slice(0, limit), truncated: truncated || rows.length > limit };
    },
  };
}

/** For short lists that the API does not filter by name. */
export async function namedAmong<Item extends { name: string }>(
  listing: Promise<Listing<Item>>,
  { name }: Filters,
): Promise<Listing<Item>> {
  const { items, truncated } = await listing;
  return { items: items.filter((item) => name === undefined || item.name === name), truncated };
}
