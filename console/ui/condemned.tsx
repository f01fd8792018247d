import type { ReactNode } from "react";
import type { UserErrorFragment } from "../api/generated/operations.ts";
import { Notice } from "./layout.tsx";
import { count } from "./words.ts";

/** For a dry run that only asks what would be stored: the largest integer that GraphQL can carry. */
export const ANY_NUMBER = 2 ** 31 - 1;

/** The name of the box that lifts a refusal. */
export const ALLOW_CONDEMNED = "allowCondemned";

/** Lines about Machines, of which there may be a hundred. */
export function MachineLines({ lines }: { lines: string[] }): ReactNode {
  return (
    <ul className="machine-lines" tabIndex={0} aria-label="Machines">
      {lines.map((line) => (
        <li key={line}>{line}</li>
      ))}
    </ul>
  );
}

/** An edit's refusal for the Machines that it would condemn. The box allows as many as are shown, and no more. */
export function CondemnedRefusal({
  errors,
}: {
  errors: (Partial<UserErrorFragment> & { message: string })[];
}): ReactNode {
  const total = errors[0]?.condemnedCount;
  if (!total) return null;
  return (
    <>
      <div role="alert">
        <Notice tone="bad">
          <strong>{errors[0]?.message}</strong>
          <MachineLines lines={errors.slice(1).map(({ message }) => message)} />
        </Notice>
      </div>
      <label className="row">
        <input key={total} type="checkbox" name={ALLOW_CONDEMNED} value={total} required />
        Allow {count(total, "Machine", "Machines")} to be condemned
      </label>
    </>
  );
}
