import type { ReactNode } from "react";
import type { OutlookFragment } from "../api/generated/operations.ts";
import { Badge, State } from "../ui/badge.tsx";
import { Due } from "../ui/time.tsx";
import { words } from "../ui/words.ts";

export function HoldReasons({
  holds,
  proposed = true,
}: {
  holds: OutlookFragment["decision"]["holds"];
  proposed?: boolean;
}): ReactNode {
  return (
    <ul className="reasons">
      {holds.map(({ code, message, untilAt, endsWhen }, index) => (
        <li key={index}>
          <Badge tone="held">{code === "AWAITING_APPROVAL" && !proposed ? "Will need approval" : words(code)}</Badge>{" "}
          {message}{" "}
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

/** The operators' holds that its decision does not name, as no repair is wanted yet. */
export function StandingHolds({ machine: { operatorHolds, decision } }: { machine: OutlookFragment }): ReactNode {
  return operatorHolds
    .filter(({ expiresAt }) => !decision.holds.some(({ untilAt }) => untilAt === expiresAt))
    .map(({ id, actor, reason, expiresAt }) => (
      <p key={id}>
        <Badge tone="held">Held</Badge> by {actor}: “{reason}”. The hold ends <Due at={expiresAt} />.
      </p>
    ));
}

/** What happens to a Machine next, or what blocks it. */
export function Outlook({ machine: { verdict, decision, coverage } }: { machine: OutlookFragment }): ReactNode {
  if (decision.ownCheck) {
    const { name, actsAt } = decision.ownCheck;
    return (
      <div className="stack tight">
        <p>
          Its cluster's own check {name} has it replaced <strong>{actsAt ? <Due at={actsAt} /> : "now"}</strong>, which
          Fleetmedic cannot hold.
        </p>
        <HoldReasons holds={decision.holds} proposed={decision.remediation !== null} />
      </div>
    );
  }
  if (coverage.kind === "NONE" && decision.action === "NONE") return <p>{decision.message}</p>;
  if (decision.holds.length > 0) return <HoldReasons holds={decision.holds} proposed={decision.remediation !== null} />;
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
