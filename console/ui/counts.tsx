import type { ReactNode } from "react";
import { toneOf } from "../../src/display/tones.ts";
import type { CountsFragment } from "../api/generated/operations.ts";
import { Sign } from "./badge.tsx";
import { count, number } from "./words.ts";

const STATES = ["unhealthy", "unknown", "suspect", "pending", "deleting", "healthy", "skipped", "unchecked"] as const;

/** Machines by state, worst first, as a bar and in words. */
export function CountsBar({ counts, seen = true }: { counts: CountsFragment; seen?: boolean }): ReactNode {
  const present = STATES.filter((state) => counts[state] > 0);
  return (
    <div className="counts">
      <div className="bar" aria-hidden="true">
        {present.map((state) => (
          <span key={state} className={toneOf(state.toUpperCase())} style={{ flexGrow: counts[state] }} />
        ))}
      </div>
      {present.map((state) => `${number(counts[state])} ${state}`).join(", ") || (seen ? "No Machines" : "Not known")}
    </div>
  );
}

/** Green only where there is a healthy Machine: none may also mean that none can be seen. */
export function HealthyCount({ healthy }: { healthy: number }): ReactNode {
  if (healthy === 0) return "No Machine is known to be healthy";
  return (
    <>
      <Sign tone="good" /> {count(healthy, "Machine is", "Machines are")} healthy
    </>
  );
}
