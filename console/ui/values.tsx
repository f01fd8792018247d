import type { ReactNode } from "react";
import type { ValueFragment } from "../api/generated/operations.ts";
import { Table } from "./table.tsx";

export function Values({ values }: { values: ValueFragment[] }): ReactNode {
  return (
    <details>
      <summary>Each value and its origin</summary>
      <Table
        rows={values}
        empty="It sets no value."
        columns={{
          Setting: ({ path }) => <code>{path}</code>,
          Value: ({ value }) => <code>{JSON.stringify(value)}</code>,
          Origin: ({ origin, lockedBy }) => (lockedBy ? <strong>{origin}</strong> : origin),
        }}
      />
    </details>
  );
}
