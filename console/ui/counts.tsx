import type { ReactNode } from "react";
import { toneOf } from "../../src/display/tones.ts";
import type { CountsFragment } from "../api/generated/operations.ts";
import { number } from "./words.ts";

const STATES = ["unhealthy", "unknown", "suspect", "pending", "deleting", "healthy", "skipped", "unchecked"] as const;

/** Machines by state, worst first, as a bar and in words. */
export function CountsBar({ counts }: { counts: CountsFragment }): ReactNode {
  const present = STATES.filter((state) => counts[state] > 0);
  return (
    <div className="counts">
      <div className="bar" aria-hidden="true">
        {present.map((state) => (
          <span key={state} className={toneOf(state.toUpperCase())} style={{ flexGrow: counts[state] }} />
        ))}
      </div>
      {present.map((state) => `${number(counts[state])} ${state}`).join(", ") || "No Machines"}
    </div>
  );
}
