import type { ReactNode } from "react";
import type { OutlookFragment } from "../api/generated/operations.ts";
import { Badge, State } from "../ui/badge.tsx";
import { Due } from "../ui/time.tsx";
import { words } from "../ui/words.ts";

export function HoldReasons({ holds }: { holds: OutlookFragment["decision"]["holds"] }): ReactNode {
  return (
    <ul className="reasons">
      {holds.map(({ code, message, untilAt, endsWhen }, index) => (
        <li key={index}>
          <Badge tone="held">{words(code)}</Badge> {message}{" "}
          <div className="muted">
            {untilAt ? (
              <>
                Ends <Due at={untilAt} />:
              </>
            ) : (
              "Until"
            )}{" "}
            {endsWhen.replace(/^./, (letter) => letter.toLowerCase())}
          </div>
        </li>
      ))}
    </ul>
  );
}

/** What happens to a Machine next, or what blocks it. */
export function Outlook({ machine: { verdict, decision } }: { machine: OutlookFragment }): ReactNode {
  if (decision.holds.length > 0) return <HoldReasons holds={decision.holds} />;
  if (decision.remediation) {
    return (
      <p>
        <State value={decision.remediation.state} /> {decision.remediation.message}
      </p>
    );
  }
  if (decision.action === "NONE" && verdict.deadlineAt) {
    return (
      <p>
        A rule fires{" "}
        <strong>
          <Due at={verdict.deadlineAt} />
        </strong>{" "}
        unless this clears.
      </p>
    );
  }
  return <p className={decision.action === "NONE" ? "muted" : undefined}>{decision.message || "Nothing to do."}</p>;
}
