import type { ReactNode } from "react";
import type { RuleFragment } from "../api/generated/operations.ts";
import { duration } from "./words.ts";

export function Rules({ rules }: { rules: RuleFragment[] }): ReactNode {
  return (
    <div className="row tight">
      {rules.map(({ rule, timeoutSeconds, withinSeconds, alertOnly }, index) => (
        <span key={index} className="label">
          <code>{rule}</code> {timeoutSeconds === 0 ? "at once" : `for ${duration(timeoutSeconds)}`}
          {withinSeconds !== null && ` within ${duration(withinSeconds)}`}
          {alertOnly && ", alert only"}
        </span>
      ))}
    </div>
  );
}
