import { type ReactNode, use, useLayoutEffect } from "react";
import type { PageFragment } from "../api/generated/operations.ts";
import type { Pages } from "../api/use-paged-query.ts";
import { Empty } from "./layout.tsx";
import { Outdated } from "./outdated.ts";
import { number } from "./words.ts";

interface TableProps<Row> {
  rows: readonly Row[];
  /** By heading. A column that is false is left out. */
  columns: Record<string, ((row: Row) => ReactNode) | false>;
  /** Needed where rows hold controls, so that focus stays with its row when others come and go. */
  keyOf?: (row: Row) => string | number;
  empty: ReactNode;
}

export function Table<Row>({ rows, columns, keyOf, empty }: TableProps<Row>): ReactNode {
  if (rows.length === 0) return empty && <Empty>{empty}</Empty>;
  const shown = Object.entries(columns).flatMap(([name, cell]) => (cell ? [{ name, cell }] : []));
  const classOf = (name: string): string | undefined => (name === "Actions" ? "actions" : undefined);
  return (
    <div className="table">
      <table>
        <thead>
          <tr>
            {shown.map(({ name }) => (
              <th key={name} scope="col" className={classOf(name)}>
                <span>{name}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={keyOf?.(row) ?? index}>
              {shown.map(({ name, cell }) => (
                <td key={name} className={classOf(name)} data-name={name}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

interface Connection {
  nodes: readonly unknown[];
  totalCount?: number;
  pageInfo: PageFragment;
}

/** A later page whose rows have all gone gives way to the one before, so only an empty list is ever said to be empty. */
export function Pager({ pages, of }: { pages: Pages; of: Connection }): ReactNode {
  const { trail, go } = pages;
  const { hasNextPage, endCursor } = of.pageInfo;
  const emptied = !use(Outdated) && trail.length > 0 && of.nodes.length === 0;
  useLayoutEffect(() => {
    if (emptied) go(trail.slice(0, -1));
  });
  if (trail.length === 0 && !hasNextPage) return null;
  return (
    <div className="row pager">
      <span className="muted">
        Page {trail.length + 1}
        {of.totalCount !== undefined && ` · ${number(of.totalCount)} in all`}
      </span>
      <button type="button" disabled={trail.length === 0} onClick={() => go(trail.slice(0, -1))}>
        Previous
      </button>
      <button
        type="button"
        disabled={!hasNextPage}
        onClick={() => endCursor && endCursor !== pages.after && go([...trail, endCursor])}
      >
        Next
      </button>
    </div>
  );
}
